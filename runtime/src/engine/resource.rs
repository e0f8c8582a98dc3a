//! What both passes do for a managed resource: resolve it, check it and have it decided.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pentaform_schema::Owner;

use super::decision::{Decision, Question, decide};
use super::run::Run;
use super::walk::Pass;
use super::{has_secret, recovery};
use crate::check::check;
use crate::program::{Declaration, Deps, Fault, Identity, NodeId, Resolved};
use crate::provider::{Failure, Object, Problem};
use crate::report::Action;
use crate::secrecy::{Confidences, marked_id};
use crate::state::{Record, Values};
use crate::{Path, Properties, Urn, Value};

impl Run<'_> {
    pub(super) fn visit_resource(
        &mut self,
        id: NodeId,
        declared: &Arc<Declaration>,
    ) -> Result<(), Fault> {
        if let Some(imported) = &declared.import {
            self.note_sought(id, declared, imported);
            // An earlier run may have imported it, under the provider's own form of that id.
            if let Some(own) = self.record_of(id).as_ref().and_then(|(_, it)| it.id()) {
                self.note_found(id, declared, Some(own));
            }
        }
        if !self.enter_scope(id) {
            return self.pass_over(id);
        }
        let mut wanted = self.wanted(id, declared)?;
        let package = self.catalog.package_of(declared.resource);
        wanted.values.key = self.physical_key(declared.resource, &wanted);
        if let Some(key) = &wanted.values.key {
            self.reserve_key(id, key)?;
            self.claim_by_key(id, declared, key);
        }
        if self.wait_if_being_deleted(id) {
            return Ok(());
        }
        let prior = self.record_of(id).map(|(_, record)| record);
        let Some(instance) = self.instance_for(package, declared.provider)? else {
            self.plan_without_provider(id, declared, &wanted, prior.as_deref());
            return Ok(());
        };
        if let Some(prior) = &prior {
            recovery::check_ticket(prior, &instance)?;
        }
        wanted.secret |= has_secret(&instance.config);
        let is_asked = self
            .scope
            .replace
            .iter()
            .any(|selector| wanted.urn.is(selector));
        let replace_because = if is_asked {
            Some("its replacement was asked for")
        } else {
            self.loses_its_container(declared)
                .then_some("what it is deleted with is replaced")
        };
        let was_deleted = self
            .record_of(id)
            .is_some_and(|(record, _)| self.deletions.has(record));
        let question = Question {
            declared: declared.clone(),
            inputs: wanted.values.inputs.clone(),
            has_new_provider: prior
                .as_ref()
                .is_some_and(|record| record.provider != wanted.provider),
            import: declared.import.clone().filter(|_| !was_deleted),
            key_holders: self.key_holders(&wanted),
            prior,
            instance,
            replace_because,
        };
        let mut earlier = self.decisions.remove(&id);
        if let Some(decision) = earlier.take_if(|d| d.answers(&question)) {
            return self.decided(id, wanted, decision);
        }
        let catalog = self.catalog.clone();
        self.consult(
            move || match decide(&catalog, question)? {
                Ok(decision) => decision.finished(earlier).map(Ok),
                occupied => Ok(occupied),
            },
            move |run, decision| match decision {
                Ok(Ok(decision)) => run
                    .decided(id, wanted, decision)
                    .unwrap_or_else(|f| run.fail(id, f)),
                Ok(Err(occupant)) => {
                    let failure = Failure::new(run.occupied(id, &wanted, &occupant));
                    run.fail_resource(id, &failure);
                }
                Err(failure) => run.fail_resource(id, &failure),
            },
        );
        Ok(())
    }

    fn loses_its_container(&self, declared: &Declaration) -> bool {
        declared.deleted_with.is_some_and(|container| {
            let is_replaced = self
                .walk
                .steps
                .get(&container)
                .is_some_and(|s| s.action == Action::Replace);
            is_replaced
                && self
                    .graph
                    .declaration(container)
                    .is_some_and(|it| !it.retain_on_delete)
        })
    }

    /// Two resources must not manage one object. Of those that the run leaves out it asks nothing.
    pub(super) fn reserve_key(&mut self, id: NodeId, key: &str) -> Result<(), Fault> {
        let other = self
            .walk
            .keys
            .insert(key.to_owned(), id)
            .filter(|other| *other != id);
        let is_in_scope = |node| !self.scope.is_partial() || self.walk.in_scope.contains(&node);
        match other.filter(|other| is_in_scope(id) || is_in_scope(*other)) {
            Some(other) => {
                Err(format!("{} manages the same object", self.subject(other).label).into())
            }
            None => Ok(()),
        }
    }

    /// The record that the declaration asks for, with checked inputs and as yet no object.
    pub(super) fn wanted(&mut self, id: NodeId, declared: &Declaration) -> Result<Record, Fault> {
        let base = self.record_for(id, &declared.identity)?;
        let (given, deps) = self.resolve_inputs(id, &declared.inputs)?;
        let owner = Owner::Inputs(declared.resource);
        let package = self.catalog.package_of(declared.resource);
        let complete = |mut inputs: Properties| {
            if let Ok(factory) = self.factory(package) {
                factory.mark_secret_inputs(declared.resource, &mut inputs);
            }
            inputs.values().for_each(|input| self.masker.learn(input));
            self.with_hashes(id, declared, inputs, &deps)
        };
        let inputs = check(&self.catalog, owner, &given).and_then(complete);
        let inputs = inputs.map_err(|problems| {
            self.report_problems(&self.subject(id), owner, &problems);
            Fault::Reported
        })?;
        let by_property = deps.iter().filter(|(_, deps)| !deps.is_empty());
        let by_property = by_property.filter_map(|(name, deps)| {
            Some((
                self.catalog.find_property(owner, name)?.name.clone(),
                self.urns(deps),
            ))
        });
        Ok(Record {
            version: self.catalog.model[package].version.clone(),
            provider: declared.provider.and_then(|node| self.urn_in_state(node)),
            property_dependencies: by_property.collect::<BTreeMap<_, _>>(),
            deleted_with: declared
                .deleted_with
                .and_then(|node| self.urn_in_state(node)),
            retain_on_delete: declared.retain_on_delete,
            timeouts: declared.timeouts,
            secret: has_secret(&inputs),
            values: Values {
                inputs,
                ..Values::default()
            },
            ..base
        })
    }

    /// The hashes make an asset's contents part of the inputs, so that a changed file is a change.
    fn with_hashes(
        &self,
        id: NodeId,
        declared: &Declaration,
        mut inputs: Properties,
        sources: &BTreeMap<String, Arc<Deps>>,
    ) -> Result<Properties, Vec<Problem>> {
        let Ok(factory) = self.factory(self.catalog.package_of(declared.resource)) else {
            return Ok(inputs);
        };
        let owner = Owner::Inputs(declared.resource);
        let will_change = |deps: &Deps| deps.iter().any(|dep| self.walk.changing.contains(dep));
        let pending = sources.iter().filter(|(_, deps)| will_change(deps));
        let pending =
            pending.filter_map(|(name, _)| Some(&self.catalog.find_property(owner, name)?.name));
        let pending: BTreeSet<&String> = pending.collect();
        for (name, input) in &mut inputs {
            let mut hashed = factory.hash_assets(input, pending.contains(name));
            // What it is only said to depend on may yet make the file.
            if hashed.is_err() && self.dependencies(id).is_ok_and(|deps| will_change(&deps)) {
                hashed = factory.hash_assets(input, true);
            }
            hashed.map_err(|message| Failure::at(Path::property(name), message).problems)?;
        }
        Ok(inputs)
    }

    /// A vacant record for the node, in its place among the others.
    pub(super) fn record_for(&self, id: NodeId, identity: &Identity) -> Result<Record, Fault> {
        Ok(Record {
            parent: identity.parent.and_then(|node| self.urn_in_state(node)),
            dependencies: self.urns(&self.dependencies(id)?),
            protect: identity.protect,
            from_callback: self.graph[id].origin.is_some(),
            ..Record::new(identity.urn.clone(), &identity.token, &identity.name)
        })
    }

    /// A resource that the run leaves out keeps the URN that it has in state, alias or not.
    fn urn_in_state(&self, node: NodeId) -> Option<Urn> {
        let is_left_out = self.scope.is_partial() && !self.walk.in_scope.contains(&node);
        match self.record_of(node).filter(|_| is_left_out) {
            Some((_, record)) => Some(record.urn.clone()),
            None => Some(self.graph.identity(node).ok()?.urn.clone()),
        }
    }

    fn urns(&self, deps: &Deps) -> BTreeSet<Urn> {
        deps.iter()
            .filter_map(|node| self.urn_in_state(*node))
            .collect()
    }

    fn decided(
        &mut self,
        id: NodeId,
        mut wanted: Record,
        mut decision: Decision,
    ) -> Result<(), Fault> {
        let prior = decision.question.prior.clone();
        if decision.action == Action::Replace
            && prior.is_some_and(|record| record.protect || wanted.protect)
        {
            return Err(PROTECTED.to_owned().into());
        }
        let found = decision.existing.as_ref().and_then(|it| it.id.as_deref());
        self.note_found(id, &decision.question.declared, found);
        let Decision {
            question,
            planned,
            existing,
            ..
        } = &mut decision;
        self.mark_secrets(question, &mut planned.outputs);
        if let Some(object) = existing {
            self.mark_secrets(question, &mut Arc::make_mut(object).outputs);
        }
        wanted.secret |= has_secret(&planned.outputs) || has_secret(&decision.request.inputs);
        let (declared, inputs) = (&decision.question.declared, &decision.request.inputs);
        wanted.values.inputs = crate::write_only::stored(&self.catalog, declared, inputs);
        let step = self.step_for(id, &wanted, &decision);
        match self.walk.pass {
            Pass::Plan => self.plan_step(id, step, &wanted, decision),
            Pass::Apply => self.apply_step(id, step, wanted, decision),
        }
        Ok(())
    }

    pub(super) fn mark_secrets(&self, question: &Question, outputs: &mut Properties) {
        let declared = &question.declared;
        Confidences::new(&question.inputs, &question.instance.config).mark_outputs(
            &self.catalog,
            Owner::Outputs(declared.resource),
            &declared.secret_outputs,
            outputs,
        );
    }

    /// Gives the resource's node its value. What uses it depends on it alone.
    pub(super) fn settle_resource(&mut self, node: NodeId, id: Value, outputs: Value) {
        self.walk.ids.insert(node, id);
        let resolved = Resolved {
            value: Arc::new(outputs),
            deps: Arc::new(Deps::from([node])),
        };
        self.settle(node, Ok(resolved));
    }

    pub(super) fn settle_with_object(
        &mut self,
        node: NodeId,
        question: &Question,
        object: &Object,
    ) {
        let id = marked_id(object, &question.inputs);
        let id = Confidences::new(&question.inputs, &question.instance.config).marked(id);
        self.settle_resource(node, id, Value::Object(object.outputs.clone()));
    }

    pub(super) fn fail_resource(&mut self, id: NodeId, failure: &Failure) {
        if let Some(declared) = self.graph.declaration(id) {
            let owner = Owner::Inputs(declared.resource);
            self.report_problems(&self.subject(id), owner, &failure.problems);
        }
        self.settle(id, Err(Fault::Reported));
    }
}

pub(super) const PROTECTED: &str = "it is protected, and would be deleted or replaced; turn `protect` off and run `pentaform up` first";
