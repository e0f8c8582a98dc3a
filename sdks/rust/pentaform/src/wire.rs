//! The protocol's form of values.

use std::fmt;

use serde_json::{Map, Value, json};

/// A value or an expression, as it travels.
pub type Wire = Value;

/// An input on its way out. A bad number travels along, so that it is reported with the place of
/// the declaration that uses it.
pub type Expr = Result<Wire, NotFinite>;

/// The largest integer that every language's JSON reader keeps exact.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// NaN or an infinity.
#[derive(Debug, Clone, Copy)]
pub struct NotFinite(pub(crate) f64);

impl fmt::Display for NotFinite {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a number must be finite, and one is {}", self.0)
    }
}

/// A value that is not of its declared type. It names kinds only, as the value may be secret.
#[derive(Debug)]
pub struct Mismatch {
    expected: &'static str,
    found: &'static str,
}

impl Mismatch {
    pub(crate) fn new(expected: &'static str, found: &Wire) -> Self {
        let found = match found {
            Wire::Null => "nothing",
            Wire::Bool(_) => "a boolean",
            Wire::Number(_) => "a number",
            Wire::String(_) => "a string",
            Wire::Array(_) => "a list",
            Wire::Object(tagged) => match tagged.keys().next().map(String::as_str) {
                Some("int") => "a number",
                Some("asset") => "an asset",
                Some("archive") => "an archive",
                Some("reference") => "a resource",
                _ => "an object",
            },
        };
        Self { expected, found }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "expected {}, got {}", self.expected, self.found)
    }
}

pub(crate) fn integer(value: i128) -> Wire {
    match i64::try_from(value) {
        Ok(small) if small.unsigned_abs() <= MAX_SAFE_INTEGER => small.into(),
        _ => json!({ "int": value.to_string() }),
    }
}

pub(crate) fn as_integer(wire: &Wire) -> Option<i64> {
    let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER as f64;
    wire.as_i64()
        .or_else(|| wire.as_f64().filter(is_whole).map(|whole| whole as i64))
        .or_else(|| wire["int"].as_str()?.parse().ok())
}

/// `{tag: content}`. Unlike `json!`, it moves the content.
pub(crate) fn tagged(tag: &str, content: Wire) -> Wire {
    let mut object = Map::new();
    object.insert(tag.to_owned(), content);
    Wire::Object(object)
}

pub(crate) fn list(items: impl IntoIterator<Item = Expr>) -> Expr {
    items.into_iter().collect()
}

pub(crate) fn object<K: Into<String>>(entries: impl IntoIterator<Item = (K, Expr)>) -> Expr {
    let mut fields = Map::new();
    for (key, value) in entries {
        fields.insert(key.into(), value?);
    }
    Ok(tagged("object", Wire::Object(fields)))
}

pub(crate) fn from_json(value: Value) -> Wire {
    match value {
        Value::Number(number) => number.as_i128().map_or(Wire::Number(number), integer),
        Value::Array(items) => items.into_iter().map(from_json).collect(),
        Value::Object(entries) => {
            let entries = entries.into_iter();
            let entries = entries.map(|(key, value)| (key, from_json(value)));
            tagged("object", entries.collect())
        }
        scalar => scalar,
    }
}

/// JSON has no assets or references, so those keep their tag: `{"asset": {"path": "a.txt"}}`.
pub(crate) fn to_json(wire: &Wire) -> Value {
    let convert = |entries: &Map<String, Wire>| {
        let entries = entries.iter();
        entries.map(|(key, value)| (key, to_json(value))).collect()
    };
    match wire {
        Wire::Array(items) => items.iter().map(to_json).collect(),
        Wire::Object(tagged) => match as_integer(wire) {
            Some(integer) => integer.into(),
            None => convert(wire["object"].as_object().unwrap_or(tagged)),
        },
        scalar => scalar.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_are_tagged_only_beyond_the_safe_range() {
        assert_eq!(integer((1 << 53) - 1), json!(9_007_199_254_740_991_i64));
        assert_eq!(integer(-(1 << 53)), json!({ "int": "-9007199254740992" }));
        assert_eq!(as_integer(&integer(i64::MIN.into())), Some(i64::MIN));
    }

    #[test]
    fn only_whole_numbers_are_integers() {
        assert_eq!(as_integer(&json!(3.0)), Some(3));
        assert_eq!(as_integer(&json!(3.5)), None);
        assert_eq!(as_integer(&json!(1e300)), None);
    }

    #[test]
    fn keys_that_look_like_tags_stay_data() {
        let value = json!({ "int": "7", "node": 1, "object": { "asset": [i64::MAX, null, 0.5] } });
        assert_eq!(to_json(&from_json(value.clone())), value);
    }
}
