//! The values that flow between programs, the engine and providers.

use std::collections::BTreeMap;

use pentaform_schema::Literal;
use serde::{Deserialize, Serialize};

/// Properties by their schema names, or a map's entries. An unset property has no entry.
pub type Properties = BTreeMap<String, Value>;

/// The largest integer that every JSON reader holds exactly.
pub(crate) const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;

#[derive(Debug, Clone, PartialEq, Default)]
pub enum Value {
    #[default]
    Null,
    /// Not known until something has been applied.
    Unknown,
    Bool(bool),
    Int(i64),
    /// Finite, and not a whole number that `Int` would hold: build it with [`Value::number`].
    Float(f64),
    String(String),
    List(Vec<Value>),
    Object(Properties),
    /// Build it with [`Value::into_secret`].
    Secret(Box<Value>),
    Special(Special, Properties),
}

/// Values that are more than their fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Special {
    /// One of `text`, `path` or `uri`.
    Asset,
    /// One of `assets`, `path` or `uri`.
    Archive,
    /// A resource: its `urn`, `type` and, if it has one, `id`.
    Reference,
}

impl Value {
    /// A number in its one form, so that `2` and `2.0` are equal.
    pub fn number(number: f64) -> Value {
        if number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER as f64 {
            Value::Int(number as i64)
        } else {
            Value::Float(number)
        }
    }

    /// Marks the whole value as secret. That a value is absent is no secret.
    pub fn into_secret(self) -> Value {
        match self {
            Value::Null | Value::Secret(_) => self,
            other => Value::Secret(Box::new(other)),
        }
    }

    pub fn secret_if(self, secret: bool) -> Value {
        if secret { self.into_secret() } else { self }
    }

    /// The value under a secret mark at the top, if there is one.
    pub fn peeled(&self) -> &Value {
        match self {
            Value::Secret(inner) => inner.peeled(),
            other => other,
        }
    }

    /// A copy without secret marks at any depth.
    pub fn revealed(&self) -> Value {
        match self {
            Value::Secret(inner) => inner.revealed(),
            Value::List(items) => Value::List(items.iter().map(Value::revealed).collect()),
            Value::Object(fields) => Value::Object(revealed(fields)),
            Value::Special(kind, fields) => Value::Special(*kind, revealed(fields)),
            scalar => scalar.clone(),
        }
    }

    /// Whether nothing in it is unknown.
    pub fn is_known(&self) -> bool {
        !self.any(&|value| matches!(value, Value::Unknown))
    }

    pub fn has_secret(&self) -> bool {
        self.any(&|value| matches!(value, Value::Secret(_)))
    }

    /// Whether the value, or anything in it, passes the test.
    pub fn any(&self, test: &impl Fn(&Value) -> bool) -> bool {
        test(self)
            || match self {
                Value::Secret(inner) => inner.any(test),
                Value::List(items) => items.iter().any(|item| item.any(test)),
                Value::Object(fields) | Value::Special(_, fields) => {
                    fields.values().any(|field| field.any(test))
                }
                _ => false,
            }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self.peeled() {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    /// A boolean, a number or a string, under any secret mark.
    pub fn as_literal(&self) -> Option<Literal> {
        Some(match self.peeled() {
            Value::Bool(flag) => Literal::Bool(*flag),
            Value::Int(number) => Literal::Int(*number),
            Value::Float(number) => Literal::Number(*number),
            Value::String(text) => Literal::String(text.clone()),
            _ => return None,
        })
    }

    /// What kind of value this is, for messages.
    pub fn kind(&self) -> &'static str {
        match self {
            Value::Null => "nothing",
            Value::Unknown => "an unknown value",
            Value::Bool(_) => "a boolean",
            Value::Int(_) => "an integer",
            Value::Float(_) => "a number",
            Value::String(_) => "a string",
            Value::List(_) => "a list",
            Value::Object(_) => "an object",
            Value::Secret(inner) => inner.kind(),
            Value::Special(Special::Asset, _) => "an asset",
            Value::Special(Special::Archive, _) => "an archive",
            Value::Special(Special::Reference, _) => "a resource",
        }
    }

    /// Plain JSON for people and scripts, with `[secret]` and `[unknown]` in place of those.
    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Value::Null => serde_json::Value::Null,
            Value::Unknown => "[unknown]".into(),
            Value::Secret(_) => "[secret]".into(),
            Value::Bool(flag) => (*flag).into(),
            Value::Int(number) => (*number).into(),
            Value::Float(number) => (*number).into(),
            Value::String(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(Value::to_json).collect(),
            Value::Object(fields) | Value::Special(_, fields) => fields
                .iter()
                .map(|(key, field)| (key.clone(), field.to_json()))
                .collect(),
        }
    }
}

/// A copy of `properties` without secret marks.
pub fn revealed(properties: &Properties) -> Properties {
    properties
        .iter()
        .map(|(key, value)| (key.clone(), value.revealed()))
        .collect()
}

impl From<&str> for Value {
    fn from(text: &str) -> Value {
        Value::String(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Value {
        Value::String(text)
    }
}

impl From<&Literal> for Value {
    fn from(literal: &Literal) -> Value {
        match literal {
            Literal::Bool(flag) => Value::Bool(*flag),
            Literal::Int(number) => Value::Int(*number),
            Literal::Number(number) => Value::number(*number),
            Literal::String(text) => Value::String(text.clone()),
        }
    }
}

/// Plain JSON as data: no key has a meaning.
impl From<serde_json::Value> for Value {
    fn from(json: serde_json::Value) -> Value {
        match json {
            serde_json::Value::Null => Value::Null,
            serde_json::Value::Bool(flag) => Value::Bool(flag),
            serde_json::Value::Number(number) => number
                .as_i64()
                .map(Value::Int)
                .or_else(|| number.as_f64().map(Value::number))
                .unwrap_or_default(),
            serde_json::Value::String(text) => Value::String(text),
            serde_json::Value::Array(items) => {
                Value::List(items.into_iter().map(Value::from).collect())
            }
            serde_json::Value::Object(fields) => Value::Object(
                fields
                    .into_iter()
                    .map(|(key, field)| (key, field.into()))
                    .collect(),
            ),
        }
    }
}
