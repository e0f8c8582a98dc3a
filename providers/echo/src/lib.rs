//! A provider for tests that serves any schema.
//!
//! An output repeats the input of the same name and type, and is absent when that is unset. Any
//! other output is unknown until the resource exists, and is then a [`sample`]. Nothing is kept
//! outside the stack's state.

mod log;
mod sample;

use std::sync::Arc;

use pentaform_runtime::provider::{
    Change, Failure, Log, Object, Planned, Provider, ProviderFactory, Request,
};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::{FunctionId, Model, Owner, Property, ResourceId, ResourceKind, Type};

pub use crate::sample::{sample, sample_property};

#[derive(Clone)]
pub struct Echo {
    model: Arc<Model>,
}

impl Echo {
    pub fn new(model: Arc<Model>) -> Echo {
        Echo { model }
    }

    /// The properties of `answer`: those that repeat one of `question`, and `other` for the rest.
    fn echo(
        &self,
        (question, given): (Owner, &Properties),
        answer: Owner,
        other: impl Fn(&Property) -> Option<Value>,
    ) -> Properties {
        let properties = self.model.properties(answer).iter().filter_map(|output| {
            let value = match self.model.property(question, &output.name) {
                Some(input) if input.ty == output.ty => given.get(&output.name).cloned(),
                _ => other(output),
            };
            Some((output.name.clone(), value?))
        });
        properties.collect()
    }

    fn outputs(&self, request: &Request, exists: bool) -> Properties {
        let inputs = (Owner::Inputs(request.resource), &request.inputs);
        self.echo(
            inputs,
            Owner::Outputs(request.resource),
            |output| match exists {
                true => sample_property(&self.model, output),
                false => Some(Value::Unknown),
            },
        )
    }

    fn id(&self, request: &Request) -> Option<String> {
        match &request.prior {
            Some(prior) => prior.id.clone(),
            None => (self.model[request.resource].kind == ResourceKind::Custom)
                .then(|| format!("{}-id", request.name)),
        }
    }
}

impl ProviderFactory for Echo {
    fn start(&self, _config: &Properties, _log: Log) -> Result<Arc<dyn Provider>, Failure> {
        Ok(Arc::new(self.clone()))
    }
}

impl Provider for Echo {
    fn plan(&self, request: &Request) -> Result<Planned, Failure> {
        let change = request.change(request.changed_inputs(), |name| {
            let input = self.model.property(Owner::Inputs(request.resource), name);
            input.is_some_and(|input| input.provider_replaces)
        });
        let exists = matches!(change, Change::None | Change::Update { .. });
        let id = match exists {
            true => self.id(request).map_or(Value::Null, Value::from),
            false => Value::Unknown,
        };
        Ok(Planned::new(change, id, self.outputs(request, exists)))
    }

    fn apply(&self, request: &Request, _planned: &Planned) -> Result<Object, Failure> {
        let token = &self.model[request.resource].header.token;
        log::record(token, Some(&request.name), &request.inputs)?;
        Ok(Object {
            id: self.id(request),
            outputs: self.outputs(request, true),
            ..Object::default()
        })
    }

    fn delete(
        &self,
        _resource: ResourceId,
        _object: &Object,
        _timeout: Option<f64>,
    ) -> Result<(), Failure> {
        Ok(())
    }

    fn read(&self, _resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        Ok(Some(object.clone()))
    }

    /// Every id exists, with the hints that fit and samples for its other required outputs.
    fn find(
        &self,
        resource: ResourceId,
        id: &str,
        hints: &Properties,
    ) -> Result<Option<Object>, Failure> {
        let mut outputs = match self.model[resource].state {
            Some(state) => self.echo(
                (Owner::Object(state), hints),
                Owner::Outputs(resource),
                |_| None,
            ),
            None => Properties::new(),
        };
        for output in self.model[resource].outputs.iter().filter(|it| it.required) {
            if let Some(sample) = sample_property(&self.model, output) {
                outputs.entry(output.name.clone()).or_insert(sample);
            }
        }
        Ok(Some(Object {
            id: Some(id.to_owned()),
            outputs,
            ..Object::default()
        }))
    }

    fn invoke(&self, function: FunctionId, arguments: &Properties) -> Result<Value, Failure> {
        let model = &self.model;
        log::record(&model[function].header.token, None, arguments)?;
        Ok(match &model[function].result {
            Some(Type::Object(result)) => Value::Object(self.echo(
                (Owner::Arguments(function), arguments),
                Owner::Object(*result),
                |output| sample_property(model, output),
            )),
            Some(ty) => sample(model, &model[function].header.name, ty).unwrap_or_default(),
            None => Value::Null,
        })
    }
}
