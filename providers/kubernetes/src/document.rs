//! Reading, cleaning and comparing documents.

use pentaform_runtime::{Properties, Value};

/// The metadata that only the server writes.
const SERVER_METADATA: [&str; 8] = [
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "generation",
    "managedFields",
    "resourceVersion",
    "selfLink",
    "uid",
];

/// kubectl's copy of the whole object, a Secret's data included.
const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// One field, under any secret mark: null if there is none, and unknown inside an unknown.
pub fn field<'a>(value: &'a Value, name: &str) -> &'a Value {
    static ABSENT: Value = Value::Null;
    match value.peeled() {
        Value::Object(fields) => fields.get(name).unwrap_or(&ABSENT).peeled(),
        unknown @ Value::Unknown => unknown,
        _ => &ABSENT,
    }
}

/// As [`field`], along names joined by dots.
pub fn at<'a>(value: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(value, field)
}

pub fn text<'a>(value: &'a Value, path: &str) -> Option<&'a str> {
    at(value, path).as_str()
}

pub fn integer(value: &Value, path: &str) -> Option<i64> {
    match at(value, path) {
        Value::Int(number) => Some(*number),
        _ => None,
    }
}

pub fn items<'a>(value: &'a Value, path: &str) -> &'a [Value] {
    match at(value, path) {
        Value::List(items) => items,
        _ => &[],
    }
}

pub fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    let fields = match value.peeled() {
        Value::Object(fields) => Some(fields),
        _ => None,
    };
    fields.into_iter().flatten()
}

/// The fields of the object at these keys, unless it is under a secret mark.
pub fn fields_mut<'a>(value: &'a mut Value, keys: &[&str]) -> Option<&'a mut Properties> {
    let Value::Object(fields) = value else {
        return None;
    };
    match keys.split_first() {
        Some((key, rest)) => fields_mut(fields.get_mut(*key)?, rest),
        None => Some(fields),
    }
}

pub fn annotation<'a>(document: &'a Value, name: &str) -> &'a Value {
    field(at(document, "metadata.annotations"), name)
}

pub fn is_terminating(document: &Value) -> bool {
    text(document, "metadata.deletionTimestamp").is_some()
}

/// A copy without secret marks, null fields or kubectl's copy of it.
pub fn plain(document: &Value) -> Value {
    let mut plain = document.revealed();
    drop_nulls(&mut plain);
    if let Some(metadata) = fields_mut(&mut plain, &["metadata"])
        && let Some(Value::Object(annotations)) = metadata.get_mut("annotations")
        && annotations.remove(LAST_APPLIED).is_some()
        && annotations.is_empty()
    {
        metadata.remove("annotations");
    }
    plain
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| *field != Value::Null);
            fields.values_mut().for_each(drop_nulls);
        }
        Value::List(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// As [`plain`], and with only what a client can apply.
pub fn content(document: &Value) -> Value {
    let mut content = plain(document);
    if let Some(fields) = fields_mut(&mut content, &[]) {
        fields.remove("status");
    }
    if let Some(metadata) = fields_mut(&mut content, &["metadata"]) {
        metadata.retain(|name, _| !SERVER_METADATA.contains(&name.as_str()));
    }
    content
}

/// Whether `actual` has all that `wanted` sets, spelled the same. It may have more fields.
pub fn holds(actual: &Value, wanted: &Value) -> bool {
    match (actual, wanted) {
        (Value::Object(_), Value::Object(wanted)) => {
            (wanted.iter()).all(|(name, wanted)| holds(field(actual, name), wanted))
        }
        (Value::List(actual), Value::List(wanted)) => {
            actual.len() == wanted.len() && actual.iter().zip(wanted).all(|(a, w)| holds(a, w))
        }
        _ => actual == wanted,
    }
}

/// `actual`, with the values of `applied` in the places that `wanted` sets.
pub fn repaired(actual: &Value, wanted: &Value, applied: &Value) -> Value {
    let (Value::Object(fields), Value::Object(wanted)) = (actual, wanted) else {
        return applied.clone();
    };
    let mut fields = fields.clone();
    for (name, wanted) in wanted {
        match repaired(field(actual, name), wanted, field(applied, name)) {
            Value::Null => fields.remove(name),
            value => fields.insert(name.clone(), value),
        };
    }
    Value::Object(fields)
}
