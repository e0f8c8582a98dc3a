//! The engine's provider, made of calls to a plugin.

mod adopt;
mod apply;
mod blocks;
mod contract;
mod data;
mod drift;
mod import;
mod loose;
mod pairing;
mod plan;
mod proposed;
mod state;
mod subject;
#[cfg(test)]
mod tests;
mod timeouts;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use pentaform_runtime::provider::{
    Failure, Log, Object, Planned, Provider, ProviderFactory, Request,
};
use pentaform_runtime::{Properties, Value, lock};
use pentaform_schema::{FunctionId, Model, Owner, PackageId, ResourceId};

use crate::cty::Cty;
use crate::edge::Edge;
use crate::plugin::{Plugin, Schemas, TypeSchema, proto};
use crate::{Binary, Cache};
use apply::Transition;
pub(crate) use blocks::with_empty_blocks;
pub(crate) use state::foreign_object;
use subject::Subject;

/// The Terraform that we behave like. Providers turn features on by it.
const TERRAFORM_VERSION: &str = "1.13.0";

/// Starts one plugin process for each provider configuration.
pub struct Factory {
    pub cache: Cache,
    pub binary: Binary,
    /// Holds the package that was imported from `binary`.
    pub model: Arc<Model>,
    pub package: PackageId,
    /// Where the plugin runs, and so what its relative paths start from.
    pub directory: PathBuf,
}

struct Driver {
    plugin: Plugin,
    schemas: Schemas,
    model: Arc<Model>,
    /// The resource types that have been decoded.
    resources: Mutex<HashMap<ResourceId, Arc<TypeSchema>>>,
    log: Log,
    /// A resource can be validated and planned several times, but warns once.
    warned: Mutex<HashSet<String>>,
    is_cancelled: AtomicBool,
}

impl ProviderFactory for Factory {
    fn start(&self, config: &Properties, log: Log) -> Result<Arc<dyn Provider>, Failure> {
        let driver = Driver {
            schemas: self.cache.schemas(&self.binary)?,
            plugin: Plugin::start(&self.binary, &self.directory)?,
            model: self.model.clone(),
            resources: Mutex::default(),
            log,
            warned: Mutex::default(),
            is_cancelled: AtomicBool::new(false),
        };
        // Some providers set themselves up in this call.
        if !driver.schemas.reply.capabilities.schema_call_is_optional {
            driver.plugin.call(proto::GetSchema {})?;
        }
        driver.configure(self.package, config)?;
        Ok(Arc::new(driver))
    }
}

impl Driver {
    fn configure(&self, package: PackageId, config: &Properties) -> Result<(), Failure> {
        let package = &self.model[package];
        let subject = Subject {
            driver: self,
            schema: Arc::new(self.schemas.config()?),
            inputs: Owner::Inputs(package.provider),
            outputs: Owner::Inputs(package.provider),
            label: package.name.clone(),
        };
        let config = subject.encode(&subject.config(config)?);
        let verdict = self.plugin.call(proto::ValidateProvider {
            config: config.clone(),
        })?;
        subject.report(&verdict.diagnostics)?;
        let verdict = self.plugin.call(proto::Configure {
            terraform_version: TERRAFORM_VERSION.to_owned(),
            config,
            capabilities: proto::CAPABILITIES,
        })?;
        subject.report(&verdict.diagnostics)
    }

    /// `name` tells warnings about this resource from those about others of its type.
    fn resource(&self, id: ResourceId, name: Option<&str>) -> Result<Subject<'_>, Failure> {
        let header = &self.model[id].header;
        let mut decoded = lock(&self.resources);
        let schema = match decoded.get(&id) {
            Some(schema) => schema.clone(),
            None => {
                let schema = Arc::new(self.schemas.resource(header.wire_name())?);
                decoded.entry(id).or_insert(schema).clone()
            }
        };
        Ok(Subject {
            driver: self,
            schema,
            inputs: Owner::Inputs(id),
            outputs: Owner::Outputs(id),
            label: match name {
                Some(name) => format!("{} {name:?}", header.name),
                None => header.name.clone(),
            },
        })
    }

    /// A function's result, from what `ask` gets of its data source.
    fn data(
        &self,
        function: FunctionId,
        ask: impl FnOnce(&Subject) -> Result<Cty, Failure>,
    ) -> Result<Value, Failure> {
        let header = &self.model[function].header;
        let result = ask(&Subject {
            driver: self,
            schema: Arc::new(self.schemas.data_source(header.wire_name())?),
            inputs: Owner::Arguments(function),
            outputs: Owner::Arguments(function),
            label: header.name.clone(),
        })?;
        let ty = self.model[function].result.as_ref();
        Ok(ty.map_or(Value::Null, |ty| self.edge().for_program(&result, ty)))
    }

    /// `now`, with what has only been blurred since `before` as it was.
    fn without_noise(&self, resource: ResourceId, before: &Object, now: Object) -> Object {
        let owner = Owner::Outputs(resource);
        let outputs = drift::without_noise(&self.model, owner, &before.outputs, &now.outputs);
        Object { outputs, ..now }
    }

    fn edge(&self) -> Edge<'_> {
        Edge(&self.model)
    }

    /// What modules tell a provider about themselves. There are no modules here.
    fn meta(&self) -> Option<proto::DynamicValue> {
        let declared = self.schemas.reply.provider_meta.as_ref();
        declared.map(|_| Cty::Null.encode())
    }
}

impl Provider for Driver {
    fn plan(&self, request: &Request) -> Result<Planned, Failure> {
        let subject = self.resource(request.resource, Some(&request.name))?;
        subject.plan(request)
    }

    fn apply(&self, request: &Request, planned: &Planned) -> Result<Object, Failure> {
        let subject = self.resource(request.resource, Some(&request.name))?;
        subject.apply(transition(planned)?)
    }

    fn upgraded(&self, request: &Request, planned: &Planned) -> Option<Object> {
        let subject = self.resource(request.resource, None).ok()?;
        let now = subject.store(&transition(planned).ok()?.prior);
        let before = request.prior.as_ref()?;
        (now.private != before.private).then(|| self.without_noise(request.resource, before, now))
    }

    fn confirm(&self, request: &Request, now: &Planned, earlier: &Planned) -> Result<(), Failure> {
        let subject = self.resource(request.resource, Some(&request.name))?;
        subject.confirm(transition(now)?, transition(earlier)?)
    }

    /// The timeout is already in the state, where the last plan put it.
    fn delete(
        &self,
        resource: ResourceId,
        object: &Object,
        _timeout: Option<f64>,
    ) -> Result<(), Failure> {
        let subject = self.resource(resource, object.id.as_deref())?;
        subject.delete(subject.load(object)?)
    }

    fn read(&self, resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        let subject = self.resource(resource, object.id.as_deref())?;
        let now = subject.read(subject.load(object)?)?;
        Ok(now.map(|now| self.without_noise(resource, object, now)))
    }

    fn find(
        &self,
        resource: ResourceId,
        id: &str,
        _hints: &Properties,
    ) -> Result<Option<Object>, Failure> {
        self.resource(resource, Some(id))?.import(id)
    }

    fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::SeqCst);
        // If the plugin has died, the calls that were running say so.
        if let Ok(reply) = self.plugin.call(proto::Stop {})
            && !reply.error.is_empty()
        {
            (self.log)(format!("the provider cannot stop: {}", reply.error));
        }
    }

    fn adopt(&self, resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        self.resource(resource, object.id.as_deref())?.adopt(object)
    }

    fn invoke(&self, function: FunctionId, arguments: &Properties) -> Result<Value, Failure> {
        self.data(function, |subject| subject.read_data(arguments))
    }

    fn foresee(&self, function: FunctionId, arguments: &Properties) -> Result<Value, Failure> {
        self.data(function, |subject| subject.foresee_data(arguments))
    }
}

fn transition(planned: &Planned) -> Result<&Transition, Failure> {
    let foreign = || Failure::new("this plan was not made by a Terraform provider");
    planned.private.downcast_ref().ok_or_else(foreign)
}
