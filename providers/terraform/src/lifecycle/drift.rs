//! Tells real changes in an object from the legacy SDK's blurring of null and empty.

use pentaform_runtime::{Properties, Value};

/// `now`, except that a property which only went between unset and an empty collection, at any
/// depth, stays as it was `before`.
pub fn without_noise(before: &Properties, mut now: Properties) -> Properties {
    now.retain(|name, value| before.contains_key(name) || !is_empty(value));
    for (name, old) in before {
        if is_alike(Some(old), now.get(name)) {
            now.insert(name.clone(), old.clone());
        }
    }
    now
}

fn is_alike(left: Option<&Value>, right: Option<&Value>) -> bool {
    match (left.map(Value::peeled), right.map(Value::peeled)) {
        (Some(only), None) | (None, Some(only)) => is_empty(only),
        (Some(Value::List(left)), Some(Value::List(right))) if left.len() == right.len() => {
            let mut pairs = left.iter().zip(right);
            pairs.all(|(left, right)| is_alike(Some(left), Some(right)))
        }
        (Some(Value::Object(left)), Some(Value::Object(right))) => {
            let mut keys = left.keys().chain(right.keys());
            keys.all(|key| is_alike(left.get(key), right.get(key)))
        }
        (left, right) => left == right,
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::List(items) => items.is_empty(),
        Value::Object(fields) => fields.is_empty(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;

    fn refreshed(before: Json, now: Json) -> Json {
        let [Value::Object(before), Value::Object(now)] = [before, now].map(Value::from) else {
            panic!("both are objects");
        };
        Value::Object(without_noise(&before, now)).to_json()
    }

    #[test]
    fn only_a_change_of_content_is_drift() {
        let before = json!({"ids": [], "rules": [{"port": 1}]});
        let blurred = json!({"tags": {}, "rules": [{"port": 1, "groups": []}]});
        assert_eq!(refreshed(before.clone(), blurred), before);
        let changed = json!({"ids": ["a"], "tags": {"k": ""}, "rules": []});
        assert_eq!(refreshed(before, changed.clone()), changed);
    }
}
