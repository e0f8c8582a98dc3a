//! From what a plugin returns to what its schema has promised programs.

use pentaform_runtime::{Properties, Value};
use pentaform_schema::{Model, Owner, Type};

/// 2^63, the first number that is too large for an integer of ours.
const INTEGER_LIMIT: f64 = -(i64::MIN as f64);

pub struct Shaper<'a> {
    model: &'a Model,
    /// What stands for a property that is not there. A preview leaves out what it does not know.
    absent: Option<Value>,
    /// Set on meeting an integer that its way through a double may have rounded.
    pub met_inexact: bool,
}

impl<'a> Shaper<'a> {
    pub fn new(model: &'a Model, is_preview: bool) -> Shaper<'a> {
        Shaper {
            model,
            absent: is_preview.then_some(Value::Unknown),
            met_inexact: false,
        }
    }

    /// Leaves out nulls, and the notes that plugins keep for themselves under undeclared keys.
    pub fn properties(&mut self, owner: Owner, fields: &Properties) -> Properties {
        let declared = self.model.properties(owner).iter();
        let shaped = declared.filter_map(|property| {
            let value = match fields.get(&property.name) {
                Some(Value::Null) => return None,
                Some(value) => self.value(&property.ty, value),
                None => self.absent.clone()?,
            };
            Some((property.name.clone(), value))
        });
        shaped.collect()
    }

    pub fn value(&mut self, ty: &Type, value: &Value) -> Value {
        match (ty, value) {
            (_, Value::Secret(inner)) => self.value(ty, inner).into_secret(),
            (Type::Object(id), Value::Object(fields)) => {
                Value::Object(self.properties(Owner::Object(*id), fields))
            }
            (Type::List(element), Value::List(items)) => {
                Value::List(items.iter().map(|item| self.value(element, item)).collect())
            }
            (Type::Map(element), Value::Object(entries)) => {
                let entries = entries.iter().filter(|(key, _)| *key != DEFAULTS);
                Value::Object(
                    entries
                        .map(|(k, it)| (k.clone(), self.value(element, it)))
                        .collect(),
                )
            }
            (Type::Int, Value::Float(number)) if number.fract() == 0.0 => {
                self.met_inexact = true;
                match number.abs() < INTEGER_LIMIT {
                    true => Value::Int(*number as i64),
                    false => value.clone(),
                }
            }
            _ => value.clone(),
        }
    }
}

/// Where plugins that wrap a Terraform provider list the inputs that they have filled in.
pub const DEFAULTS: &str = "__defaults";

/// A copy with nothing in place of each unknown.
pub fn known(fields: &Properties) -> Properties {
    fn known_value(value: &Value) -> Value {
        match value {
            Value::Secret(inner) => known_value(inner).into_secret(),
            Value::List(items) => Value::List(items.iter().map(known_value).collect()),
            Value::Object(fields) => Value::Object(known(fields)),
            other if other.is_known() => other.clone(),
            _ => Value::Null,
        }
    }
    let kept = fields
        .iter()
        .filter(|(_, field)| *field.peeled() != Value::Unknown);
    kept.map(|(key, field)| (key.clone(), known_value(field)))
        .collect()
}

/// Marks each field whose namesake in `source` holds a secret, for plugins that drop the marks.
pub fn keep_secret(fields: &mut Properties, source: &Properties) {
    for (name, field) in fields {
        if !field.has_secret() && source.get(name).is_some_and(Value::has_secret) {
            *field = std::mem::take(field).into_secret();
        }
    }
}
