//! What state keeps of an object besides its outputs.

use pentaform_runtime::provider::{Failure, Object};
use pentaform_runtime::{Properties, Value};
use serde::{Deserialize, Serialize};

use crate::address::Address;
use crate::document::{is_terminating, text};
use crate::form::{Form, MANIFEST};
use crate::home::Home;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stored {
    /// With the namespace that it is in, if its kind has one.
    pub address: Address,
    pub uid: String,
    pub cluster: Home,
    /// The form of its inputs and outputs, which may not be that of the resource that has it now.
    pub is_manifest: bool,
    /// The last wait for it was cut short.
    pub is_unready: bool,
    pub is_terminating: bool,
}

impl Stored {
    pub fn of(object: &Object) -> Result<Stored, Failure> {
        Stored::deserialize(&object.private).map_err(|error| {
            Failure::new(format!("its state is not a Kubernetes object's: {error}"))
        })
    }

    /// Whether this is the same object, and not a later one of its name.
    pub fn is(&self, live: &Value) -> bool {
        text(live, "metadata.uid").unwrap_or_default() == self.uid
    }

    /// The document in its stored inputs or outputs.
    pub fn document(&self, properties: &Properties) -> Value {
        match self.is_manifest {
            true => properties.get(MANIFEST).cloned().unwrap_or_default(),
            false => Value::Object(properties.clone()),
        }
    }
}

/// A live object as state keeps it. What is secret in `marks` is secret in it.
pub fn object(form: Form, cluster: Home, live: &Value, marks: &Value, is_unready: bool) -> Object {
    let stored = Stored {
        address: Address::of(live),
        uid: text(live, "metadata.uid").unwrap_or_default().to_owned(),
        cluster,
        is_manifest: form.is_manifest(),
        is_unready,
        is_terminating: is_terminating(live),
    };
    Object {
        id: Some(form.id(&stored.address)),
        outputs: form.outputs(live, marks),
        private: serde_json::json!(stored),
    }
}
