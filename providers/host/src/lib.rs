//! The built-in provider of files, directories, commands and passwords. See `docs/host.md`.

mod command;
mod directory;
mod file;
mod password;
mod paths;
mod value;

use std::path::PathBuf;
use std::sync::Arc;

use pentaform_runtime::provider::{
    Change, Failure, Log, Object, Planned, Provider, ProviderFactory, Request,
};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::{FunctionId, Model, ResourceId};

use crate::paths::Project;

/// The package's schema, as JSON.
pub const SCHEMA: &str = include_str!("../../../schema/packages/host.json");

#[derive(Clone)]
pub struct Host {
    model: Arc<Model>,
    project: Project,
    log: Log,
}

impl Host {
    /// `model` holds [`SCHEMA`]. Relative paths start at `project_dir`, which is absolute.
    pub fn new(model: Arc<Model>, project_dir: PathBuf) -> Host {
        Host {
            model,
            project: Project(project_dir),
            log: Arc::new(drop),
        }
    }

    fn kind(&self, resource: ResourceId) -> Result<&'static dyn Kind, Failure> {
        match self.model[resource].header.name.as_str() {
            "Command" => Ok(&command::Command),
            "Directory" => Ok(&directory::Directory),
            "File" => Ok(&file::File),
            "Password" => Ok(&password::Password),
            "Value" => Ok(&value::KeptValue),
            other => Err(Failure::new(format!("host has no resource `{other}`"))),
        }
    }
}

/// One type of resource. The defaults suit one that exists only in state.
trait Kind {
    fn plan(&self, host: &Host, request: &Request) -> Result<Planned, Failure>;

    fn apply(&self, host: &Host, request: &Request) -> Result<Object, Failure>;

    fn key(&self, _host: &Host, _inputs: &Properties) -> Option<String> {
        None
    }

    fn delete(&self, _host: &Host, _object: &Object, _timeout: Option<f64>) -> Result<(), Failure> {
        Ok(())
    }

    fn read(&self, _host: &Host, object: &Object) -> Result<Option<Object>, Failure> {
        Ok(Some(object.clone()))
    }

    fn find(&self, _host: &Host, _id: &str) -> Result<Option<Object>, Failure> {
        Err(Failure::new(
            "it exists only in a stack's state, so it cannot be found by id; declare a new one",
        ))
    }
}

impl ProviderFactory for Host {
    fn start(&self, _config: &Properties, log: Log) -> Result<Arc<dyn Provider>, Failure> {
        Ok(Arc::new(Host {
            log,
            ..self.clone()
        }))
    }

    fn key(&self, resource: ResourceId, inputs: &Properties) -> Option<String> {
        self.kind(resource).ok()?.key(self, inputs)
    }
}

impl Provider for Host {
    fn plan(&self, request: &Request) -> Result<Planned, Failure> {
        self.kind(request.resource)?.plan(self, request)
    }

    fn apply(&self, request: &Request, _planned: &Planned) -> Result<Object, Failure> {
        self.kind(request.resource)?.apply(self, request)
    }

    fn delete(
        &self,
        resource: ResourceId,
        object: &Object,
        timeout: Option<f64>,
    ) -> Result<(), Failure> {
        self.kind(resource)?.delete(self, object, timeout)
    }

    fn read(&self, resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        self.kind(resource)?.read(self, object)
    }

    fn find(
        &self,
        resource: ResourceId,
        id: &str,
        _hints: &Properties,
    ) -> Result<Option<Object>, Failure> {
        self.kind(resource)?.find(self, id)
    }

    fn invoke(&self, function: FunctionId, arguments: &Properties) -> Result<Value, Failure> {
        match self.model[function].header.name.as_str() {
            "readFile" => file::read_file(self, arguments),
            other => Err(Failure::new(format!("host has no function `{other}`"))),
        }
    }
}

/// A known string among `properties`.
fn text<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    properties.get(name)?.as_str()
}

/// The inputs whose values changed. Becoming secret is no reason to run or make anything again.
fn changed_values(request: &Request) -> Vec<String> {
    let mut changed = request.changed_inputs();
    let value = |inputs: &Properties, name: &str| inputs.get(name).map(Value::revealed);
    changed.retain(|name| value(&request.inputs, name) != value(&request.prior_inputs, name));
    changed
}

/// The inputs, which are outputs too, with the `others`.
fn outputs<const N: usize>(inputs: &Properties, others: [(&str, Value); N]) -> Properties {
    let mut outputs = inputs.clone();
    outputs.extend(others.map(|(name, value)| (name.to_owned(), value)));
    outputs
}

/// A plan in which the id is the prior one, unless the object is new.
fn planned(request: &Request, change: Change, outputs: Properties) -> Planned {
    let id = match (&change, &request.prior) {
        (Change::None | Change::Update { .. }, Some(prior)) => prior.id.clone(),
        _ => None,
    };
    Planned::new(change, id.map_or(Value::Unknown, Value::from), outputs)
}

fn object(id: String, outputs: Properties) -> Object {
    Object {
        id: Some(id),
        outputs,
        ..Object::default()
    }
}

/// The prior id, or a random one for an object that has no natural id.
fn kept_id(request: &Request) -> Result<String, Failure> {
    match request.prior.as_ref().and_then(|prior| prior.id.clone()) {
        Some(id) => Ok(id),
        None => Ok(format!("{:016x}", getrandom::u64().map_err(Failure::new)?)),
    }
}
