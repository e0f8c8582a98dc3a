//! The steps of a plan, as they are shown.

use super::decision::Decision;
use super::difference;
use super::run::Run;
use crate::Properties;
use crate::program::NodeId;
use crate::report::{Action, Step};
use crate::state::Record;

impl Run<'_> {
    pub(super) fn step_for(&self, id: NodeId, wanted: &Record, decision: &Decision) -> Step {
        let resource = decision.request.resource;
        let prior = decision.question.prior.as_deref();
        let action = if decision.imported {
            Action::Import
        } else {
            decision.action
        };
        let mut step = self.step(id, action, wanted, prior);
        let Some(existing) = &decision.existing else {
            step.differences =
                difference::of_new(&self.catalog, resource, &decision.request.inputs);
            return step;
        };
        for name in &decision.changed {
            let forces = decision.forced_by.contains(name);
            let of = |sides| difference::of_property(&self.catalog, resource, name, sides, forces);
            let old_input = prior.and_then(|record| record.values.inputs.get(name));
            let mut found = of([old_input, wanted.values.inputs.get(name)]);
            // With the input as it was, the object itself has strayed from it.
            if found.is_empty() || prior.is_none() {
                found = of([
                    existing.outputs.get(name),
                    decision.planned.outputs.get(name),
                ]);
            }
            step.differences.extend(found);
        }
        if prior.is_some_and(|record| record.tainted) {
            step.notes.push("it is tainted".to_owned());
        }
        step.notes
            .extend(decision.question.replace_because.map(str::to_owned));
        let is_forced = step.differences.iter().any(|it| it.forces_replacement);
        if action == Action::Replace && !is_forced && step.notes.is_empty() {
            step.notes
                .push("its provider cannot change it in place".to_owned());
        }
        step
    }

    pub(super) fn step(
        &self,
        id: NodeId,
        action: Action,
        wanted: &Record,
        prior: Option<&Record>,
    ) -> Step {
        let moved_from = prior
            .map(|record| record.urn.clone())
            .filter(|urn| *urn != wanted.urn);
        let is_move = action == Action::Same && moved_from.is_some();
        Step {
            moved_from,
            inputs: wanted.values.inputs.clone(),
            ..step_of(
                wanted,
                if is_move { Action::Move } else { action },
                self.subject(id).label,
            )
        }
    }
}

pub(super) fn step_of(record: &Record, action: Action, label: String) -> Step {
    Step {
        action,
        urn: record.urn.clone(),
        token: record.token.clone(),
        name: record.name.clone(),
        label,
        parent: record.parent.clone(),
        moved_from: None,
        differences: Vec::new(),
        notes: Vec::new(),
        generated: Properties::new(),
        inputs: Properties::new(),
        is_component: record.component,
    }
}
