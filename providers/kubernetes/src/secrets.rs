//! A Secret's data, and the other secrets in a manifest.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Masker, Properties, Value};

use crate::document::{entries, field, fields_mut, text};
use crate::form::Form;

pub fn is_secret(document: &Value) -> bool {
    text(document, "kind") == Some("Secret") && text(document, "apiVersion") == Some("v1")
}

/// Marks the values of a Secret, and of what may turn out to be one. Its keys stay readable.
pub fn mark_data(document: &mut Value) {
    let may_be = |name, wanted: &str| {
        let value = field(document, name);
        !value.is_known() || value.as_str() == Some(wanted)
    };
    if !(may_be("kind", "Secret") && may_be("apiVersion", "v1")) {
        return;
    }
    for (name, data) in fields_mut(document, &[]).into_iter().flatten() {
        match (name.as_str(), data) {
            ("data" | "stringData", Value::Object(values)) => values.values_mut().for_each(mark),
            ("data" | "stringData", other) => mark(other),
            _ => {}
        }
    }
}

fn mark(value: &mut Value) {
    *value = std::mem::take(value).into_secret();
}

/// Marks the places in `value` that are secret in `marks`.
pub fn copy_marks(marks: &Value, value: &mut Value) {
    match (marks, value) {
        (Value::Object(marks), Value::Object(fields)) => {
            for (name, marks) in marks {
                if let Some(field) = fields.get_mut(name) {
                    copy_marks(marks, field);
                }
            }
        }
        // The server may have put others' items among ours.
        (Value::List(marks), Value::List(items)) => {
            for (index, marks) in marks.iter().enumerate() {
                let name = text(marks, "name");
                let is_namesake = |item: &Value| name.is_some() && text(item, "name") == name;
                let index = items.iter().position(is_namesake).unwrap_or(index);
                if let Some(item) = items.get_mut(index) {
                    copy_marks(marks, item);
                }
            }
        }
        (marks, value) if marks.has_secret() => mark(value),
        _ => {}
    }
}

/// Moves a Secret's `stringData` into `data`. The server would do so too, but would then keep a key
/// that the program has dropped. Bad values are refused here, as the server would quote them.
pub fn encode_string_data(form: Form, content: &mut Value) -> Result<(), Failure> {
    if !is_secret(content) {
        return Ok(());
    }
    let mut data = Properties::new();
    for name in ["data", "stringData"] {
        let given = field(content, name);
        match given {
            Value::Null | Value::Object(_) => {}
            Value::Unknown => return Ok(()),
            other => {
                let message = format!("expected a map, found {}", other.kind());
                return Err(Failure::at(form.path([name]), message));
            }
        }
        for (key, value) in entries(given) {
            let fault = |message: &str| Failure::at(form.path([name, key]), message);
            let encoded = match value {
                Value::Unknown => Value::Unknown,
                Value::String(text) if name == "stringData" => BASE64_STANDARD.encode(text).into(),
                Value::String(text) if decoded(text).is_some() => value.clone(),
                Value::String(_) => return Err(fault("expected base64; put text in `stringData`")),
                other => return Err(fault(&format!("expected a string, found {}", other.kind()))),
            };
            data.insert(key.clone(), encoded);
        }
    }
    if let Some(fields) = fields_mut(content, &[]) {
        fields.remove("stringData");
        fields.insert("data".to_owned(), Value::Object(data));
    }
    Ok(())
}

fn decoded(text: &str) -> Option<Vec<u8>> {
    BASE64_STANDARD.decode(text.replace(['\r', '\n'], "")).ok()
}

/// Hides a Secret's decoded values, which the engine has not seen if the program gave base64.
pub fn masked(mut failure: Failure, content: &Value) -> Failure {
    let masker = Masker::default();
    let values = entries(field(content, "data")).filter(|_| is_secret(content));
    for bytes in values.filter_map(|(_, value)| decoded(value.as_str()?)) {
        masker.learn(&Value::from(&*String::from_utf8_lossy(&bytes)).into_secret());
    }
    for problem in &mut failure.problems {
        problem.message = masker.mask(&problem.message);
    }
    failure
}
