//! What a change of inputs needs. It asks ROS nothing.

use pentaform_runtime::provider::{Change, Object, Planned, Request};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::{Model, Owner, Property, Type};

use crate::defaults::filled;
use crate::stored::{Health, Stored};

pub fn plan(model: &Model, request: &Request, prior: Option<(&Object, &Stored)>) -> Planned {
    let change = match prior {
        Some((object, stored)) => change(model, request, object, stored),
        None => Change::Create,
    };
    let kept = prior.filter(|_| matches!(change, Change::None | Change::Update { .. }));
    let kept = kept.map(|(object, _)| object);
    let output = |attribute: &Property| {
        let input = model.property(Owner::Inputs(request.resource), &attribute.name);
        let stays = |object: &&Object| {
            let text = object.outputs.get(&attribute.name).and_then(Value::as_str);
            input.is_some_and(|it| it.provider_replaces)
                || text.is_some() && text == object.id.as_deref()
        };
        let value = match kept.filter(stays) {
            Some(object) => object.outputs.get(&attribute.name)?.clone(),
            None => Value::Unknown,
        };
        Some((attribute.name.clone(), value))
    };
    let id = (kept.and_then(|it| it.id.clone())).map_or(Value::Unknown, Value::String);
    let outputs = model[request.resource].outputs.iter().filter_map(output);
    Planned::new(change, id, outputs.collect())
}

fn change(model: &Model, request: &Request, object: &Object, stored: &Stored) -> Change {
    let (mut changed, mut forced_by) = (Vec::new(), Vec::new());
    for property in &model[request.resource].inputs {
        let name = &property.name;
        let get = |side: &Properties| side.get(name).cloned().unwrap_or_default();
        let (new, mut old) = (get(&request.inputs), get(&request.prior_inputs));
        let mut may_force = true;
        match stored.template.as_ref().map(|it| it.get(name)) {
            None => {}
            // ROS does not give a secret back. If it differs and cannot be changed, ROS refuses.
            Some(Some(None)) => may_force = old != Value::Null,
            Some(Some(Some(held))) => old = held.clone().into(),
            // To write down what ROS chose changes nothing.
            Some(None) if get(&object.outputs).revealed() == new.revealed() => continue,
            Some(None) => old = Value::Null,
        }
        let [old, new] = [old, new].map(|it| filled(model, property, &it));
        // A value that only becomes secret is sent again, to take it out of the template.
        if old != new {
            changed.push(name.clone());
            if may_force && forces(model, property, &old.revealed(), &new.revealed()) {
                forced_by.push(name.clone());
            }
        }
    }
    match stored.health {
        Health::Lost => Change::Replace { changed, forced_by },
        _ if !forced_by.is_empty() => Change::Replace { changed, forced_by },
        Health::Sound if changed.is_empty() => Change::None,
        _ => Change::Update { changed },
    }
}

fn forces(model: &Model, property: &Property, old: &Value, new: &Value) -> bool {
    old != new && (property.provider_replaces || forces_inside(model, &property.ty, old, new))
}

/// Elements may come, go and move. Only one that is exchanged for another in a field that cannot
/// be changed forces a replacement.
pub fn forces_inside(model: &Model, ty: &Type, old: &Value, new: &Value) -> bool {
    match (ty, old, new) {
        (Type::Object(id), Value::Object(old), Value::Object(new)) => {
            model[*id].properties.iter().any(|property| {
                let [old, new] =
                    [old, new].map(|it| it.get(&property.name).unwrap_or(&Value::Null));
                forces(model, property, old, new)
            })
        }
        (Type::List(item), Value::List(old), Value::List(new)) => {
            let differ = |old, new| forces_inside(model, item, old, new);
            old.iter().any(|old| new.iter().all(|new| differ(old, new)))
                && new.iter().any(|new| old.iter().all(|old| differ(old, new)))
        }
        (Type::Map(item), Value::Object(old), Value::Object(new)) => {
            (old.iter()).any(|(key, old)| {
                (new.get(key)).is_some_and(|new| forces_inside(model, item, old, new))
            })
        }
        _ => false,
    }
}
