//! Gives the fields of one Terraform type their names and canonical types.

use std::collections::{BTreeMap, BTreeSet};

use super::known::Known;
use super::{Block, Content, Field, Nesting, Type, words};
use crate::import::nested::{Interner, Shape};

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Member {
    pub wire_name: String,
    /// In snake_case, and plural if it is a list.
    pub snake_name: String,
    pub name: String,
    pub shape: Shape,
    pub is_set: bool,
    pub required: bool,
    pub configurable: bool,
    pub computed: bool,
    pub secret: bool,
    pub write_only: bool,
    pub deprecated: bool,
    pub description: String,
}

/// One resource, data source or provider configuration.
pub(super) struct Shapes {
    pub members: Vec<Member>,
    pub objects: Vec<Vec<Member>>,
    /// How many nested objects it has, counting each use.
    pub uses: usize,
}

impl Shapes {
    pub(super) fn of(
        block: &Block,
        wire_type: &str,
        known: &Known,
        descriptions: Option<&BTreeMap<String, String>>,
    ) -> Shapes {
        let mut lowering = Lowering {
            wire_type,
            known,
            descriptions,
            objects: Interner::new(),
        };
        let members = lowering.members(block, &[]);
        Shapes {
            members,
            uses: lowering.objects.uses,
            objects: lowering.objects.into_types(),
        }
    }
}

impl Member {
    /// Whether an output is never absent. Where a provider leaves such a value null, the driver
    /// puts in the empty one of its type; an object has none.
    pub(super) fn is_always_set(&self) -> bool {
        self.required || self.computed && !matches!(self.shape, Shape::Nested(_) | Shape::Any)
    }

    pub(super) fn rename(&mut self, snake_name: String) {
        self.name = words::camel(&snake_name);
        self.snake_name = snake_name;
    }
}

struct Lowering<'a> {
    wire_type: &'a str,
    known: &'a Known,
    descriptions: Option<&'a BTreeMap<String, String>>,
    objects: Interner<Vec<Member>>,
}

impl Lowering<'_> {
    fn members(&mut self, block: &Block, parent: &[&str]) -> Vec<Member> {
        let mut taken = BTreeSet::new();
        let mut members = Vec::new();
        for (wire_name, field) in &block.fields {
            let mut member = self.member(field, &[parent, &[wire_name]].concat());
            let plural = words::plural(wire_name);
            let is_list = matches!(member.shape, Shape::List(_));
            let pluralise = is_list && !block.fields.contains_key(&plural);
            member.rename(if pluralise { plural } else { wire_name.clone() });
            // `sha_256` and `sha256` are both `sha256` in camelCase.
            while !taken.insert(member.name.clone()) {
                member.name.push('_');
            }
            members.push(member);
        }
        members
    }

    fn member(&mut self, field: &Field, path: &[&str]) -> Member {
        let shape = match &field.content {
            Content::Value(ty) => self.value(ty, field, path),
            Content::Attributes(nesting, block) => nest(*nesting, self.object(block, path)),
            Content::Blocks {
                nesting,
                block,
                max_items,
                ..
            } => match nest(*nesting, self.object(block, path)) {
                Shape::List(item)
                    if *max_items == 1 || self.known.is_single(self.wire_type, path) =>
                {
                    *item
                }
                shape => shape,
            },
        };
        let is_set = matches!(field.content, Content::Value(Type::Set(_)))
            || matches!(field.nested(), Some((Nesting::Set, _)));
        let ours = self.descriptions.and_then(|all| all.get(&path.join(".")));
        Member {
            wire_name: path[path.len() - 1].to_owned(),
            snake_name: String::new(),
            name: String::new(),
            is_set: is_set && matches!(shape, Shape::List(_)),
            shape,
            required: field.required,
            configurable: field.is_configurable(),
            computed: field.computed,
            secret: field.sensitive
                || field.write_only
                || self.known.is_secret(self.wire_type, path),
            write_only: field.write_only,
            deprecated: field.deprecated,
            description: ours.unwrap_or(&field.description).trim().to_owned(),
        }
    }

    fn value(&mut self, ty: &Type, owner: &Field, path: &[&str]) -> Shape {
        match ty {
            Type::Bool => Shape::Scalar("boolean"),
            Type::String => Shape::Scalar("string"),
            Type::Number if self.known.is_integer(self.wire_type, path) => Shape::Scalar("integer"),
            Type::Number => Shape::Scalar("number"),
            Type::Dynamic => Shape::Any,
            Type::Tuple(_) => Shape::List(Shape::Any.into()),
            Type::List(item) | Type::Set(item) => Shape::List(self.value(item, owner, path).into()),
            Type::Map(item) => Shape::Map(self.value(item, owner, path).into()),
            // An object type has no flags for its fields, so each follows the attribute.
            Type::Object(types) => {
                let field = |ty: &Type| Field {
                    content: Content::Value(ty.clone()),
                    optional: owner.is_configurable(),
                    computed: !owner.is_configurable(),
                    ..Field::default()
                };
                let fields = types.iter().map(|(name, ty)| (name.clone(), field(ty)));
                let block = Block {
                    fields: fields.collect(),
                    ..Block::default()
                };
                self.object(&block, path)
            }
        }
    }

    fn object(&mut self, block: &Block, path: &[&str]) -> Shape {
        let members = self.members(block, path);
        self.objects.intern(members)
    }
}

fn nest(nesting: Nesting, item: Shape) -> Shape {
    match nesting {
        Nesting::Single | Nesting::Group => item,
        Nesting::List | Nesting::Set => Shape::List(item.into()),
        Nesting::Map => Shape::Map(item.into()),
    }
}
