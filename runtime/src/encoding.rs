//! The tagged JSON form of values, used on the wire and in state (`docs/protocol.md`).

use serde::de::Error as _;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value as Json;

use crate::value::MAX_SAFE_INTEGER;
use crate::{Properties, Special, Value};

/// In JSON levels, of which an object is two. Readers stop at 128.
const MAX_DEPTH: usize = 100;

/// Refuses a value that could be written and not read back.
pub(crate) fn check_depth(value: &Value) -> Result<(), String> {
    fn depth(value: &Value) -> usize {
        match value {
            Value::Secret(inner) => 1 + depth(inner),
            Value::List(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
            Value::Object(fields) | Value::Special(_, fields) => {
                2 + fields.values().map(depth).max().unwrap_or(0)
            }
            _ => 0,
        }
    }
    if depth(value) > MAX_DEPTH {
        let limit = format!("{MAX_DEPTH} lists or {} objects", MAX_DEPTH / 2);
        return Err(format!("is nested too deeply; the limit is {limit}"));
    }
    Ok(())
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Value::Null => out.serialize_unit(),
            Value::Unknown => tagged(out, "unknown", true),
            Value::Bool(flag) => out.serialize_bool(*flag),
            Value::Int(number) if number.unsigned_abs() > MAX_SAFE_INTEGER as u64 => {
                tagged(out, "int", number.to_string())
            }
            Value::Int(number) => out.serialize_i64(*number),
            Value::Float(number) => out.serialize_f64(*number),
            Value::String(text) => out.serialize_str(text),
            Value::List(items) => items.serialize(out),
            Value::Object(fields) => tagged(out, "object", fields),
            Value::Secret(inner) => tagged(out, "secret", inner),
            Value::Special(kind, fields) => tagged(out, kind, fields),
        }
    }
}

pub(crate) fn tagged<S: Serializer>(
    out: S,
    tag: impl Serialize,
    body: impl Serialize,
) -> Result<S::Ok, S::Error> {
    let mut map = out.serialize_map(Some(1))?;
    map.serialize_entry(&tag, &body)?;
    map.end()
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Value, D::Error> {
        decode(Json::deserialize(input)?).map_err(D::Error::custom)
    }
}

fn decode(json: Json) -> Result<Value, String> {
    let fields = |body: Json| -> Result<Properties, String> {
        entries(body)?
            .map(|(key, field)| Ok((key, decode(field)?)))
            .collect()
    };
    match json {
        Json::Array(items) => items
            .into_iter()
            .map(decode)
            .collect::<Result<_, _>>()
            .map(Value::List),
        Json::Object(map) => {
            let (tag, body) = only_entry(map)?;
            match tag.as_str() {
                "unknown" => Ok(Value::Unknown),
                "int" => wide_integer(&body),
                "object" => fields(body).map(Value::Object),
                "secret" => decode(body).map(Value::into_secret),
                other => Ok(Value::Special(special(other)?, fields(body)?)),
            }
        }
        scalar => Ok(scalar.into()),
    }
}

pub(crate) fn only_entry(map: serde_json::Map<String, Json>) -> Result<(String, Json), String> {
    let mut entries = map.into_iter();
    match (entries.next(), entries.next()) {
        (Some(entry), None) => Ok(entry),
        _ => Err("a tagged value has exactly one key".to_owned()),
    }
}

pub(crate) fn entries(body: Json) -> Result<serde_json::map::IntoIter, String> {
    match body {
        Json::Object(map) => Ok(map.into_iter()),
        _ => Err("expected a JSON object under the tag".to_owned()),
    }
}

pub(crate) fn wide_integer(body: &Json) -> Result<Value, String> {
    let parsed = body.as_str().and_then(|digits| digits.parse().ok());
    parsed
        .map(Value::Int)
        .ok_or_else(|| format!("the integer {body} does not fit in 64 bits"))
}

pub(crate) fn special(tag: &str) -> Result<Special, String> {
    serde_json::from_value(tag.into()).map_err(|_| format!("`{tag}` is not a kind of value"))
}
