//! What state keeps of a resource's stack. The serialised form is part of the state format.

use std::collections::BTreeMap;

use pentaform_runtime::provider::{Failure, Object};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stored {
    pub stack_id: String,
    /// The stack stays where it was made, whatever the provider's region becomes.
    pub region: String,
    pub health: Health,
    /// The inputs in the stack's template, where it has been read since we last wrote it. One with
    /// a secret in it is `None`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub template: Option<BTreeMap<String, Option<Json>>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Health {
    /// The resource is as the template says.
    Sound,
    /// An update has not gone through, and has to be made again.
    Unsettled,
    /// It was never wholly made, or is partly deleted.
    Lost,
}

impl Health {
    pub fn of(status: &str) -> Health {
        match status {
            "CREATE_COMPLETE" | "UPDATE_COMPLETE" | "ROLLBACK_COMPLETE" => Health::Sound,
            // A check for drift changes nothing.
            _ if status.starts_with("CHECK_") => Health::Sound,
            _ if status.starts_with("CREATE_") || status.starts_with("DELETE_") => Health::Lost,
            _ => Health::Unsettled,
        }
    }
}

impl Stored {
    pub fn of(object: &Object) -> Result<Stored, Failure> {
        Stored::deserialize(&object.private)
            .map_err(|error| Failure::new(format!("its state does not name a ROS stack: {error}")))
    }

    /// `object`, with an update due.
    pub fn unsettled(&self, object: &Object) -> Object {
        let stored = Stored {
            health: Health::Unsettled,
            ..self.clone()
        };
        stored.kept_in(object.clone())
    }

    /// `object` with this as its private data.
    pub fn kept_in(&self, object: Object) -> Object {
        Object {
            private: json!(self),
            ..object
        }
    }
}
