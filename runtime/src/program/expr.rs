//! Expressions: values with holes for other nodes.

use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use crate::encoding::{entries, only_entry, special, tagged, wide_integer};
use crate::{Special, Value};

/// On the wire, the program's number for a node; once in the graph, its position there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct NodeId(pub usize);

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Expr {
    Literal(Value),
    List(Vec<Expr>),
    Object(BTreeMap<String, Expr>),
    Special(Special, BTreeMap<String, Expr>),
    Node(NodeId),
    /// An operation in place of its node, which is how state keeps a provider's configuration.
    Inline(Box<Pure>),
}

/// The operations that need neither a provider nor the program.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase")]
pub(crate) enum Pure {
    Value {
        of: Expr,
    },
    All {
        of: Vec<Expr>,
    },
    Get {
        of: Expr,
        key: Expr,
    },
    Or {
        of: Expr,
        default: Expr,
    },
    Concat {
        of: Vec<Expr>,
    },
    Join {
        of: Expr,
        separator: String,
    },
    Json {
        of: Expr,
    },
    Secret {
        of: Expr,
    },
    Unsecret {
        of: Expr,
    },
    Config {
        key: String,
        package: Option<String>,
    },
    Env {
        name: String,
    },
    StackOutput {
        project: Option<String>,
        stack: String,
        name: String,
    },
}

impl Pure {
    pub(crate) fn operands_mut(&mut self) -> Vec<&mut Expr> {
        match self {
            Pure::Value { of }
            | Pure::Join { of, .. }
            | Pure::Json { of }
            | Pure::Secret { of }
            | Pure::Unsecret { of } => {
                vec![of]
            }
            Pure::All { of } | Pure::Concat { of } => of.iter_mut().collect(),
            Pure::Get { of, key } => vec![of, key],
            Pure::Or { of, default } => vec![of, default],
            Pure::Config { .. } | Pure::Env { .. } | Pure::StackOutput { .. } => Vec::new(),
        }
    }
}

impl Expr {
    pub(crate) fn has_operation(&self) -> bool {
        match self {
            Expr::Inline(_) => true,
            Expr::List(items) => items.iter().any(Expr::has_operation),
            Expr::Object(fields) | Expr::Special(_, fields) => {
                fields.values().any(Expr::has_operation)
            }
            Expr::Literal(_) | Expr::Node(_) => false,
        }
    }

    /// The literals and nodes in it, at any depth.
    pub(crate) fn leaves_mut(&mut self) -> Vec<&mut Expr> {
        let mut leaves = Vec::new();
        let mut pending = vec![self];
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::List(items) => pending.extend(items),
                Expr::Object(fields) | Expr::Special(_, fields) => {
                    pending.extend(fields.values_mut());
                }
                Expr::Inline(pure) => pending.extend(pure.operands_mut()),
                Expr::Literal(_) | Expr::Node(_) => leaves.push(expr),
            }
        }
        leaves
    }
}

impl Serialize for Expr {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Expr::Literal(
                value @ (Value::List(_) | Value::Object(_) | Value::Special(..) | Value::Secret(_)),
            ) => tagged(out, "literal", value),
            Expr::Literal(scalar) => scalar.serialize(out),
            Expr::List(items) => items.serialize(out),
            Expr::Object(fields) => tagged(out, "object", fields),
            Expr::Special(kind, fields) => tagged(out, kind, fields),
            Expr::Node(node) => tagged(out, "node", node),
            Expr::Inline(pure) => tagged(out, "inline", pure),
        }
    }
}

impl<'de> Deserialize<'de> for Expr {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Expr, D::Error> {
        decode(Json::deserialize(input)?).map_err(D::Error::custom)
    }
}

fn decode(json: Json) -> Result<Expr, String> {
    fn parsed<T: for<'de> Deserialize<'de>>(body: Json) -> Result<T, String> {
        serde_json::from_value(body).map_err(|error| error.to_string())
    }
    let fields = |body: Json| -> Result<BTreeMap<String, Expr>, String> {
        entries(body)?
            .map(|(key, field)| Ok((key, decode(field)?)))
            .collect()
    };
    match json {
        Json::Array(items) => {
            let items = items.into_iter().map(decode);
            items.collect::<Result<_, _>>().map(Expr::List)
        }
        Json::Object(map) => {
            let (tag, body) = only_entry(map)?;
            match tag.as_str() {
                "node" => parsed(body).map(Expr::Node),
                "object" => fields(body).map(Expr::Object),
                "int" => wide_integer(&body).map(Expr::Literal),
                "literal" => parsed(body).map(Expr::Literal),
                "inline" => parsed(body).map(Expr::Inline),
                other => Ok(Expr::Special(special(other)?, fields(body)?)),
            }
        }
        scalar => Ok(Expr::Literal(scalar.into())),
    }
}
