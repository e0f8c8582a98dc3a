//! Tells real changes in an object from the legacy SDK's blurring of null and empty.

use pentaform_runtime::{Properties, Value};
use pentaform_schema::{Model, Owner, Type};

use crate::cty::Cty;

/// `now`, except that a property which only went between unset and an empty list or map, at any
/// depth, stays as it was `before`.
pub fn without_noise(
    model: &Model,
    owner: Owner,
    before: &Properties,
    now: &Properties,
) -> Properties {
    let properties = model.properties(owner).iter();
    let entries = properties.filter_map(|property| {
        let (old, new) = (before.get(&property.name), now.get(&property.name));
        let kept = if is_alike(model, &property.ty, old, new) {
            old
        } else {
            new
        };
        Some((property.name.clone(), kept?.clone()))
    });
    entries.collect()
}

/// Whether two states differ at most between null and an empty collection.
pub fn is_only_blurred(before: &Cty, after: &Cty) -> bool {
    let is_collection = |it: &Cty| matches!(it, Cty::List(_) | Cty::Set(_) | Cty::Map(_));
    match (before, after) {
        (Cty::Null, other) | (other, Cty::Null) if is_collection(other) => {
            other.children().is_empty()
        }
        _ if is_collection(before) && is_collection(after) => {
            let (before, after) = (before.children(), after.children());
            let mut pairs = before.iter().zip(&after);
            before.len() == after.len()
                && pairs.all(|(old, new)| old.0 == new.0 && is_only_blurred(old.1, new.1))
        }
        _ => before == after,
    }
}

fn is_alike(model: &Model, ty: &Type, old: Option<&Value>, new: Option<&Value>) -> bool {
    match (ty, old.map(Value::peeled), new.map(Value::peeled)) {
        (Type::List(_) | Type::Map(_), Some(only), None)
        | (Type::List(_) | Type::Map(_), None, Some(only)) => is_empty(only),
        (Type::List(item), Some(Value::List(old)), Some(Value::List(new))) => {
            let is_alike = |(old, new)| is_alike(model, item, Some(old), Some(new));
            old.len() == new.len() && old.iter().zip(new).all(is_alike)
        }
        (Type::Object(id), Some(Value::Object(old)), Some(Value::Object(new))) => {
            let mut properties = model[*id].properties.iter();
            properties.all(|it| is_alike(model, &it.ty, old.get(&it.name), new.get(&it.name)))
        }
        (_, old, new) => old == new,
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::List(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use pentaform_schema::{ObjectId, Source};
    use serde_json::{Value as Json, json};

    use super::*;

    fn refreshed(before: &Json, now: &Json) -> Json {
        let rule = json!({"$ref": "#/types/p:index:Rule"});
        let properties = json!({
            "allow": rule,
            "rules": {"type": "array", "items": rule},
            "tags": {"type": "object", "additionalProperties": {"type": "string"}},
        });
        let types = json!({"p:index:Rule": {"type": "object", "properties": properties}});
        let schema = Source::new("p.json", json!({"name": "p", "types": types}).to_string());
        let model = pentaform_schema::load(&[schema], &[]).model;
        let values = [before, now].map(|json| Value::from(json.clone()));
        let [Value::Object(before), Value::Object(now)] = &values else {
            panic!("both are objects");
        };
        let owner = Owner::Object(ObjectId(0));
        Value::Object(without_noise(&model, owner, before, now)).to_json()
    }

    #[test]
    fn only_a_change_of_content_is_drift() {
        let before = json!({"rules": [{"rules": []}]});
        let blurred = json!({"tags": {}, "rules": [{"tags": {}}]});
        assert_eq!(refreshed(&before, &blurred), before);
        for changed in [
            json!({"tags": {"k": ""}, "rules": []}),
            json!({"rules": [{"allow": {}}]}),
        ] {
            assert_eq!(refreshed(&before, &changed), changed);
        }
    }
}
