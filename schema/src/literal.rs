//! A value that a schema writes out: a default, a constant or an enum's member.

use std::fmt;

use serde::Deserialize;
use serde_json::Value as Json;

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Literal {
    Bool(bool),
    Int(i64),
    Number(f64),
    String(String),
}

impl Literal {
    /// As part of a text: a string has no quotes, and a whole number no fraction.
    pub fn to_text(&self) -> String {
        match self {
            Literal::Bool(flag) => flag.to_string(),
            Literal::Int(whole) => whole.to_string(),
            Literal::Number(number) => number.to_string(),
            Literal::String(text) => text.clone(),
        }
    }

    pub fn to_json(&self) -> Json {
        match self {
            Literal::Bool(flag) => (*flag).into(),
            Literal::Int(whole) => (*whole).into(),
            Literal::Number(number) => (*number).into(),
            Literal::String(text) => text.as_str().into(),
        }
    }

    pub(crate) fn number(&self) -> Option<serde_json::Number> {
        match self {
            Literal::Int(whole) => Some((*whole).into()),
            Literal::Number(number) => serde_json::Number::from_f64(*number),
            Literal::Bool(_) | Literal::String(_) => None,
        }
    }
}

/// As JSON.
impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.to_json())
    }
}
