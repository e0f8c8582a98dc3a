//! Values on their way to a plugin.

use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Path, Properties, Special, Step, Value};
use prost_types::value::Kind;
use prost_types::{ListValue, Struct};

use super::{ARCHIVE, ASSET, REFERENCE, SECRET, SIGNATURE, UNKNOWNS, urn_of_reference};

/// Refuses what would reach the plugin as another value.
pub fn check_sendable(fields: &Properties) -> Result<(), Failure> {
    let check = |(name, value): (&String, _)| check_at(value, Path::property(name), false);
    fields.iter().try_for_each(check)
}

/// The path ends at a secret, whose keys are secret too.
fn check_at(value: &Value, path: Path, is_secret: bool) -> Result<(), Failure> {
    let inside = |step, value| {
        let steps = path.0.iter().cloned().chain((!is_secret).then_some(step));
        check_at(value, Path(steps.collect()), is_secret)
    };
    let problem = match value {
        Value::Secret(inner) => return check_at(inner, path, true),
        Value::Int(number) if Value::number(*number as f64) != *value => {
            "Pulumi plugins take numbers as doubles, which hold integers exactly only below 2^53"
        }
        Value::String(text) if UNKNOWNS.iter().any(|mark| text.contains(mark)) => {
            "it holds the text by which Pulumi marks an unknown value"
        }
        Value::Object(fields) if fields.contains_key(SIGNATURE) => {
            "it has the key by which Pulumi marks secrets and assets"
        }
        Value::Special(Special::Reference, fields) if !fields.get("id").is_none_or(is_id) => {
            "the id in this reference is not text"
        }
        Value::Object(fields) | Value::Special(_, fields) => {
            let mut fields = fields.iter();
            return fields.try_for_each(|(key, field)| inside(Step::Key(key.clone()), field));
        }
        Value::List(items) => {
            let mut items = items.iter().enumerate();
            return items.try_for_each(|(index, item)| inside(Step::Index(index), item));
        }
        _ => return Ok(()),
    };
    Err(Failure::at(path, problem))
}

fn is_id(value: &Value) -> bool {
    matches!(value.peeled(), Value::String(_) | Value::Unknown)
}

/// What a plugin has said that it understands.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub secrets: bool,
    pub references: bool,
}

impl Dialect {
    pub fn encode(self, fields: &Properties) -> Struct {
        let field = |(key, field): (&String, _)| (key.clone(), self.value(field));
        Struct {
            fields: fields.iter().map(field).collect(),
        }
    }

    fn value(self, value: &Value) -> prost_types::Value {
        let kind = match value {
            Value::Null => Kind::NullValue(0),
            Value::Unknown => Kind::StringValue(UNKNOWNS[0].to_owned()),
            Value::Bool(flag) => Kind::BoolValue(*flag),
            Value::Int(number) => Kind::NumberValue(*number as f64),
            Value::Float(number) => Kind::NumberValue(*number),
            Value::String(text) => Kind::StringValue(text.clone()),
            Value::List(items) => Kind::ListValue(ListValue {
                values: items.iter().map(|item| self.value(item)).collect(),
            }),
            Value::Object(fields) => Kind::StructValue(self.encode(fields)),
            Value::Secret(inner) if !self.secrets => return self.value(inner),
            Value::Secret(inner) => {
                return self.signed(SECRET, [("value".to_owned(), inner.revealed())].into());
            }
            // These can be secret or unknown only as a whole.
            Value::Special(..) if value.has_secret() => {
                return self.value(&value.revealed().into_secret());
            }
            Value::Special(Special::Reference, fields) => return self.reference(fields),
            Value::Special(..) if !value.is_known() => return self.value(&Value::Unknown),
            Value::Special(Special::Asset, fields) => return self.signed(ASSET, fields.clone()),
            Value::Special(Special::Archive, fields) => {
                return self.signed(ARCHIVE, fields.clone());
            }
        };
        prost_types::Value { kind: Some(kind) }
    }

    fn signed(self, signature: &str, mut fields: Properties) -> prost_types::Value {
        fields.insert(SIGNATURE.to_owned(), signature.into());
        self.value(&Value::Object(fields))
    }

    fn reference(self, fields: &Properties) -> prost_types::Value {
        let urn = Value::from(urn_of_reference(fields));
        if !self.references {
            return self.value(fields.get("id").unwrap_or(&urn));
        }
        let id = fields.get("id").map(|id| id.as_str().unwrap_or("").into());
        let id = id.map(|id| ("id".to_owned(), id));
        self.signed(
            REFERENCE,
            id.into_iter().chain([("urn".to_owned(), urn)]).collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn a_reference_is_sent_only_with_text_for_its_id() {
        let is_sendable = |id| {
            let reference = json!({"urn": "urn:pentaform:a:b:C::d", "type": "a:b:C", "id": id});
            let fields = serde_json::from_value(json!({"of": {"reference": reference}})).unwrap();
            super::check_sendable(&fields).is_ok()
        };
        assert!(is_sendable(json!("1")));
        assert!(!is_sendable(json!(1)));
    }
}
