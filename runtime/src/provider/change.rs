//! What is asked for a resource, and what its provider plans to do about it.

use std::any::Any;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use pentaform_schema::ResourceId;
use serde::{Deserialize, Serialize};

use super::Object;
use crate::{Path, Properties, Value};

/// A resource as the program wants it, and as it was left.
#[derive(Debug, Clone)]
pub struct Request {
    pub resource: ResourceId,
    /// The logical name.
    pub name: String,
    pub inputs: Properties,
    pub prior: Option<Arc<Object>>,
    /// The inputs that `prior` was made from; empty without it.
    pub prior_inputs: Properties,
    /// Where `inputs` holds prior values because of `ignoreChanges`. These have no wildcard.
    pub ignored: Vec<Path>,
    pub timeouts: Timeouts,
}

impl Request {
    /// The inputs that are unknown or differ from `prior_inputs`, if only in their secret marks.
    pub fn changed_inputs(&self) -> Vec<String> {
        let names: BTreeSet<&String> = self.inputs.keys().chain(self.prior_inputs.keys()).collect();
        let differs = |name: &&String| self.inputs.get(*name) != self.prior_inputs.get(*name);
        names.into_iter().filter(differs).cloned().collect()
    }

    /// The change for these `changed` inputs, of which some may force a replacement.
    pub fn change(&self, changed: Vec<String>, forces: impl Fn(&str) -> bool) -> Change {
        let forced_by: Vec<String> = changed.iter().filter(|it| forces(it)).cloned().collect();
        match self.prior {
            None => Change::Create,
            Some(_) if changed.is_empty() => Change::None,
            Some(_) if forced_by.is_empty() => Change::Update { changed },
            Some(_) => Change::Replace { changed, forced_by },
        }
    }
}

/// Stands for one object from before its creation. It is in state before the provider sees it.
#[derive(Debug, Clone)]
pub struct Ticket {
    /// 16 random hexadecimal digits.
    pub text: String,
    /// An earlier run was interrupted while it held this ticket.
    pub is_resumed: bool,
}

impl Ticket {
    pub fn fresh() -> Ticket {
        Ticket {
            text: format!("{:016x}", RandomState::new().hash_one(())),
            is_resumed: false,
        }
    }
}

/// How many seconds each operation may take, where the program has said.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timeouts {
    pub create: Option<f64>,
    pub update: Option<f64>,
    pub delete: Option<f64>,
}

pub struct Planned {
    pub change: Change,
    /// The id and outputs afterwards, unknown where they cannot be told yet. For a replacement
    /// they are the new object's. With [`Change::None`] the engine uses the prior object's.
    pub id: Value,
    pub outputs: Properties,
    /// The provider wants a replacement made before the old object is deleted.
    pub creates_first: bool,
    /// Handed back to [`super::Provider::apply`].
    pub private: Box<dyn Any + Send + Sync>,
}

impl Planned {
    pub fn new(change: Change, id: Value, outputs: Properties) -> Planned {
        Planned {
            change,
            id,
            outputs,
            creates_first: false,
            private: Box::new(()),
        }
    }
}

/// The lists name top-level properties.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Change {
    None,
    Create,
    Update {
        changed: Vec<String>,
    },
    Replace {
        changed: Vec<String>,
        /// Those of `changed` that cannot be changed in place.
        forced_by: Vec<String>,
    },
}
