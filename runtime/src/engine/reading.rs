//! Functions and look-ups by id. They read the world, and leave nothing in state.

use std::sync::Arc;

use pentaform_schema::{Owner, PackageId, Type};

use super::instances::Instance;
use super::run::Run;
use super::{has_secret, is_known};
use crate::check::check;
use crate::program::{Declaration, Deps, Fault, Invocation, NodeId};
use crate::provider::{Failure, Problem, Provider};
use crate::secrecy::{Confidences, mark_by_type};
use crate::{Catalog, Masker, Properties, Value};

/// A result from the plan, which is not read again while applying.
pub(super) struct Reading {
    arguments: Properties,
    id: Value,
    value: Value,
}

/// A read that is ready to be made.
struct Query {
    package: PackageId,
    provider: Option<NodeId>,
    owner: Option<Owner>,
    arguments: Properties,
}

impl Run<'_> {
    pub(super) fn visit_invoke(&mut self, id: NodeId, call: &Invocation) -> Result<(), Fault> {
        let function = call.function;
        let (mut given, _) = self.resolve_inputs(id, &call.arguments)?;
        let is_method = self.catalog.model[function].receiver.is_some();
        let receiver = is_method.then(|| given.remove_entry("__self__")).flatten();
        let owner = Owner::Arguments(function);
        let mut arguments = self.checked(owner, &given)?;
        // A result may encode an argument in any way.
        let is_secret = has_secret(&given);
        arguments.extend(receiver);
        let query = Query {
            package: self.catalog.model[function].header.package,
            provider: call.provider,
            owner: Some(owner),
            arguments,
        };
        self.read(
            id,
            query,
            move |catalog, provider, arguments, confidences, is_due| {
                let mut result = match is_due {
                    true => provider.invoke(function, arguments)?,
                    false => provider.foresee(function, arguments)?,
                };
                if result == Value::Unknown {
                    return Ok((Value::Unknown, result));
                }
                match (&catalog.model[function].result, &mut result) {
                    (Some(Type::Object(object)), Value::Object(fields)) => {
                        confidences.mark_outputs(catalog, Owner::Object(*object), &[], fields);
                    }
                    (Some(ty), result) => mark_by_type(catalog, ty, result),
                    (None, _) => {}
                }
                Ok((Value::Null, confidences.marked(result).secret_if(is_secret)))
            },
        )
    }

    pub(super) fn visit_lookup(
        &mut self,
        id: NodeId,
        declared: &Arc<Declaration>,
    ) -> Result<(), Fault> {
        // No property has this name, so the id can travel with the hints.
        const ID: &str = "\0id";
        let resource = declared.resource;
        let owner = self.catalog.model[resource].state.map(Owner::Object);
        let sought = declared.lookup.as_ref().map(|it| self.resolve(id, it));
        let sought = sought.transpose()?.map(|it| Arc::unwrap_or_clone(it.value));
        if let Some(sought) = sought.as_ref().and_then(Value::as_str) {
            self.note_sought(id, declared, sought);
        }
        let (given, _) = self.resolve_inputs(id, &declared.inputs)?;
        let mut arguments = match owner {
            Some(owner) if !given.is_empty() => self.checked(owner, &given)?,
            _ => Properties::new(),
        };
        arguments.extend(sought.map(|sought| (ID.to_owned(), sought)));
        let query = Query {
            package: self.catalog.package_of(resource),
            provider: declared.provider,
            owner,
            arguments,
        };
        let declared = declared.clone();
        self.read(
            id,
            query,
            move |catalog, provider, arguments, confidences, is_due| {
                if !is_due {
                    return Ok((Value::Unknown, Value::Unknown));
                }
                let mut hints = arguments.clone();
                let sought = hints.remove(ID).unwrap_or_default();
                let no_id = || Failure::new(format!("expected an id, found {}", sought.kind()));
                let found = provider.find(resource, sought.as_str().ok_or_else(no_id)?, &hints)?;
                let absent = || {
                    Failure::new(format!(
                        "there is no object with the id {}",
                        sought.to_json()
                    ))
                };
                let mut object = found.ok_or_else(absent)?;
                let owner = Owner::Outputs(resource);
                confidences.mark_outputs(
                    catalog,
                    owner,
                    &declared.secret_outputs,
                    &mut object.outputs,
                );
                let id = object.id.map_or(sought, Value::String);
                Ok((confidences.marked(id), Value::Object(object.outputs)))
            },
        )
    }

    fn checked(&self, owner: Owner, given: &Properties) -> Result<Properties, Fault> {
        check(&self.catalog, owner, given).map_err(|problems| self.fault(Some(owner), &problems))
    }

    fn fault(&self, owner: Option<Owner>, problems: &[Problem]) -> Fault {
        let describe = |problem: &Problem| match owner {
            Some(owner) => self.catalog.describe(owner, problem),
            None => problem.message.clone(),
        };
        problems
            .iter()
            .map(describe)
            .collect::<Vec<_>>()
            .join("; ")
            .into()
    }

    /// Reads once the arguments are known and nothing that they come from has a change to come.
    /// Until then `fetch` is told that the read is not due, and gives what it can foresee.
    fn read(
        &mut self,
        node: NodeId,
        query: Query,
        fetch: impl FnOnce(
            &Catalog,
            &dyn Provider,
            &Properties,
            &Confidences,
            bool,
        ) -> Result<(Value, Value), Failure>
        + Send
        + 'static,
    ) -> Result<(), Fault> {
        let Query {
            arguments, owner, ..
        } = query;
        arguments
            .values()
            .for_each(|argument| self.masker.learn(argument));
        let deps = self.dependencies(node)?;
        if let Some(reading) = self
            .readings
            .get(&node)
            .filter(|r| r.arguments == arguments)
        {
            self.settle_reading(node, reading.id.clone(), reading.value.clone(), deps);
            return Ok(());
        }
        let is_awaited = self.walk.watchers.contains_key(&node);
        let is_early = !is_awaited && deps.iter().any(|dep| self.walk.changing.contains(dep));
        let instance: Option<Arc<Instance>> = self.instance_for(query.package, query.provider)?;
        let is_due = is_known(&arguments) && !is_early;
        let Some(instance) = instance else {
            self.settle_reading(node, Value::Unknown, Value::Unknown, deps);
            return Ok(());
        };
        let catalog = self.catalog.clone();
        let call = move || {
            let confidences = Confidences::new(&arguments, &instance.config);
            let (id, value) = fetch(
                &catalog,
                instance.provider()?,
                &arguments,
                &confidences,
                is_due,
            )?;
            Ok(Reading {
                arguments,
                id,
                value,
            })
        };
        self.consult(call, move |run, reading| match reading {
            Ok(reading) => {
                run.settle_reading(node, reading.id.clone(), reading.value.clone(), deps);
                if is_due {
                    run.readings.insert(node, reading);
                }
            }
            Err(failure) => run.fail(node, run.fault(owner, &failure.problems)),
        });
        Ok(())
    }

    fn settle_reading(&mut self, node: NodeId, id: Value, mut value: Value, deps: Deps) {
        // What is read from a resource may be that resource's secret.
        let sources = Masker::default();
        for dep in deps
            .iter()
            .filter_map(|dep| self.walk.result(*dep)?.as_ref().ok())
        {
            sources.learn(&dep.value);
        }
        sources.mark(&mut value);
        if let (Some(declared), Some(id)) = (self.graph.declaration(node).cloned(), id.as_str()) {
            self.note_found(node, &declared, Some(id));
        }
        self.walk.ids.insert(node, id);
        self.settle(node, Ok(self.inheriting(node, value, deps)));
    }
}
