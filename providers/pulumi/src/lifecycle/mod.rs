//! The engine's provider, made of calls to a plugin.

mod change;
mod configure;
mod plan;
mod stored;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use pentaform_runtime::provider::{
    Failure, Log, Object, Outcome, Planned, Provider, ProviderFactory, Request,
};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::{FunctionId, Model, Owner, PackageId, ResourceId, Type};

use crate::assets::Assets;
use crate::plugin::{Plugin, problems, proto};
use crate::shape::{Shaper, keep_secret};
use crate::wire::{Address, Dialect, check_sendable, decode};
use plan::Checked;
pub(crate) use stored::Stored;

/// Starts one plugin process for each provider configuration.
pub struct Factory {
    binary: PathBuf,
    model: Arc<Model>,
    package: PackageId,
    directory: PathBuf,
    assets: Arc<Assets>,
}

struct Driver {
    plugin: Plugin,
    dialect: Dialect,
    supports_preview: bool,
    model: Arc<Model>,
    assets: Arc<Assets>,
    log: Log,
    is_cancelled: AtomicBool,
}

impl Factory {
    /// `package` is the one that `binary` describes. The plugin runs in `directory`.
    pub fn new(binary: PathBuf, model: Arc<Model>, package: PackageId, directory: PathBuf) -> Self {
        Factory {
            assets: Arc::new(Assets::new(directory.clone())),
            binary,
            model,
            package,
            directory,
        }
    }
}

impl ProviderFactory for Factory {
    fn start(&self, config: &Properties, log: Log) -> Result<Arc<dyn Provider>, Failure> {
        let plugin =
            Plugin::start(&self.binary, &self.directory, log.clone()).map_err(Failure::new)?;
        let configured = configure::configure(&plugin, &self.model[self.package].name, config)?;
        Ok(Arc::new(Driver {
            plugin,
            dialect: Dialect {
                secrets: configured.accepts_secrets,
                references: configured.accepts_resources,
            },
            supports_preview: configured.supports_preview,
            model: self.model.clone(),
            assets: self.assets.clone(),
            log,
            is_cancelled: AtomicBool::new(false),
        }))
    }

    fn hash_assets(&self, input: &mut Value, is_pending: bool) -> Result<(), String> {
        self.assets.add_hashes(input, is_pending)
    }
}

impl Driver {
    fn address<'a>(&'a self, resource: ResourceId, name: &'a str) -> Address<'a> {
        let token = &self.model[resource].header.token;
        Address { token, name }
    }

    /// A plugin need not remember a cancellation for calls that come after it.
    fn unless_cancelled(&self) -> Result<(), Failure> {
        match self.is_cancelled.load(Ordering::SeqCst) {
            true => Err(Failure::new("it was cancelled before it began")),
            false => Ok(()),
        }
    }

    /// Shapes a result with `shape`, and warns if a number in it cannot be trusted.
    fn for_program<T>(&self, label: &str, shape: impl FnOnce(&mut Shaper) -> T) -> T {
        let mut shaper = Shaper::new(&self.model, false);
        let shaped = shape(&mut shaper);
        if shaper.met_inexact {
            (self.log)(format!(
                "{label}: an integer from the plugin is 2^53 or more, and may have been rounded, as \
                 Pulumi plugins send numbers as doubles"
            ));
        }
        shaped
    }

    fn object(&self, resource: ResourceId, id: String, stored: &Stored) -> Object {
        let label = format!("{} {:?}", self.model[resource].header.name, stored.name);
        let owner = Owner::Outputs(resource);
        Object {
            outputs: self.for_program(&label, |it| it.properties(owner, &stored.state)),
            ..stored.to_object(id)
        }
    }

    /// `None` if the object is gone. A plugin that cannot read is taken to have nothing new to say.
    fn read_from(
        &self,
        resource: ResourceId,
        id: &str,
        before: Stored,
        is_import: bool,
    ) -> Result<Option<Object>, Failure> {
        let address = self.address(resource, &before.name);
        let reply = self.plugin.call(proto::Read {
            id: id.to_owned(),
            urn: address.urn(),
            state: self.dialect.encode(&before.state),
            inputs: (!is_import).then(|| self.dialect.encode(&before.inputs)),
            name: address.name.to_owned(),
            token: address.token.to_owned(),
        });
        let (id, state, inputs, is_unfinished) = match reply {
            Ok(reply) => (reply.id, reply.state, reply.inputs, false),
            Err(fault) if fault.is_unimplemented && !is_import => {
                return Ok(Some(self.object(resource, id.to_owned(), &before)));
            }
            Err(mut fault) => match fault.partly_made.take().filter(|it| !it.id.is_empty()) {
                Some(made) => {
                    (self.log)(format!(
                        "{} {:?}: {fault}",
                        address.type_name(),
                        address.name
                    ));
                    (made.id, made.state, made.inputs, true)
                }
                None => return Err(fault.into()),
            },
        };
        if id.is_empty() {
            return Ok(None);
        }
        let sent = [&before.inputs, &before.state];
        let (mut state, mut inputs) = (decode(state, &sent), decode(inputs, &sent));
        if inputs.is_empty() && is_import {
            inputs = Shaper::new(&self.model, false).properties(Owner::Inputs(resource), &state);
        } else if inputs.is_empty() {
            inputs.clone_from(&before.inputs);
        }
        keep_secret(&mut state, &before.state);
        keep_secret(&mut inputs, &before.inputs);
        if !state.values().chain(inputs.values()).all(Value::is_known) {
            return Err(bug("read values that are unknown"));
        }
        let now = Stored {
            inputs,
            state,
            is_unfinished,
            ..before
        };
        Ok(Some(self.object(resource, id, &now)))
    }
}

impl Provider for Driver {
    fn plan(&self, request: &Request) -> Result<Planned, Failure> {
        self.plan_change(request)
    }

    fn apply(&self, request: &Request, planned: &Planned) -> Result<Object, Failure> {
        let foreign = || Failure::new("this plan was not made by a Pulumi plugin");
        let Checked(inputs) = planned.private.downcast_ref().ok_or_else(foreign)?;
        self.unless_cancelled()?;
        self.carry_out(request, inputs)
    }

    fn delete(
        &self,
        resource: ResourceId,
        object: &Object,
        timeout: Option<f64>,
    ) -> Result<(), Failure> {
        self.unless_cancelled()?;
        let (id, stored) = Stored::of(object)?;
        let address = self.address(resource, &stored.name);
        let reply = self.plugin.call(proto::Delete {
            id: id.to_owned(),
            urn: address.urn(),
            state: self.dialect.encode(&stored.state),
            timeout: timeout.unwrap_or_default(),
            old_inputs: self.dialect.encode(&stored.inputs),
            name: address.name.to_owned(),
            token: address.token.to_owned(),
        });
        reply.map_err(|fault| match fault.partly_made {
            // The engine reads it before it does anything else with it.
            Some(_) => Failure::from(fault).with_outcome(Outcome::Unknown),
            None => fault.into(),
        })
    }

    fn read(&self, resource: ResourceId, object: &Object) -> Result<Option<Object>, Failure> {
        let (id, stored) = Stored::of(object)?;
        self.read_from(resource, id, stored, false)
    }

    fn find(
        &self,
        resource: ResourceId,
        id: &str,
        hints: &Properties,
    ) -> Result<Option<Object>, Failure> {
        check_sendable(hints)?;
        let stub = Stored {
            name: self.model[resource].header.name.clone(),
            state: hints.clone(),
            ..Stored::default()
        };
        self.read_from(resource, id, stub, true)
    }

    fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::SeqCst);
        self.plugin.cancel();
    }

    fn invoke(&self, function: FunctionId, arguments: &Properties) -> Result<Value, Failure> {
        let function = &self.model[function];
        if function.receiver.is_some() {
            return Err(Failure::new(
                "the methods of a Pulumi plugin's resources are not supported; only its functions are",
            ));
        }
        check_sendable(arguments)?;
        let mut arguments = arguments.clone();
        for argument in arguments.values_mut() {
            self.assets
                .add_hashes(argument, false)
                .map_err(Failure::new)?;
        }
        let reply = self.plugin.call(proto::Invoke {
            token: function.header.token.clone(),
            arguments: self.dialect.encode(&arguments),
        })?;
        let fields = decode(accepted(reply)?.unwrap_or_default(), &[&arguments]);
        let Some(ty) = &function.result else {
            return Ok(Value::Null);
        };
        let result = match ty {
            Type::Object(_) | Type::Map(_) | Type::Any => Value::Object(fields),
            // A reply is always an object, so any other result is its one field.
            _ => fields.into_values().next().unwrap_or_default(),
        };
        if !result.is_known() {
            return Err(bug("gave a result that is unknown"));
        }
        Ok(self.for_program(&function.header.name, |it| it.value(ty, &result)))
    }
}

fn accepted(reply: proto::Checked) -> Result<Option<prost_types::Struct>, Failure> {
    if reply.failures.is_empty() {
        return Ok(reply.values);
    }
    Err(Failure {
        problems: problems(reply.failures),
        outcome: Outcome::Unchanged,
    })
}

fn bug(what: &str) -> Failure {
    Failure::new(format!("the plugin {what}. This is a bug in the plugin."))
}
