//! An object's state in the plugin's own form.

use pentaform_runtime::provider::{Failure, Object};
use pentaform_runtime::{Properties, Value};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// The content of [`Object::private`].
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Stored {
    /// The logical name, which is in every call.
    pub name: String,
    /// As the plugin's check left them: with its defaults, and any name that it has made up.
    pub inputs: Properties,
    /// The outputs, with those that the schema does not declare.
    pub state: Properties,
    /// The last change failed part of the way, so the next run updates it whatever the inputs.
    #[serde(
        default,
        rename = "unfinished",
        skip_serializing_if = "std::ops::Not::not"
    )]
    pub is_unfinished: bool,
}

impl Stored {
    /// With the object's id.
    pub fn of(object: &Object) -> Result<(&str, Stored), Failure> {
        let stored = Stored::deserialize(&object.private).ok();
        object.id.as_deref().zip(stored).ok_or_else(|| {
            Failure::new(
                "the stored state is not that of a Pulumi plugin; remove it from state and import it",
            )
        })
    }

    /// As yet without outputs.
    pub fn to_object(&self, id: String) -> Object {
        let mut private = json!(self);
        if self
            .inputs
            .values()
            .chain(self.state.values())
            .any(Value::has_secret)
        {
            private[Object::SECRET] = true.into();
        }
        Object {
            id: Some(id),
            outputs: Properties::new(),
            private,
        }
    }
}
