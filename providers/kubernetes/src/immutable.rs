//! Changes to fields that a definition holds still with the rule `self == oldSelf`.

use pentaform_runtime::Value;
use pentaform_schema::{Model, Owner, Property, Type};

use crate::document::{entries, field};
use crate::form::Form;

/// The inputs in which such a field changes.
pub fn changed(form: Form, old: &Value, new: &Value) -> Vec<String> {
    let Form::Typed(typed) = form else {
        return Vec::new();
    };
    let inputs = typed.model.properties(Owner::Inputs(typed.resource)).iter();
    // The address has rules of its own.
    let inputs = inputs.filter(|input| input.name != "metadata");
    let changed = inputs.filter(|input| breaks(typed.model, input, old, new));
    changed.map(|input| input.name.clone()).collect()
}

/// As on the server, a rule applies only where both objects have the field.
fn breaks(model: &Model, property: &Property, old: &Value, new: &Value) -> bool {
    let [old, new] = [old, new].map(|parent| field(parent, &property.name));
    if *old == Value::Null || *new == Value::Null || old == new {
        return false;
    }
    if property.provider_replaces {
        let [old, new] = [old, new].map(|it| as_compared(model, property, &it.revealed()));
        return old != new;
    }
    breaks_inside(model, property, &property.ty, old, new)
}

/// A field as the server compares it: with its defaults, and with no order in a set or a map list.
fn as_compared(model: &Model, property: &Property, value: &Value) -> Value {
    let ours = |key: &str| property.language.get("pentaform")?.get(key);
    let mut value = match (value, ours("providerDefault")) {
        (Value::Null, Some(default)) => default.clone().into(),
        _ => value.clone(),
    };
    compare_inside(model, &property.ty, &mut value);
    if let Value::List(items) = &mut value
        && ours("set").or(ours("mapKeys")).is_some()
    {
        items.sort_by_cached_key(|item| item.to_json().to_string());
    }
    value
}

fn compare_inside(model: &Model, ty: &Type, value: &mut Value) {
    match (ty, value) {
        (Type::Object(id), Value::Object(fields)) => {
            for property in &model[*id].properties {
                let field = fields.entry(property.name.clone()).or_default();
                *field = as_compared(model, property, field);
            }
        }
        (Type::Map(element), Value::Object(entries)) => {
            entries
                .values_mut()
                .for_each(|it| compare_inside(model, element, it));
        }
        (Type::List(element), Value::List(items)) => {
            items
                .iter_mut()
                .for_each(|it| compare_inside(model, element, it));
        }
        _ => {}
    }
}

fn breaks_inside(model: &Model, owner: &Property, ty: &Type, old: &Value, new: &Value) -> bool {
    let inside = |ty, old, new| breaks_inside(model, owner, ty, old, new);
    match (ty, old, new) {
        (Type::Object(id), ..) => {
            (model[*id].properties.iter()).any(|property| breaks(model, property, old, new))
        }
        (Type::Map(element), ..) => {
            entries(old).any(|(key, old)| inside(element, old, field(new, key)))
        }
        (Type::List(element), Value::List(old), Value::List(new)) => {
            let ours = owner.language.get("pentaform");
            let Some(keys) = ours.and_then(|ours| ours["mapKeys"].as_array()) else {
                return false;
            };
            let keys = || keys.iter().filter_map(|key| key.as_str());
            old.iter().any(|old| {
                let is_same = |new: &&Value| keys().all(|key| field(old, key) == field(new, key));
                (new.iter().find(is_same)).is_some_and(|new| inside(element, old, new))
            })
        }
        _ => false,
    }
}
