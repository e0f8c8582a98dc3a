//! What a provider knows of a real object.

use serde::{Deserialize, Serialize};

use crate::{Properties, Value};

/// A real object, as stored in state.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub struct Object {
    pub id: Option<String>,
    pub outputs: Properties,
    /// Whatever else the provider needs, in its own form. The engine only stores it.
    #[serde(default, skip_serializing_if = "serde_json::Value::is_null")]
    pub private: serde_json::Value,
}

impl Object {
    /// A key of `private`, set to `true` if it holds a secret that the inputs and outputs may not.
    pub const SECRET: &str = "secret";

    pub(crate) fn has_secret(&self) -> bool {
        self.outputs.values().any(Value::has_secret) || self.private[Object::SECRET] == true
    }
}

pub struct Occupant {
    /// A `uid` in its `private` tells it from earlier objects of its id.
    pub object: Object,
    /// Pentaform made it, so a create that was interrupted can carry on with it.
    pub is_our_make: bool,
}

impl Occupant {
    pub(crate) fn is(&self, stored: &Object) -> bool {
        match self.object.private["uid"].as_str() {
            None | Some("") => self.object.id == stored.id,
            Some(uid) => stored.private["uid"] == uid,
        }
    }
}
