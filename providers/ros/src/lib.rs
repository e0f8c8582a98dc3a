//! Manages Alibaba Cloud resources through ROS, with one stack for each.

mod changes;
mod client;
mod defaults;
mod edge;
mod patience;
mod plan;
mod reading;
mod settings;
pub mod sign;
mod stacks;
mod stored;
mod template;

use std::sync::Arc;

use pentaform_runtime::provider::{
    Failure, Log, Nature, Object, Planned, Provider, ProviderFactory, Request, Ticket,
};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::{FunctionId, Model, Owner, ResourceId};

use client::Client;
use patience::{Cancellation, Patience};
use settings::Settings;
use stacks::Stacks;
use stored::{Health, Stored};
use template::Template;

/// What the name of each of our stacks starts with.
const STACK_PREFIX: &str = "pentaform-";

pub struct Ros {
    model: Arc<Model>,
}

impl Ros {
    pub fn new(model: Arc<Model>) -> Ros {
        Ros { model }
    }
}

impl ProviderFactory for Ros {
    fn start(&self, config: &Properties, log: Log) -> Result<Arc<dyn Provider>, Failure> {
        Ok(Arc::new(Account {
            model: self.model.clone(),
            client: Client::new(Settings::read(config)?)?,
            cancellation: Cancellation::default(),
            log,
        }))
    }

    fn ticket_scope(&self, config: &Properties) -> Option<Properties> {
        let mut scope = config.clone();
        scope.retain(|name, _| matches!(name.as_str(), "region" | "endpoint"));
        Some(scope)
    }

    /// ROS gives no secret back, so reading does not show whether it took a new one.
    fn while_updating(&self, object: &Object) -> Option<Object> {
        Some(Stored::of(object).ok()?.unsettled(object))
    }

    fn nature(&self) -> Nature {
        Nature {
            // Its stack would stay.
            always_deletes: true,
            ..Nature::default()
        }
    }
}

struct Account {
    model: Arc<Model>,
    client: Client,
    cancellation: Cancellation,
    log: Log,
}

impl Account {
    /// For one operation: in a stored stack's region, or else in the provider's.
    fn stacks<'a>(&'a self, stored: Option<&'a Stored>, timeout: Option<f64>) -> Stacks<'a> {
        Stacks {
            client: &self.client,
            region: stored.map_or(&self.client.settings.region, |it| &it.region),
            patience: Patience::new(&self.cancellation, timeout),
        }
    }

    fn template(&self, id: ResourceId, inputs: &Properties) -> Result<Template, Failure> {
        let resource = &self.model[id];
        let inputs = edge::to_wire(&self.model, Owner::Inputs(id), inputs);
        Template::new(resource.header.wire_name(), &inputs, &resource.outputs)
    }
}

impl Provider for Account {
    fn plan(&self, request: &Request) -> Result<Planned, Failure> {
        // One that is too large fails here, before any change.
        self.template(request.resource, &request.inputs)?;
        let prior = request.prior.as_deref();
        let stored = prior.map(Stored::of).transpose()?;
        let warning = match stored.as_ref().map(|it| it.health) {
            Some(Health::Lost) => {
                Some("was not wholly made, or its deletion failed, so it is replaced")
            }
            Some(Health::Unsettled) => {
                Some("may not have finished an update, so it is updated again")
            }
            _ => None,
        };
        if let Some(warning) = warning {
            (self.log)(format!("the stack of {:?} {warning}", request.name));
        }
        Ok(plan::plan(&self.model, request, prior.zip(stored.as_ref())))
    }

    fn create(&self, request: &Request, _: &Planned, ticket: &Ticket) -> Result<Object, Failure> {
        self.create_stack(request, ticket)
    }

    fn apply(&self, request: &Request, _: &Planned) -> Result<Object, Failure> {
        match &request.prior {
            Some(prior) => self.update_stack(request, prior),
            None => self.create_stack(request, &Ticket::fresh()),
        }
    }

    fn delete(&self, _: ResourceId, object: &Object, timeout: Option<f64>) -> Result<(), Failure> {
        let stored = Stored::of(object)?;
        Ok(self
            .stacks(Some(&stored), timeout)
            .delete(&stored.stack_id)?)
    }

    fn read(&self, resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        self.read_stack(resource, object)
    }

    fn find(
        &self,
        resource: ResourceId,
        id: &str,
        _: &Properties,
    ) -> Result<Option<Object>, Failure> {
        self.find_stack(resource, id).map(Some)
    }

    fn invoke(&self, function: FunctionId, arguments: &Properties) -> Result<Value, Failure> {
        self.query(function, arguments).map(Value::Object)
    }

    fn cancel(&self) {
        self.cancellation.set();
    }
}

/// Ends with the ticket, and shows people whose it is.
fn stack_name(logical: &str, ticket: &Ticket) -> String {
    let allowed = |c: char| if c.is_ascii_alphanumeric() { c } else { '_' };
    let logical: String = logical.chars().take(64).map(allowed).collect();
    format!("{STACK_PREFIX}{logical}-{}", ticket.text)
}
