//! Runs for unit tests: the test answers in place of every provider.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use pentaform_schema::{FunctionId, Owner, ResourceId};

use super::run::{Run, Task};
use crate::catalog::Place;
use crate::program::{MockQuery, ReportedResource, ToProgram};
use crate::provider::{Change, Failure, Log, Object, Planned, Provider, ProviderFactory, Request};
use crate::state::Record;
use crate::{Catalog, Properties, Value, revealed};

/// The test's id and outputs for one query, or its error.
pub(super) type Reply = Result<(Option<String>, Value), String>;

pub(super) struct Mocks {
    pub factory: Arc<dyn ProviderFactory>,
    /// Dropping one fails the call that waits for it.
    pub open: HashMap<u64, Sender<Reply>>,
    asked: u64,
}

#[derive(Clone)]
struct MockProvider {
    catalog: Arc<Catalog>,
    inbox: Sender<Task>,
}

impl Run<'_> {
    pub(super) fn use_mocks(&mut self) {
        let factory = Arc::new(MockProvider {
            catalog: self.catalog.clone(),
            inbox: self.inbox.clone(),
        });
        self.mocks = Some(Mocks {
            factory,
            open: HashMap::new(),
            asked: 0,
        });
    }

    fn ask_test(&mut self, query: MockQuery, reply: Sender<Reply>) {
        let is_halted = self.is_halted();
        if let Some(mocks) = self.mocks.as_mut().filter(|_| !is_halted) {
            mocks.asked += 1;
            mocks.open.insert(mocks.asked, reply);
            let request = mocks.asked;
            self.conversation.send(&ToProgram::Mock { request, query });
        }
    }

    pub(super) fn send_report(&mut self, errors: Vec<String>) {
        let records = self.graph.ids().filter_map(|id| self.record_of(id));
        let outputs = self.state.outputs();
        let report = ToProgram::Report {
            resources: records.map(|(_, record)| self.reported(&record)).collect(),
            outputs: Value::Object(revealed(outputs)),
            secret_outputs: secret_names(outputs),
            errors,
        };
        self.conversation.send(&report);
    }

    fn reported(&self, record: &Record) -> ReportedResource {
        let resource = self.catalog.resource(&record.token).ok();
        let spelled = |owner: fn(ResourceId) -> Owner, fields: &Properties| {
            let place = resource.map_or(Place::Untyped, |id| Place::Properties(owner(id)));
            [fields.clone(), revealed(fields)]
                .map(|fields| self.catalog.spelled_fields(place, &fields))
        };
        let object = record.values.object.clone().unwrap_or_default();
        let [marked_inputs, inputs] = spelled(Owner::Inputs, &record.values.inputs);
        let [mut marked, outputs] = spelled(Owner::Outputs, &object.outputs);
        marked.extend(
            marked_inputs
                .into_iter()
                .filter(|(_, input)| input.has_secret()),
        );
        ReportedResource {
            urn: record.urn.clone(),
            token: record.token.clone(),
            name: record.name.clone(),
            id: object.id.clone(),
            parent: record.parent.clone(),
            inputs: Value::Object(inputs),
            outputs: Value::Object(outputs),
            secrets: secret_names(&marked),
            dependencies: record.dependencies.iter().cloned().collect(),
        }
    }
}

fn secret_names(fields: &Properties) -> Vec<String> {
    let secret = fields.iter().filter(|(_, value)| value.has_secret());
    secret.map(|(name, _)| name.clone()).collect()
}

impl MockProvider {
    /// Asks the test. What it leaves out of an object repeats the input of that name.
    fn ask(
        &self,
        mut query: MockQuery,
        (owner, inputs): (Owner, &Properties),
        result: Place,
    ) -> Result<(Option<String>, Value), Failure> {
        let spelled = self
            .catalog
            .spelled_fields(Place::Properties(owner), &revealed(inputs));
        query.inputs = Value::Object(spelled);
        let (reply, answer) = channel();
        let _ = self
            .inbox
            .send(Box::new(move |run| run.ask_test(query, reply)));
        // With no answer the run has failed already, and says why.
        let (id, given) = answer
            .recv()
            .map_err(|_| Failure::default())?
            .map_err(Failure::new)?;
        if !given.is_known() {
            return Err(Failure::new("the mock's result holds an unknown value"));
        }
        let given = self
            .catalog
            .unspelled(result, &given)
            .map_err(|cause| Failure::new(format!("the mock's result: {cause}")))?;
        let Place::Properties(owner) = result else {
            return Ok((id, given));
        };
        let mut outputs = inputs.clone();
        outputs.retain(|name, _| self.catalog.model.property(owner, name).is_some());
        if let Value::Object(given) = given {
            outputs.extend(given);
        }
        Ok((id, Value::Object(outputs)))
    }

    fn object(
        &self,
        query: MockQuery,
        resource: ResourceId,
        inputs: &Properties,
        id: String,
    ) -> Result<Object, Failure> {
        let result = Place::Properties(Owner::Outputs(resource));
        let (given_id, outputs) = self.ask(query, (Owner::Inputs(resource), inputs), result)?;
        Ok(Object {
            id: Some(given_id.unwrap_or(id)),
            outputs: match outputs {
                Value::Object(outputs) => outputs,
                _ => Properties::new(),
            },
            private: serde_json::Value::Null,
        })
    }
}

impl ProviderFactory for MockProvider {
    fn start(&self, _config: &Properties, _log: Log) -> Result<Arc<dyn Provider>, Failure> {
        Ok(Arc::new(self.clone()))
    }
}

impl Provider for MockProvider {
    fn plan(&self, request: &Request) -> Result<Planned, Failure> {
        let outputs = self.catalog.model[request.resource].outputs.iter();
        let unknown = outputs.map(|output| (output.name.clone(), Value::Unknown));
        Ok(Planned::new(
            Change::Create,
            Value::Unknown,
            unknown.collect(),
        ))
    }

    fn apply(&self, request: &Request, _planned: &Planned) -> Result<Object, Failure> {
        let query = MockQuery {
            name: Some(request.name.clone()),
            ..MockQuery::new(
                "resource",
                &self.catalog.model[request.resource].header.token,
            )
        };
        self.object(
            query,
            request.resource,
            &request.inputs,
            format!("{}-id", request.name),
        )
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

    fn find(
        &self,
        resource: ResourceId,
        id: &str,
        hints: &Properties,
    ) -> Result<Option<Object>, Failure> {
        let query = MockQuery {
            id: Some(id.to_owned()),
            ..MockQuery::new("lookup", &self.catalog.model[resource].header.token)
        };
        self.object(query, resource, hints, id.to_owned()).map(Some)
    }

    fn invoke(&self, function: FunctionId, arguments: &Properties) -> Result<Value, Failure> {
        let schema = &self.catalog.model[function];
        let result = schema.result.as_ref().map_or(Place::Untyped, Place::of);
        let query = MockQuery::new("function", &schema.header.token);
        Ok(self
            .ask(query, (Owner::Arguments(function), arguments), result)?
            .1)
    }
}
