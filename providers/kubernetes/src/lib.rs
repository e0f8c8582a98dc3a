//! The built-in provider of Kubernetes objects, by server-side apply. See `docs/kubernetes.md`.
//!
//! A *document* here is an object as a [`Value`], whichever resource type declares it.

mod address;
mod api;
mod apply;
mod connect;
mod desired;
mod document;
mod error;
mod form;
mod home;
mod immutable;
mod plan;
mod readiness;
mod secrets;
mod stored;
mod waiting;

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pentaform_runtime::provider::{
    Failure, Log, Nature, Object, Occupant, Planned, Provider, ProviderFactory, Request,
};
use pentaform_runtime::{Properties, Value, lock};
use pentaform_schema::{FunctionId, Model, ResourceId};

use crate::address::Address;
use crate::api::Api;
use crate::desired::Desired;
use crate::form::Form;
use crate::stored::Stored;
use crate::waiting::Waiter;

/// The package's schema, as JSON.
pub const SCHEMA: &str = include_str!("../../../schema/packages/kubernetes.json");

pub struct Kubernetes {
    model: Arc<Model>,
    project_dir: PathBuf,
}

impl Kubernetes {
    /// `model` holds [`SCHEMA`] and the packages of custom resources that it serves.
    pub fn new(model: Arc<Model>, project_dir: PathBuf) -> Kubernetes {
        Kubernetes { model, project_dir }
    }
}

impl ProviderFactory for Kubernetes {
    fn start(&self, config: &Properties, log: Log) -> Result<Arc<dyn Provider>, Failure> {
        let is_on = |name: &str| config.get(name).map(Value::peeled) == Some(&Value::Bool(true));
        Ok(Arc::new(Cluster {
            model: self.model.clone(),
            api: connect::connect(config, &self.project_dir)?,
            waits: is_on("wait"),
            forces_conflicts: is_on("forceConflicts"),
            redefined: Mutex::default(),
            made: Mutex::default(),
            waiter: Waiter::new(log.clone()),
            log,
        }))
    }

    fn nature(&self) -> Nature {
        Nature {
            locating_settings: &["context", "endpoint", "kubeconfig", "kubeconfigPath"],
            keys_are_per_provider: true,
            keys_span_types: true,
            ..Nature::default()
        }
    }

    /// It has no version, as every version of a kind shows the same objects.
    fn key(&self, resource: ResourceId, inputs: &Properties) -> Option<String> {
        let form = Form::of(&self.model, resource).ok()?;
        Some(Desired::new(form, inputs).ok()?.address?.key())
    }

    fn mark_secret_inputs(&self, resource: ResourceId, inputs: &mut Properties) {
        if let Ok(Form::Manifest) = Form::of(&self.model, resource) {
            inputs.values_mut().for_each(secrets::mark_data);
        }
    }
}

/// The provider for one configuration.
struct Cluster {
    model: Arc<Model>,
    api: Api,
    waits: bool,
    forces_conflicts: bool,
    /// The group and kind of each definition that this run makes or changes.
    redefined: Mutex<HashSet<(String, String)>>,
    /// The keys of the objects that this run has made, with their namespaces filled in.
    made: Mutex<HashSet<String>>,
    waiter: Waiter,
    log: Log,
}

impl Provider for Cluster {
    fn plan(&self, request: &Request) -> Result<Planned, Failure> {
        let desired = self.desired(request)?;
        self.plan_change(request, &desired)
            .map_err(|failure| secrets::masked(failure, &desired.content))
    }

    fn apply(&self, request: &Request, _planned: &Planned) -> Result<Object, Failure> {
        let desired = self.desired(request)?;
        self.apply_and_wait(request, &desired)
            .map_err(|failure| secrets::masked(failure, &desired.content))
    }

    fn delete(&self, _: ResourceId, object: &Object, timeout: Option<f64>) -> Result<(), Failure> {
        self.delete_and_wait(&Stored::of(object)?, timeout)
    }

    fn read(&self, resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        let form = Form::of(&self.model, resource)?;
        let stored = Stored::of(object)?;
        let marks = stored.document(&object.outputs);
        let live = self.locate(&stored)?;
        Ok(live.map(|(_, live)| {
            let mut home = self.api.home();
            home.uid = home.uid.or(stored.cluster.uid);
            stored::object(form, home, &live, &marks, stored.is_unready)
        }))
    }

    fn find(
        &self,
        resource: ResourceId,
        id: &str,
        _: &Properties,
    ) -> Result<Option<Object>, Failure> {
        let form = Form::of(&self.model, resource)?;
        let address = form.parse_id(id)?;
        let place = self.api.place(&address)?;
        let place = place.ok_or_else(|| Failure::new(address.is_not_served()))?;
        let live = self.api.get(&place)?;
        Ok(live.map(|live| stored::object(form, self.api.home(), &live, &Value::Null, false)))
    }

    fn occupant(&self, request: &Request) -> Result<Option<Occupant>, Failure> {
        let desired = self.desired(request)?;
        let Some(address) = &desired.address else {
            return Ok(None);
        };
        let Some(place) = self.api.place(address)? else {
            return Ok(None);
        };
        let live = self.api.get(&place)?;
        let staying = live.filter(|live| !document::is_terminating(live));
        Ok(staying.map(|live| Occupant {
            is_our_make: api::has_our_fields(&live),
            object: stored::object(desired.form, self.api.home(), &live, &desired.marked, true),
        }))
    }

    fn invoke(&self, _: FunctionId, _: &Properties) -> Result<Value, Failure> {
        Err(Failure::new("the Kubernetes provider has no functions"))
    }

    fn cancel(&self) {
        self.waiter.cancel();
    }
}

impl Cluster {
    fn desired(&self, request: &Request) -> Result<Desired<'_>, Failure> {
        Desired::new(Form::of(&self.model, request.resource)?, &request.inputs)
    }

    /// The stored object as it is now. One that has only taken its name is not it.
    fn locate(&self, stored: &Stored) -> Result<Option<(api::Place, Value)>, Failure> {
        if let Some(place) = self.api.place_in_any_version(&stored.address)?
            && let Some(live) = self.api.get(&place)?.filter(|live| stored.is(live))
        {
            return Ok(Some((place, live)));
        }
        self.require_home(stored).map(|()| None)
    }

    /// The stored object at its place, if it is still there. Another in its place is not ours to change.
    fn get_own(&self, place: &api::Place, stored: &Stored) -> Result<Option<Value>, Failure> {
        let live = self.api.get(place)?;
        if live.as_ref().is_some_and(|live| stored.is(live)) {
            return Ok(live);
        }
        self.require_home(stored)?;
        match live {
            Some(_) => Err(Failure::new(format!(
                "{} is not the object that state has, but another of its name; run `pentaform refresh`",
                place.address
            ))),
            None => Ok(None),
        }
    }

    /// An object that is not found is gone only if this is the cluster that it was in.
    fn require_home(&self, stored: &Stored) -> Result<(), Failure> {
        let (then, now) = (&stored.cluster, self.api.home());
        if then.is(&now) {
            return Ok(());
        }
        Err(Failure::new(format!(
            "{} is in the cluster at {then}, and the provider has another, at {now}. Give the provider \
             the first again, by its `context` or kubeconfig. If that cluster is gone, forget the \
             object with `pentaform state rm`",
            stored.address
        )))
    }

    fn is_redefined(&self, address: &Address) -> bool {
        lock(&self.redefined).contains(&(address.group().to_owned(), address.kind.clone()))
    }
}
