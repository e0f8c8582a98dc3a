//! Values between the schema's names and types and ROS's.

use pentaform_runtime::{Properties, Value};
use pentaform_schema::{Model, Owner, Property, Type};
use serde_json::Value as Json;

/// With ROS's names at every depth. The keys of maps are data, and secret marks stay.
pub fn to_wire(model: &Model, owner: Owner, fields: &Properties) -> Properties {
    renamed_fields(model, owner, fields, |it| (&it.name, it.wire_name()))
}

/// The reverse of [`to_wire`].
pub fn from_template(model: &Model, owner: Owner, fields: &Properties) -> Properties {
    renamed_fields(model, owner, fields, |it| (it.wire_name(), &it.name))
}

/// A property's old name and its new one.
type Names = fn(&Property) -> (&str, &str);

fn renamed_fields(model: &Model, owner: Owner, fields: &Properties, names: Names) -> Properties {
    let set = model.properties(owner).iter().filter_map(|property| {
        let (old, new) = names(property);
        Some((
            new.to_owned(),
            renamed(model, &property.ty, fields.get(old)?, names),
        ))
    });
    set.collect()
}

fn renamed(model: &Model, ty: &Type, value: &Value, names: Names) -> Value {
    match (ty, value) {
        (_, Value::Secret(inner)) => renamed(model, ty, inner, names).into_secret(),
        (Type::Object(id), Value::Object(fields)) => {
            Value::Object(renamed_fields(model, Owner::Object(*id), fields, names))
        }
        (Type::List(item), Value::List(items)) => Value::List(
            items
                .iter()
                .map(|it| renamed(model, item, it, names))
                .collect(),
        ),
        (Type::Map(item), Value::Object(entries)) => {
            let entry = |(key, it): (&String, _)| (key.clone(), renamed(model, item, it, names));
            Value::Object(entries.iter().map(entry).collect())
        }
        _ => value.clone(),
    }
}

/// An attribute as a value of `ty`, or `None` if it is no such thing. An attribute is what the
/// service behind ROS answered, so a number may come as text, and a field in another case.
pub fn from_wire(model: &Model, ty: &Type, json: &Json) -> Option<Value> {
    Some(match (ty, json) {
        (_, Json::Null) => Value::Null,
        (Type::Enum(id), _) => from_wire(model, &model[*id].base, json)?,
        (Type::Any | Type::Union(_), _)
        | (Type::String, Json::String(_))
        | (Type::Bool, Json::Bool(_))
        | (Type::Number, Json::Number(_)) => json.clone().into(),
        (Type::Int, Json::Number(_)) => {
            Some(json.clone().into()).filter(|it| matches!(it, Value::Int(_)))?
        }
        (Type::String, other) => other.to_string().into(),
        (_, Json::String(text)) if text.is_empty() => Value::Null,
        (Type::Bool, Json::String(text)) => Value::Bool(text.to_ascii_lowercase().parse().ok()?),
        (_, Json::String(text)) => from_wire(model, ty, &serde_json::from_str(text).ok()?)?,
        (Type::List(item), Json::Array(items)) => {
            let items = items
                .iter()
                .filter(|it| !it.is_null() || **item == Type::Any);
            Value::List((items.map(|it| from_wire(model, item, it))).collect::<Option<_>>()?)
        }
        (Type::Map(item), Json::Object(entries)) => {
            let entry = |(key, it): (&String, _)| Some((key.clone(), from_wire(model, item, it)?));
            Value::Object(entries.iter().map(entry).collect::<Option<_>>()?)
        }
        (Type::Object(id), Json::Object(fields)) => {
            let mut known = Properties::new();
            for property in &model[*id].properties {
                let name = property.wire_name();
                let similar = || {
                    fields
                        .iter()
                        .find(|(key, _)| key.eq_ignore_ascii_case(name))
                };
                let Some((_, field)) = fields.get_key_value(name).or_else(similar) else {
                    continue;
                };
                match from_wire(model, &property.ty, field)? {
                    Value::Null => {}
                    value => _ = known.insert(property.name.clone(), value),
                }
            }
            Value::Object(known)
        }
        _ => return None,
    })
}
