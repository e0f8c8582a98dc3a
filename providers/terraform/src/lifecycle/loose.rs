//! Lists and maps of blocks that hold dynamic values. Their items can differ in type, so they
//! travel and are stored as dynamic tuples and objects.

use pentaform_schema::import::terraform::{Block, Content, Field, Nesting, Type};

use super::blocks::rewrite;
use crate::cty::{Cty, has_dynamic};

/// As [`Block::ty`], with each of them dynamic.
pub fn wire_type(block: &Block) -> Type {
    let field = |(name, field): (&String, &Field)| {
        let ty = match &field.content {
            _ if loose_block(field).is_some() => Type::Dynamic,
            Content::Blocks {
                nesting: Nesting::Single | Nesting::Group,
                block,
                ..
            } => wire_type(block),
            _ => field.ty(),
        };
        (name.clone(), ty)
    };
    Type::Object(block.fields.iter().map(field).collect())
}

/// A value of [`Block::ty`] as one of [`wire_type`].
pub fn loosened(block: &Block, object: &Cty) -> Cty {
    rewrite(block, object, &|field, value| {
        let Some(item) = loose_block(field).map(wire_type) else {
            return value;
        };
        let ty = match &value {
            Cty::List(items) => Type::Tuple(vec![item; items.len()]),
            Cty::Map(items) => Type::Object(
                items
                    .keys()
                    .map(|key| (key.clone(), item.clone()))
                    .collect(),
            ),
            _ => return value,
        };
        Cty::dynamic(ty, value)
    })
}

fn loose_block(field: &Field) -> Option<&Block> {
    match &field.content {
        Content::Blocks {
            nesting: Nesting::List | Nesting::Map,
            block,
            ..
        } => has_dynamic(&block.ty()).then_some(block),
        _ => None,
    }
}
