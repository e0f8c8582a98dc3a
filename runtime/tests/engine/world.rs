//! A cloud in memory, which records the calls that change it and fails on request.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};

use pentaform_runtime::provider::{
    Failure, Log, Object, Outcome, Planned, Provider, ProviderFactory, Request,
};
use pentaform_runtime::{Properties, Value, revealed};
use pentaform_schema::{FunctionId, ResourceId};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mishap {
    /// Fails, and changes nothing.
    Refuse,
    /// Takes effect, and fails with the object.
    Halfway,
    /// Takes effect, and the provider dies.
    Crash,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Thing {
    /// The logical name that it was made under.
    pub name: String,
    pub fields: Properties,
}

type Hook = Box<dyn FnMut(&str) + Send>;

#[derive(Default)]
pub struct Cloud {
    pub things: BTreeMap<String, Thing>,
    /// Such as `create a`, in the order in which they began.
    pub calls: Vec<String>,
    /// By call. Each stays until it is removed.
    pub mishaps: BTreeMap<String, Mishap>,
    /// The configuration of the provider that made each call.
    pub configs: Vec<Properties>,
    pub echoes: bool,
    /// Runs as each call begins.
    pub on_call: Option<Hook>,
    made: usize,
}

#[derive(Clone, Default)]
pub struct World {
    cloud: Arc<Mutex<Cloud>>,
    config: Properties,
}

impl World {
    pub fn cloud(&self) -> MutexGuard<'_, Cloud> {
        self.cloud.lock().unwrap()
    }

    pub fn take_calls(&self) -> Vec<String> {
        std::mem::take(&mut self.cloud().calls)
    }

    pub fn fail(&self, call: &str, mishap: Mishap) {
        self.cloud().mishaps.insert(call.to_owned(), mishap);
    }

    pub fn mend(&self) {
        self.cloud().mishaps.clear();
    }

    /// The logical names that the existing objects were made under.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .cloud()
            .things
            .values()
            .map(|t| t.name.clone())
            .collect();
        names.sort();
        names
    }

    pub fn thing(&self, name: &str) -> (String, Properties) {
        let cloud = self.cloud();
        let (id, thing) = cloud
            .things
            .iter()
            .find(|(_, thing)| thing.name == name)
            .unwrap();
        (id.clone(), thing.fields.clone())
    }

    /// Changes an object behind the engine's back.
    pub fn drift(&self, name: &str, property: &str, value: serde_json::Value) {
        let id = self.thing(name).0;
        self.cloud()
            .things
            .get_mut(&id)
            .unwrap()
            .fields
            .insert(property.to_owned(), value.into());
    }

    fn object(&self, cloud: &Cloud, id: &str) -> Option<Object> {
        let thing = cloud.things.get(id)?;
        let mut object = Object {
            id: Some(id.to_owned()),
            outputs: thing.fields.clone(),
            private: thing.name.clone().into(),
        };
        object
            .outputs
            .insert("arn".to_owned(), format!("arn:{id}").into());
        if cloud.echoes {
            object
                .outputs
                .insert("echo".to_owned(), self.all_told(&thing.fields).into());
            object.private = self.all_told(&thing.fields).into();
        }
        Some(object)
    }

    fn all_told(&self, fields: &Properties) -> String {
        format!("{:?} {:?}", revealed(fields), revealed(&self.config))
    }

    fn change(
        &self,
        call: String,
        told: &Properties,
        effect: impl FnOnce(&mut Cloud) -> String,
    ) -> Result<Option<Object>, Failure> {
        let mut cloud = self.cloud();
        cloud.calls.push(call.clone());
        cloud.configs.push(revealed(&self.config));
        if let Some(hook) = &mut cloud.on_call {
            hook(&call);
        }
        let mishap = cloud.mishaps.get(&call).copied();
        let failure = Failure::new(format!("cannot {call} with {}", self.all_told(told)));
        if mishap == Some(Mishap::Refuse) {
            return Err(failure);
        }
        let id = effect(&mut cloud);
        match (mishap, self.object(&cloud, &id)) {
            (None, object) => Ok(object),
            (Some(Mishap::Halfway), Some(object)) => {
                Err(failure.with_outcome(Outcome::Partial(object.into())))
            }
            _ => Err(failure.with_outcome(Outcome::Unknown)),
        }
    }
}

impl ProviderFactory for World {
    fn start(&self, config: &Properties, _log: Log) -> Result<Arc<dyn Provider>, Failure> {
        assert!(config.values().all(Value::is_known));
        let config = config.clone();
        Ok(Arc::new(World {
            config,
            ..self.clone()
        }))
    }

    fn key(&self, _resource: ResourceId, inputs: &Properties) -> Option<String> {
        inputs.get("path")?.as_str().map(str::to_owned)
    }
}

impl Provider for World {
    fn plan(&self, request: &Request) -> Result<Planned, Failure> {
        const INPUTS: [&str; 9] = [
            "base", "data", "diskSize", "fixedId", "link", "password", "path", "rules", "zone",
        ];
        let mut outputs = revealed(&request.inputs);
        let before = request
            .prior
            .as_ref()
            .map(|prior| revealed(&prior.outputs))
            .unwrap_or_default();
        let changed = INPUTS
            .iter()
            .filter(|name| before.get(**name) != outputs.get(**name));
        let changed: Vec<String> = changed.map(|name| (*name).to_owned()).collect();
        let forces = |name: &str| ["base", "fixedId", "path", "zone"].contains(&name);
        let kept = request
            .prior
            .as_ref()
            .filter(|_| !changed.iter().any(|name| forces(name)));
        let id = kept.and_then(|prior| prior.id.clone());
        let arn = id
            .as_ref()
            .map_or(Value::Unknown, |id| format!("arn:{id}").into());
        outputs.insert("arn".to_owned(), arn);
        let id = id.map_or(Value::Unknown, Value::String);
        Ok(Planned::new(request.change(changed, forces), id, outputs))
    }

    fn apply(&self, request: &Request, _planned: &Planned) -> Result<Object, Failure> {
        assert!(request.inputs.values().all(Value::is_known));
        let verb = if request.prior.is_some() {
            "update"
        } else {
            "create"
        };
        let fields = revealed(&request.inputs);
        let object = self.change(
            format!("{verb} {}", request.name),
            &request.inputs,
            |cloud| {
                cloud.made += 1;
                let chosen = fields
                    .get("path")
                    .or(fields.get("fixedId"))
                    .and_then(Value::as_str);
                let id = request.prior.as_ref().and_then(|prior| prior.id.clone());
                let id = id
                    .or(chosen.map(str::to_owned))
                    .unwrap_or(format!("id-{}", cloud.made));
                let name = request.name.clone();
                cloud.things.insert(id.clone(), Thing { name, fields });
                id
            },
        );
        object.map(Option::unwrap)
    }

    fn delete(
        &self,
        _resource: ResourceId,
        object: &Object,
        _timeout: Option<f64>,
    ) -> Result<(), Failure> {
        let id = object.id.clone().unwrap();
        let remove = |cloud: &mut Cloud| {
            cloud.things.remove(&id);
            id
        };
        self.change(
            format!("delete {}", object.private.as_str().unwrap()),
            &object.outputs,
            remove,
        )
        .map(drop)
    }

    fn read(&self, resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        self.find(resource, object.id.as_ref().unwrap(), &Properties::new())
    }

    fn find(
        &self,
        _resource: ResourceId,
        id: &str,
        _hints: &Properties,
    ) -> Result<Option<Object>, Failure> {
        let cloud = self.cloud();
        match cloud.mishaps.get("read") {
            Some(_) => Err(Failure::new("the cloud does not answer")),
            // An ARN is another form of an id.
            None => Ok(self.object(&cloud, id.trim_start_matches("arn:"))),
        }
    }

    fn invoke(&self, _function: FunctionId, arguments: &Properties) -> Result<Value, Failure> {
        let id = arguments["id"].as_str().unwrap();
        Ok(format!("{:?}", self.cloud().things.get(id)).into())
    }
}
