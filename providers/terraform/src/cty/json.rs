//! Values as JSON, the form in which providers expect to get stored state back.
//!
//! Numbers are copied as text, since a JSON library would round them.

use pentaform_schema::import::terraform::Type;
use serde::Deserialize;
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::{Cty, Number, mismatch, read_entries, read_items};

/// Each dynamic value brings a type of its own, so the schema does not bound the nesting.
const MAX_DEPTH: usize = 128;

/// JSON has no unknowns: they are written as null.
pub fn write(value: &Cty) -> String {
    let quoted = |text: &str| Json::from(text).to_string();
    match value {
        Cty::Null | Cty::Unknown => "null".to_owned(),
        Cty::Bool(flag) => flag.to_string(),
        Cty::Number(number) if number.is_infinite() => quoted(number.as_str()),
        Cty::Number(number) => number.as_str().to_owned(),
        Cty::String(text) => quoted(text),
        Cty::List(items) | Cty::Set(items) => {
            let items: Vec<String> = items.iter().map(write).collect();
            format!("[{}]", items.join(","))
        }
        Cty::Map(fields) => {
            let entry = |(key, field): (&String, &Cty)| format!("{}:{}", quoted(key), write(field));
            let entries: Vec<String> = fields.iter().map(entry).collect();
            format!("{{{}}}", entries.join(","))
        }
        Cty::Dynamic(ty, value) => {
            let ty = Json::from(ty.clone());
            format!(r#"{{"type":{ty},"value":{}}}"#, write(value))
        }
    }
}

pub fn read(json: &[u8], ty: &Type) -> Result<Cty, String> {
    let raw = serde_json::from_slice(json).map_err(|cause| cause.to_string())?;
    read_raw(raw, ty, 0)
}

#[derive(Deserialize)]
struct Typed<'a> {
    r#type: Type,
    #[serde(borrow)]
    value: &'a RawValue,
}

fn read_raw(raw: &RawValue, ty: &Type, depth: usize) -> Result<Cty, String> {
    fn parse<'a, T: Deserialize<'a>>(text: &'a str, ty: &Type) -> Result<T, String> {
        serde_json::from_str(text).map_err(|_| mismatch(ty))
    }
    let text = raw.get();
    let inner = |raw: &RawValue, ty: &Type| read_raw(raw, ty, depth + 1);
    match ty {
        _ if depth > MAX_DEPTH => Err(format!("it is nested over {MAX_DEPTH} levels deep")),
        _ if text == "null" => Ok(Cty::Null),
        Type::Bool => parse(text, ty).map(Cty::Bool),
        Type::String => parse(text, ty).map(Cty::string),
        Type::Number => {
            let number = Number::parse(text.trim_matches('"'));
            number.map(Cty::Number).ok_or_else(|| mismatch(ty))
        }
        Type::Dynamic => {
            let typed: Typed = parse(text, ty)?;
            let value = inner(typed.value, &typed.r#type)?;
            Ok(Cty::dynamic(typed.r#type, value))
        }
        Type::List(_) | Type::Set(_) | Type::Tuple(_) => read_items(parse(text, ty)?, ty, inner),
        Type::Map(_) | Type::Object(_) => read_entries(parse(text, ty)?, ty, inner),
    }
}
