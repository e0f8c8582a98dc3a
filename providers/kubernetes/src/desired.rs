//! The object that a program asks for.

use pentaform_runtime::provider::{Failure, Request};
use pentaform_runtime::{Properties, Step, Value};

use crate::address::Address;
use crate::document::{self, annotation, at, field, fields_mut};
use crate::form::Form;
use crate::secrets;

pub const WAIT: &str = "pentaform/wait";
pub const FORCE_CONFLICTS: &str = "pentaform/force-conflicts";
/// Starts a value of [`WAIT`] that names a condition.
pub const CONDITION: &str = "condition=";

pub struct Desired<'a> {
    pub form: Form<'a>,
    /// The document as the program gave it, with its secret marks.
    pub marked: Value,
    /// What is to be applied. Parts may be unknown.
    pub content: Value,
    /// `None` while a part of it is unknown. Its namespace is as written.
    pub address: Option<Address>,
}

impl<'a> Desired<'a> {
    pub fn new(form: Form<'a>, inputs: &Properties) -> Result<Desired<'a>, Failure> {
        let marked = form.document(inputs);
        let mut content = document::content(&marked);
        check(form, &content)?;
        secrets::encode_string_data(form, &mut content)?;
        let parts = ["apiVersion", "kind", "metadata.namespace", "metadata.name"];
        let is_known = parts.iter().all(|path| at(&content, path).is_known());
        Ok(Desired {
            form,
            marked,
            address: is_known.then(|| Address::of(&content)),
            content,
        })
    }

    /// What to send for the object at `address`. An ignored field gets the value that it has now:
    /// left out it would be removed, and with an older value it would conflict.
    pub fn body(
        &self,
        request: &Request,
        address: &Address,
        live: Option<&Value>,
    ) -> Result<Value, Failure> {
        let mut inputs = request.inputs.clone();
        if let Some(live) = live {
            let now = self.form.outputs(live, &Value::Null);
            let string_data = self.form.path(["stringData"]).0;
            for mut path in request.ignored.iter().cloned() {
                if secrets::is_secret(live) && path.0.starts_with(&string_data) {
                    path.put(&mut inputs, None);
                    path.0[string_data.len() - 1] = Step::Key("data".to_owned());
                }
                path.put(&mut inputs, path.find(&now));
            }
        }
        let mut body = Desired::new(self.form, &inputs)?.content;
        set_namespace(&mut body, address);
        Ok(body)
    }
}

pub fn set_namespace(content: &mut Value, address: &Address) {
    if let Some(metadata) = fields_mut(content, &["metadata"]) {
        match address.namespace.as_deref() {
            Some(namespace) => metadata.insert("namespace".to_owned(), namespace.into()),
            None => metadata.remove("namespace"),
        };
    }
}

/// What an annotation says, or else what the provider's configuration does.
pub fn is_on(document: &Value, name: &str, configured: bool) -> bool {
    let written = annotation(document, name).as_str();
    written.map_or(configured, |text| text != "false")
}

fn check(form: Form, content: &Value) -> Result<(), Failure> {
    let fault = |path: &str, message: &str| Err(Failure::at(form.path(path.split('.')), message));
    if !matches!(content, Value::Object(_) | Value::Unknown) {
        let message = format!("expected one object, found {}", content.kind());
        return Err(Failure::at(form.path([]), message));
    }
    if content.any(&|value| matches!(value, Value::Special(..))) {
        let message = "a Kubernetes object cannot hold an asset, an archive or a resource";
        return Err(Failure::at(form.path([]), message));
    }
    for path in ["apiVersion", "kind", "metadata.name", "metadata.namespace"] {
        match at(content, path) {
            Value::Unknown => {}
            Value::String(text) if !text.is_empty() => {
                if path != "apiVersion" && (text.contains('/') || text == "." || text == "..") {
                    return fault(path, "it cannot hold `/`, or be `.` or `..`");
                }
            }
            Value::Null | Value::String(_) => match path {
                "metadata.namespace" => {}
                "metadata.name" if *at(content, "metadata.generateName") != Value::Null => {
                    return fault(path, "it is required, as `generateName` is not supported");
                }
                _ => return fault(path, "it is required, but is not set"),
            },
            other => return fault(path, &format!("expected a string, found {}", other.kind())),
        }
    }
    for (name, choices) in [(WAIT, r#", or "condition=TYPE""#), (FORCE_CONFLICTS, "")] {
        let is_valid = match field(at(content, "metadata.annotations"), name) {
            Value::Null | Value::Unknown => true,
            Value::String(text) => match text.strip_prefix(CONDITION) {
                Some(condition) => name == WAIT && !condition.is_empty(),
                None => text == "true" || text == "false",
            },
            _ => false,
        };
        if !is_valid {
            let path = form.path(["metadata", "annotations", name]);
            let message = format!(r#"expected the string "true" or "false"{choices}"#);
            return Err(Failure::at(path, message));
        }
    }
    Ok(())
}
