//! What the engine asks of a provider.
//!
//! Calls block, and many run at once on different threads. Values use schema names, have been
//! checked against the schema and have their defaults. They may carry secret marks: a provider
//! looks under them, and need not put them back, since the engine marks outputs itself. Lifecycle
//! rules (ordering, protection, tainting, moves) are the engine's, never a provider's.

mod change;
mod failure;
mod object;

use std::sync::Arc;

pub use change::{Change, Planned, Request, Ticket, Timeouts};
pub use failure::{Failure, Outcome, Problem};
pub use object::{Object, Occupant};
use pentaform_schema::{FunctionId, ResourceId};

use crate::{Properties, Value};

/// Where a provider sends its warnings. Secrets in them are masked.
pub type Log = Arc<dyn Fn(String) + Send + Sync>;

/// What holds for all of a package's resources, under any configuration.
#[derive(Debug, Clone, Copy, Default)]
pub struct Nature {
    /// The settings that say where objects are. One that a program gives may not turn out absent,
    /// as the provider would then fall back to some other place.
    pub locating_settings: &'static [&'static str],
    /// A key means another object to each declared provider, as a name does in each cluster.
    pub keys_are_per_provider: bool,
    /// An object can pass from one resource type to another that gives it the same key.
    pub keys_span_types: bool,
    /// An object leaves something behind if it only goes with its container, so it is deleted in
    /// spite of `deletedWith`.
    pub always_deletes: bool,
}

/// Starts providers for one package, and answers what needs no running one. The engine asks all but
/// `start` on its own thread.
pub trait ProviderFactory: Send + Sync {
    /// Starts one instance with a wholly known configuration. Dropping it ends it.
    fn start(&self, config: &Properties, log: Log) -> Result<Arc<dyn Provider>, Failure>;

    fn nature(&self) -> Nature {
        Nature::default()
    }

    /// The physical key of the object that these inputs describe, such as a file's absolute path,
    /// where the provider has such keys and this one is known. Equal keys mean the same object.
    fn key(&self, _resource: ResourceId, _inputs: &Properties) -> Option<String> {
        None
    }

    /// Marks the inputs that are secret for a reason that the schema cannot give.
    fn mark_secret_inputs(&self, _resource: ResourceId, _inputs: &mut Properties) {}

    /// Gives each asset and archive in an input the `hash` of what it holds now, if the provider
    /// reads them. With `is_pending` the run may yet write their files, so those hashes are unknown.
    fn hash_assets(&self, _input: &mut Value, _is_pending: bool) -> Result<(), String> {
        Ok(())
    }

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
}

/// The first six methods make a whole provider. The others follow in the order of a run.
pub trait Provider: Send + Sync {
    /// Says what applying `request` would do, and changes nothing. Inputs may be unknown.
    fn plan(&self, request: &Request) -> Result<Planned, Failure>;

    /// Creates the object (`request.prior` is `None`, also for the new half of a replacement) or
    /// updates it. Inputs are known, and are the ones that `planned` was made from.
    fn apply(&self, request: &Request, planned: &Planned) -> Result<Object, Failure>;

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

    /// Calls a function with known arguments. A method's receiver is the argument `__self__`.
    fn invoke(&self, function: FunctionId, arguments: &Properties) -> Result<Value, Failure>;

    /// Takes over an object from another tool's state. It has that state in the provider's own form
    /// as `private`, or else only an id and the outputs that were last seen.
    fn adopt(&self, resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        match &object.id {
            Some(id) if object.private.is_null() => self.find(resource, id, &Properties::new()),
            _ => self.read(resource, object),
        }
    }

    /// The object that is already where a create would put one. The engine then refuses the create.
    fn occupant(&self, _request: &Request) -> Result<Option<Occupant>, Failure> {
        Ok(None)
    }

    /// What is known of a function's result while it cannot be called yet. Arguments may be unknown.
    fn foresee(&self, _function: FunctionId, _arguments: &Properties) -> Result<Value, Failure> {
        Ok(Value::Unknown)
    }

    /// With [`Change::None`]: the prior object in today's form, if it is stored in an older one.
    fn upgraded(&self, _request: &Request, _planned: &Planned) -> Option<Object> {
        None
    }

    /// Fails if `planned` goes back on the `earlier` plan, which the user approved while some
    /// inputs were unknown.
    fn confirm(
        &self,
        _request: &Request,
        _planned: &Planned,
        _earlier: &Planned,
    ) -> Result<(), Failure> {
        Ok(())
    }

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

    /// Asks the running calls to end soon. The engine calls it once, at the first interrupt, and
    /// still waits for them and records their outcomes. It should also hold for a call that was
    /// just about to begin.
    fn cancel(&self) {}
}
