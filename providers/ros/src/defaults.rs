//! A property that is unset and one that is set to its `Default` mean the same.

use pentaform_runtime::{Properties, Value};
use pentaform_schema::{Model, Owner, Property, Type};

use crate::edge;
use crate::plan::forces_inside;

/// The value with ROS's defaults in place of what is unset, at every depth.
pub fn filled(model: &Model, property: &Property, value: &Value) -> Value {
    match value {
        Value::Null => filled_inside(model, &property.ty, &default(model, property)),
        value => filled_inside(model, &property.ty, value),
    }
}

fn default(model: &Model, property: &Property) -> Value {
    let ours = property.language.get("pentaform");
    let default = ours.and_then(|it| edge::from_wire(model, &property.ty, &it["providerDefault"]));
    default.unwrap_or_default()
}

fn filled_inside(model: &Model, ty: &Type, value: &Value) -> Value {
    match (ty, value) {
        (_, Value::Secret(inner)) => filled_inside(model, ty, inner).into_secret(),
        (Type::Object(id), Value::Object(fields)) => {
            let all = model[*id].properties.iter().map(|property| {
                let field = fields.get(&property.name).unwrap_or(&Value::Null);
                (property.name.clone(), filled(model, property, field))
            });
            Value::Object(all.collect())
        }
        (Type::List(item), Value::List(items)) => Value::List(
            items
                .iter()
                .map(|it| filled_inside(model, item, it))
                .collect(),
        ),
        (Type::Map(item), Value::Object(entries)) => {
            let entry = |(key, it): (&String, _)| (key.clone(), filled_inside(model, item, it));
            Value::Object(entries.iter().map(entry).collect())
        }
        _ => value.clone(),
    }
}

/// Sets or unsets the `inputs` that cannot be changed as the stack has them (`held`), where that
/// means the same: ROS may take the other spelling for a change.
pub fn respell(
    model: &Model,
    owner: Owner,
    held: &Properties,
    outputs: &Properties,
    inputs: &mut Properties,
) {
    inputs.retain(|name, input| {
        let is_chosen = outputs
            .get(name)
            .is_some_and(|it| it.revealed() == input.revealed());
        let is_frozen = model
            .property(owner, name)
            .is_some_and(|it| it.provider_replaces);
        !(is_chosen && is_frozen) || held.contains_key(name)
    });
    respell_fields(model, owner, held, inputs, false);
}

fn respell_fields(
    model: &Model,
    owner: Owner,
    held: &Properties,
    new: &mut Properties,
    is_frozen: bool,
) {
    for property in model.properties(owner) {
        let (name, is_frozen) = (&property.name, is_frozen || property.provider_replaces);
        let unset = filled(model, property, &Value::Null);
        let is_default = |it: &Value| is_frozen && filled(model, property, it).revealed() == unset;
        match (held.get(name), new.get_mut(name)) {
            (Some(held), Some(new)) => respell_inside(model, &property.ty, held, new, is_frozen),
            (None, Some(value)) if is_default(value) => _ = new.remove(name),
            (Some(held), None) if is_default(held) => _ = new.insert(name.clone(), held.clone()),
            (Some(Value::Unknown), None) if is_frozen && unset != Value::Null => {
                new.insert(name.clone(), default(model, property).into_secret());
            }
            _ => {}
        }
    }
}

fn respell_inside(model: &Model, ty: &Type, held: &Value, new: &mut Value, is_frozen: bool) {
    match (ty, held, new) {
        (_, _, Value::Secret(inner)) => respell_inside(model, ty, held, inner, is_frozen),
        (Type::Object(id), Value::Object(held), Value::Object(new)) => {
            respell_fields(model, Owner::Object(*id), held, new, is_frozen);
        }
        (Type::List(item), Value::List(held), Value::List(new)) => {
            let plain = |it: &Value| filled_inside(model, item, it).revealed();
            for (index, new) in new.iter_mut().enumerate() {
                // In a list that can be changed, the element may have moved.
                let is_same =
                    |it: &&Value| is_frozen || !forces_inside(model, item, &plain(it), &plain(new));
                if let Some(held) = held.get(index).into_iter().chain(held).find(is_same) {
                    respell_inside(model, item, held, new, is_frozen);
                }
            }
        }
        (Type::Map(item), Value::Object(held), Value::Object(new)) => {
            for (key, new) in new {
                if let Some(held) = held.get(key) {
                    respell_inside(model, item, held, new, is_frozen);
                }
            }
        }
        _ => {}
    }
}
