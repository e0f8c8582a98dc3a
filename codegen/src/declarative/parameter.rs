//! A setting that a declarative program declares: its kind, its limits and its value.

use pentaform_schema::document::{Document, Node};
use pentaform_schema::{Limits, Literal, Pattern, Type, Unit, did_you_mean};
use serde::Deserialize;
use serde_json::Value;

use crate::program::Setting;

#[derive(Debug, Clone)]
pub struct Parameter {
    pub key: String,
    pub kind: ParameterKind,
    /// Of its kind, and within its limits.
    pub default: Option<Value>,
    /// Never with a default.
    pub required: bool,
    pub secret: bool,
    pub description: Option<String>,
    pub limits: Limits,
    /// Why its pattern is not among the limits.
    pub unchecked: Option<String>,
    /// The program's own words for a value that breaks a limit.
    pub advice: Option<String>,
    /// ROS reads text as a number or a boolean wherever one is wanted.
    pub(super) is_loose: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ParameterKind {
    Text,
    Integer,
    Number,
    Boolean,
    /// An array, or text with commas.
    List,
    Json,
}

impl ParameterKind {
    pub(super) fn named(
        document: &Document,
        node: &Node,
        kinds: &[(&str, ParameterKind)],
    ) -> Option<ParameterKind> {
        let name = document.as_text(node)?;
        let found = kinds.iter().find(|(own, _)| *own == name);
        if found.is_none() {
            let names = Vec::from_iter(kinds.iter().map(|(name, _)| *name));
            let all = format!("the types are {}", names.join(", "));
            let message = format!("the type `{name}` is not supported");
            document.error(node, message, did_you_mean(name, names, &all));
        }
        found.map(|(_, kind)| *kind)
    }

    pub(super) fn ty(self) -> Type {
        match self {
            ParameterKind::Text => Type::String,
            ParameterKind::Integer => Type::Int,
            ParameterKind::Number => Type::Number,
            ParameterKind::Boolean => Type::Bool,
            ParameterKind::List | ParameterKind::Json => Type::Any,
        }
    }

    /// Fails with words that follow "expected".
    fn read(self, given: &Value) -> Result<Value, String> {
        let parsed = |text| serde_json::from_str::<Value>(text).ok();
        let (value, expected) = match (self, given) {
            (ParameterKind::List, Value::String(text)) => {
                let items = text.split(',').map(str::trim).filter(|_| !text.is_empty());
                let list = parsed(text).filter(Value::is_array);
                return Ok(list.unwrap_or_else(|| items.collect()));
            }
            (ParameterKind::List, _) => (Some(given.clone()).filter(Value::is_array), "a list"),
            (ParameterKind::Json, Value::String(text)) => {
                (parsed(text), "a table, an array or JSON text")
            }
            (ParameterKind::Json, _) => return Ok(given.clone()),
            (ParameterKind::Text, _) => (as_type(given, &Type::String), "a string, in quotes"),
            (ParameterKind::Integer, _) => (as_type(given, &Type::Int), "an integer"),
            (ParameterKind::Number, _) => (as_type(given, &Type::Number), "a number"),
            (ParameterKind::Boolean, _) => (as_type(given, &Type::Bool), "true or false"),
        };
        value.ok_or_else(|| expected.to_owned())
    }
}

/// A scalar as one of another type, where nothing is lost. A fraction is not made text, since `5.70`
/// and `8.0` were probably meant as typed.
pub fn as_type(value: &Value, ty: &Type) -> Option<Value> {
    const EXACT: f64 = (1u64 << 53) as f64;
    match (ty, value) {
        (Type::Any, _)
        | (Type::String, Value::String(_))
        | (Type::Bool, Value::Bool(_))
        | (Type::Number, Value::Number(_)) => Some(value.clone()),
        (Type::Int, Value::Number(number)) => {
            let whole = (number.as_f64()).filter(|it| it.fract() == 0.0 && it.abs() < EXACT);
            Some(number.as_i64().or(whole.map(|it| it as i64))?.into())
        }
        (Type::String, _) if value.is_boolean() || value.is_i64() => Some(value.to_string().into()),
        (Type::Bool, Value::String(text)) => Some(text.to_lowercase().parse::<bool>().ok()?.into()),
        (Type::Int | Type::Number, Value::String(text)) => {
            as_type(&Value::Number(text.trim().parse().ok()?), ty)
        }
        _ => None,
    }
}

pub(super) fn literal(value: &Value) -> Option<Literal> {
    Literal::deserialize(value).ok()
}

impl Parameter {
    /// A required string.
    pub fn text(key: String) -> Parameter {
        Parameter {
            key,
            kind: ParameterKind::Text,
            default: None,
            required: true,
            secret: false,
            description: None,
            limits: Limits::default(),
            unchecked: None,
            advice: None,
            is_loose: false,
        }
    }

    pub(super) fn setting(&self, ty: Type, default: Option<Value>) -> Setting {
        Setting {
            key: self.key.clone(),
            ty,
            default: default.filter(|default| !default.is_null()),
            required: self.required,
            secret: self.secret,
            description: self.description.clone(),
        }
    }

    /// `given` as its kind, if that is within its limits. Fails with words that follow "expected".
    pub fn accept(&self, given: &Value) -> Result<Value, String> {
        let value = self.kind.read(given)?;
        match &value {
            Value::Array(items) => {
                self.limits.check_length(items.len(), Unit::Elements)?;
                let mut of_each = self.limits.clone();
                (of_each.min_length, of_each.max_length) = (None, None);
                for scalar in items.iter().filter_map(literal) {
                    let broken = |limit| format!("a list in which each element is {limit}");
                    of_each.check_scalar(&scalar).map_err(broken)?;
                }
            }
            Value::Object(entries) => self.limits.check_length(entries.len(), Unit::Entries)?,
            scalar => literal(scalar).map_or(Ok(()), |it| self.limits.check_scalar(&it))?,
        }
        Ok(value)
    }
}

/// What a dialect has read of a parameter, apart from its limits.
pub(super) struct Declared<'d> {
    pub key: &'d str,
    pub node: &'d Node,
    pub kind: ParameterKind,
    pub default: Option<&'d Node>,
    pub required: bool,
    pub secret: bool,
    pub description: Option<String>,
    pub advice: Option<String>,
}

impl Declared<'_> {
    /// `keys` has the dialect's name for each limit, and then a schema's.
    pub fn checked(self, document: &Document, keys: &[(&str, &str)]) -> Option<Parameter> {
        let mut parameter = Parameter {
            kind: self.kind,
            required: self.required && self.default.is_none(),
            secret: self.secret,
            description: self.description.clone(),
            advice: self.advice.clone(),
            ..Parameter::text(self.key.to_owned())
        };
        let mut limits = serde_json::Map::new();
        for (key, limit) in keys {
            let Some(node) = self.node.get(key) else {
                continue;
            };
            let value = match *limit {
                "allowed" => self.allowed(document, key),
                "pattern" => {
                    // It has to match the whole value.
                    let pattern = format!("^(?:{})$", document.as_text(node)?);
                    parameter.unchecked = Pattern::try_from(pattern.clone()).err();
                    parameter.unchecked.is_none().then_some(pattern).into()
                }
                "minimum" | "maximum" => read(document, node, ParameterKind::Number)?,
                _ => read(document, node, ParameterKind::Integer)?,
            };
            limits.insert((*limit).to_owned(), value);
        }
        let unusable = |error: serde_json::Error| {
            let message = format!("its limits cannot be used: {error}");
            document.error(self.node, message, "correct or remove them");
        };
        parameter.limits = serde_json::from_value(limits.into())
            .map_err(unusable)
            .ok()?;
        if let Some(node) = self.default {
            let refused = |expected| {
                let message = format!("expected the default to be {expected}");
                document.error(node, message, "correct or remove it");
            };
            parameter.default = Some(parameter.accept(&node.to_json()).map_err(refused).ok()?);
        }
        Some(parameter)
    }

    fn allowed(&self, document: &Document, key: &str) -> Value {
        let nodes = document.list(self.node, key).iter();
        let values = nodes.filter(|node| !matches!(node, Node::Null));
        let value = |node: &Node| match self.kind.ty() {
            Type::Any => Some(node.to_json()),
            _ => read(document, node, self.kind),
        };
        let values = values.filter_map(value);
        // Split from text, a list's elements are strings.
        let as_text = |value: &Value| {
            let is_listed = self.kind == ParameterKind::List && !value.is_string();
            as_type(value, &Type::String).filter(|_| is_listed)
        };
        let spellings = |value| [as_text(&value), Some(value)];
        values.flat_map(spellings).flatten().collect()
    }
}

fn read(document: &Document, node: &Node, kind: ParameterKind) -> Option<Value> {
    let value = kind.read(&node.to_json());
    (value.map_err(|expected| document.wrong_kind(node, &expected))).ok()
}
