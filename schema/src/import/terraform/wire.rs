//! A Terraform provider's schema, in Terraform's own names and types.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct ProviderSchema {
    pub config: Block,
    pub resources: BTreeMap<String, Block>,
    pub data_sources: BTreeMap<String, Block>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Block {
    /// Attributes and nested blocks, which share one name space.
    pub fields: BTreeMap<String, Field>,
    pub description: String,
    pub deprecated: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Field {
    pub content: Content,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    pub description: String,
    pub deprecated: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Content {
    Value(Type),
    /// Protocol 6's nested attribute. Unlike a block, it is null when it is not set.
    Attributes(Nesting, Block),
    /// `max_items` is 0 where there is no limit.
    Blocks {
        nesting: Nesting,
        block: Block,
        min_items: usize,
        max_items: usize,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Nesting {
    Single,
    List,
    Set,
    Map,
    /// A single block that is never null.
    Group,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "Json", into = "Json")]
pub enum Type {
    Bool,
    Number,
    String,
    /// Any type: each value says which.
    Dynamic,
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>),
    Object(BTreeMap<String, Type>),
    Tuple(Vec<Type>),
}

impl Default for Content {
    fn default() -> Content {
        Content::Value(Type::Dynamic)
    }
}

impl Block {
    /// The type of this block's values.
    pub fn ty(&self) -> Type {
        let fields = self.fields.iter();
        Type::Object(fields.map(|(name, it)| (name.clone(), it.ty())).collect())
    }
}

impl Field {
    /// A field for nested blocks, which have no flags of their own.
    pub fn blocks(nesting: Nesting, block: Block, min_items: usize, max_items: usize) -> Field {
        Field {
            required: min_items > 0,
            optional: min_items == 0,
            description: block.description.clone(),
            deprecated: block.deprecated,
            content: Content::Blocks {
                nesting,
                block,
                min_items,
                max_items,
            },
            ..Field::default()
        }
    }

    pub fn is_configurable(&self) -> bool {
        self.required || self.optional
    }

    /// The nested blocks or attributes, if that is what it holds.
    pub fn nested(&self) -> Option<(Nesting, &Block)> {
        match &self.content {
            Content::Value(_) => None,
            Content::Attributes(nesting, block) | Content::Blocks { nesting, block, .. } => {
                Some((*nesting, block))
            }
        }
    }

    pub fn ty(&self) -> Type {
        match &self.content {
            Content::Value(ty) => ty.clone(),
            Content::Attributes(nesting, block) | Content::Blocks { nesting, block, .. } => {
                match nesting {
                    Nesting::Single | Nesting::Group => block.ty(),
                    Nesting::List => Type::List(block.ty().into()),
                    Nesting::Set => Type::Set(block.ty().into()),
                    Nesting::Map => Type::Map(block.ty().into()),
                }
            }
        }
    }
}

impl TryFrom<Json> for Type {
    type Error = String;

    fn try_from(json: Json) -> Result<Type, String> {
        parse(&json).ok_or_else(|| format!("{json} is not a Terraform type"))
    }
}

fn parse(json: &Json) -> Option<Type> {
    let (kind, inner) = match json {
        Json::String(kind) => (kind, None),
        // An object may have a third item, which lists its optional attributes.
        Json::Array(items) => match items.as_slice() {
            [Json::String(kind), inner, ..] => (kind, Some(inner)),
            _ => return None,
        },
        _ => return None,
    };
    Some(match (kind.as_str(), inner) {
        ("bool", None) => Type::Bool,
        ("number", None) => Type::Number,
        ("string", None) => Type::String,
        ("dynamic", None) => Type::Dynamic,
        ("list", Some(item)) => Type::List(parse(item)?.into()),
        ("set", Some(item)) => Type::Set(parse(item)?.into()),
        ("map", Some(item)) => Type::Map(parse(item)?.into()),
        ("object", Some(Json::Object(fields))) => {
            let field = |(name, ty): (&String, &Json)| Some((name.clone(), parse(ty)?));
            Type::Object(fields.iter().map(field).collect::<Option<_>>()?)
        }
        ("tuple", Some(Json::Array(items))) => {
            Type::Tuple(items.iter().map(parse).collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

impl From<Type> for Json {
    fn from(ty: Type) -> Json {
        match ty {
            Type::Bool => json!("bool"),
            Type::Number => json!("number"),
            Type::String => json!("string"),
            Type::Dynamic => json!("dynamic"),
            Type::List(item) => json!(["list", item]),
            Type::Set(item) => json!(["set", item]),
            Type::Map(item) => json!(["map", item]),
            Type::Object(fields) => json!(["object", fields]),
            Type::Tuple(items) => json!(["tuple", items]),
        }
    }
}
