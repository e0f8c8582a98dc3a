//! What the engine asks of a provider.
//!
//! Calls block, and many run at once on different threads. Values use schema names, have been
//! checked against the schema and have their defaults. They may carry secret marks: a provider
//! looks under them, and need not put them back, since the engine marks outputs itself. Lifecycle
//! rules (ordering, protection, tainting, moves) are the engine's, never a provider's.

use std::any::Any;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use pentaform_schema::ResourceId;
use serde::{Deserialize, Serialize};

use crate::{Path, Properties, Value};

/// Starts providers for one package.
pub trait ProviderFactory: Send + Sync {
    /// Starts one instance with a wholly known configuration. Dropping it ends it.
    fn start(&self, config: &Properties, log: Log) -> Result<Arc<dyn Provider>, Failure>;

    /// The settings that say where objects are. One that a program gives may not turn out absent,
    /// as the provider would then fall back to some other place.
    fn locating_settings(&self) -> &'static [&'static str] {
        &[]
    }

    /// The physical key of the object that these inputs describe, such as a file's absolute path,
    /// where the provider has such keys and this one is known. Equal keys mean the same object.
    fn key(&self, _resource: ResourceId, _inputs: &Properties) -> Option<String> {
        None
    }

    /// Whether a key means another object to each declared provider, as a name does in each cluster.
    fn keys_are_per_provider(&self) -> bool {
        false
    }

    /// Whether an object can pass from one resource type to another that gives it the same key.
    fn keys_span_types(&self) -> bool {
        false
    }

    /// Marks the inputs that are secret for a reason that the schema cannot give.
    fn mark_secret_inputs(&self, _resource: ResourceId, _inputs: &mut Properties) {}

    /// `Some` if its providers keep the promise of [`Provider::create`], so that an interrupted
    /// create can be made again without asking the user. It has the settings that say where a
    /// ticket is looked for: under others the promise does not hold.
    fn ticket_scope(&self, _config: &Properties) -> Option<Properties> {
        None
    }

    /// What state keeps in place of `object` while it is updated, and so after a crash. It is for
    /// a provider that cannot tell by reading how far an update got.
    fn while_updating(&self, _object: &Object) -> Option<Object> {
        None
    }

    /// Whether an object leaves something behind if it only goes with its container, so that it is
    /// deleted in spite of `deletedWith`.
    fn always_deletes(&self) -> bool {
        false
    }

    /// Gives each asset and archive in an input the `hash` of what it holds now, if the provider
    /// reads them. With `is_pending` the run may yet write their files, so those hashes are unknown.
    fn hash_assets(&self, _input: &mut Value, _is_pending: bool) -> Result<(), String> {
        Ok(())
    }
}

/// Where a provider sends its warnings. Secrets in them are masked.
pub type Log = Arc<dyn Fn(String) + Send + Sync>;

pub trait Provider: Send + Sync {
    /// Says what applying `request` would do, and changes nothing. Inputs may be unknown.
    fn plan(&self, request: &Request) -> Result<Planned, Failure>;

    /// Whether the provider wants this replacement made before the old object is deleted.
    fn creates_first(&self, _planned: &Planned) -> bool {
        false
    }

    /// Creates the object (`request.prior` is `None`, also for the new half of a replacement) or
    /// updates it. Inputs are known, and are the ones that `planned` was made from.
    fn apply(&self, request: &Request, planned: &Planned) -> Result<Object, Failure>;

    /// What the engine calls to create an object. A provider that honours tickets makes at most one
    /// for a ticket, whichever runs ask, and brings the one that it finds to these inputs.
    fn create(
        &self,
        request: &Request,
        planned: &Planned,
        _ticket: &Ticket,
    ) -> Result<Object, Failure> {
        self.apply(request, planned)
    }

    /// With [`Change::None`]: the prior object in today's form, if it is stored in an older one.
    fn upgraded(&self, _request: &Request, _planned: &Planned) -> Option<Object> {
        None
    }

    /// Fails if `planned` goes back on the `earlier` plan, which the user approved while some
    /// inputs were unknown.
    fn confirm(&self, _: &Request, _planned: &Planned, _earlier: &Planned) -> Result<(), Failure> {
        Ok(())
    }

    /// Succeeds if the object is already gone. `timeout` is in seconds.
    fn delete(
        &self,
        resource: ResourceId,
        object: &Object,
        timeout: Option<f64>,
    ) -> Result<(), Failure>;

    /// The object as it is now. `None` only when it is certainly gone.
    fn read(&self, resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure>;

    /// Finds an existing object by id. `hints` are the state inputs that the program gave.
    fn find(
        &self,
        resource: ResourceId,
        id: &str,
        hints: &Properties,
    ) -> Result<Option<Object>, Failure>;

    /// The object that is already where a create would put one. The engine then refuses the create.
    fn occupant(&self, _request: &Request) -> Result<Option<Occupant>, Failure> {
        Ok(None)
    }

    /// Takes over an object from another tool's state. It has that state in the provider's own form
    /// as `private`, or else only an id and the outputs that were last seen.
    fn adopt(&self, resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        match &object.id {
            Some(id) if object.private.is_null() => self.find(resource, id, &Properties::new()),
            _ => self.read(resource, object),
        }
    }

    /// Calls a function with known arguments. A method's receiver is the argument `__self__`.
    fn invoke(
        &self,
        function: pentaform_schema::FunctionId,
        arguments: &Properties,
    ) -> Result<Value, Failure>;

    /// What is known of a function's result while it cannot be called yet. Arguments may be unknown.
    fn foresee(&self, _: pentaform_schema::FunctionId, _: &Properties) -> Result<Value, Failure> {
        Ok(Value::Unknown)
    }

    /// Asks the running calls to end soon. The engine calls it once, at the first interrupt, and
    /// still waits for them and records their outcomes. It should also hold for a call that was
    /// just about to begin.
    fn cancel(&self) {}
}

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

pub struct Planned {
    pub change: Change,
    /// The id and outputs afterwards, unknown where they cannot be told yet. For a replacement
    /// they are the new object's. With [`Change::None`] the engine uses the prior object's.
    pub id: Value,
    pub outputs: Properties,
    /// Handed back to [`Provider::apply`].
    pub private: Box<dyn Any + Send + Sync>,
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

/// Why a call failed, and what it left behind.
#[derive(Debug, Default)]
pub struct Failure {
    pub problems: Vec<Problem>,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    /// The input at fault, by schema names; empty for none. The engine spells it for the user.
    pub path: Path,
    pub message: String,
}

#[derive(Debug, Default)]
pub enum Outcome {
    /// The object is as it was before the call.
    #[default]
    Unchanged,
    /// The call got part of the way, and left this.
    Partial(Box<Object>),
    /// The object was given its inputs, and was not seen to become ready with them. It is not
    /// tainted: the next run reads it and plans it again.
    Unready(Box<Object>),
    /// Nobody knows, as when a plugin dies during the call.
    Unknown,
}

impl Failure {
    pub fn new(message: impl ToString) -> Failure {
        Failure::at(Path::default(), message)
    }

    pub fn at(path: Path, message: impl ToString) -> Failure {
        let message = message.to_string();
        Failure {
            problems: vec![Problem { path, message }],
            outcome: Outcome::Unchanged,
        }
    }

    pub fn with_outcome(self, outcome: Outcome) -> Failure {
        Failure { outcome, ..self }
    }
}
