//! The first pass: what would be done, with nothing changed.

use std::collections::{BTreeSet, HashMap};

use super::decision::Decision;
use super::difference;
use super::resource::PROTECTED;
use super::run::{Run, Stopped};
use super::steps::step_of;
use super::walk::Pass;
use crate::program::{Declaration, NodeId};
use crate::report::{Action, Event, Plan, Step};
use crate::secrecy::Confidences;
use crate::state::{Record, RecordId};
use crate::{Urn, Value};

/// A planned replacement, as far as its place in the order of deletions goes.
pub(super) struct Replacement {
    node: NodeId,
    deletes_first: bool,
    /// What the properties that force it come from.
    forced_through: BTreeSet<Urn>,
    /// It is due whatever its unknown inputs turn out to be.
    is_certain: bool,
}

impl Run<'_> {
    pub(super) fn refresh_if_asked(&mut self) -> Result<(), Stopped> {
        if self.scope.refresh {
            self.read_world()?;
        }
        Ok(())
    }

    pub(super) fn note_planned(&mut self, wanted: &Record) {
        self.walk.needs_key |= wanted.secret;
        if self.scope.is_partial() {
            self.walk
                .planned_dependencies
                .insert(wanted.urn.clone(), wanted.dependencies.clone());
        }
    }

    pub(super) fn plan(&mut self) -> Result<Plan, Stopped> {
        self.finish_walk()?;
        self.refuse_interrupted_creates()?;
        self.check_selectors();
        self.check_scope();
        self.order_replacements();
        let unclaimed = self.unclaimed();
        self.walk.removals = self.removal_steps(&unclaimed);
        self.verdict()?;
        self.point_out_renames();
        self.approved = self
            .walk
            .steps
            .iter()
            .map(|(node, step)| (*node, step.action))
            .collect();
        let plan = self.take_plan();
        self.condemned = unclaimed
            .into_iter()
            .filter(|id| self.is_abandoned(*id))
            .collect();
        self.frontend.event(Event::Plan(&plan));
        Ok(plan)
    }

    pub(super) fn take_plan(&mut self) -> Plan {
        let steps = std::mem::take(&mut self.walk.steps);
        Plan {
            steps: steps
                .into_values()
                .chain(self.walk.removals.drain(..))
                .collect(),
            outputs: self.walk.outputs.clone(),
            incomplete: self.graph.has_unanswered_callbacks() && self.walk.pass == Pass::Plan,
            ..Plan::default()
        }
    }

    pub(super) fn plan_step(
        &mut self,
        id: NodeId,
        mut step: Step,
        wanted: &Record,
        decision: Decision,
    ) {
        let question = &decision.question;
        self.note_planned(wanted);
        if let (Action::Replace, Some((record, prior))) = (decision.action, self.record_of(id)) {
            let forcing = || decision.forced_by.iter();
            let sources = forcing().filter_map(|name| prior.property_dependencies.get(name));
            let is_settled = |name: &String| question.inputs.get(name).is_none_or(Value::is_known);
            let replacement = Replacement {
                node: id,
                deletes_first: decision.deletes_first,
                forced_through: sources.flatten().cloned().collect(),
                is_certain: prior.tainted
                    || question.replace_because.is_some()
                    || forcing().any(is_settled),
            };
            if !replacement.deletes_first {
                step.notes.push(CREATES_FIRST.to_owned());
            }
            self.walk.replacements.insert(record, replacement);
        }
        self.walk.steps.insert(id, step);
        match &decision.existing {
            Some(object) if decision.action == Action::Same => {
                self.settle_with_object(id, question, object);
            }
            _ => {
                self.walk.changing.insert(id);
                let confidences = Confidences::new(&question.inputs, &question.instance.config);
                let planned_id = confidences.marked(decision.planned.id.clone());
                self.settle_resource(
                    id,
                    planned_id,
                    Value::Object(decision.planned.outputs.clone()),
                );
            }
        }
        self.decisions.insert(id, decision);
    }

    /// A provider whose configuration is unknown is not started.
    pub(super) fn plan_without_provider(
        &mut self,
        id: NodeId,
        declared: &Declaration,
        wanted: &Record,
        prior: Option<&Record>,
    ) {
        let step = if prior.is_some_and(|record| !record.is_vacant()) {
            Step {
                notes: vec!["its provider's configuration is not known yet".to_owned()],
                ..self.step(id, Action::Undetermined, wanted, prior)
            }
        } else {
            let action = if declared.import.is_some() {
                Action::Import
            } else {
                Action::Create
            };
            Step {
                differences: difference::of_new(
                    &self.catalog,
                    declared.resource,
                    &wanted.values.inputs,
                ),
                ..self.step(id, action, wanted, prior)
            }
        };
        self.note_planned(wanted);
        self.walk.steps.insert(id, step);
        self.walk.changing.insert(id);
        self.settle_resource(id, Value::Unknown, Value::Unknown);
    }

    /// Finds the dependents that must be deleted before a resource that is deleted first.
    fn order_replacements(&mut self) {
        let replacements = std::mem::take(&mut self.walk.replacements);
        let first = replacements
            .iter()
            .filter(|(_, replacement)| replacement.deletes_first);
        let mut pending: Vec<RecordId> = first.map(|(id, _)| *id).collect();
        while let Some(id) = pending.pop() {
            let Some(record) = self.state.get(id) else {
                continue;
            };
            for dependent in self.state.dependents(&record.urn) {
                let Some(replacement) = replacements.get(&dependent) else {
                    continue;
                };
                let must = replacement.forced_through.contains(&record.urn)
                    || (replacement.is_certain && replacement.deletes_first);
                if must && self.going_ahead.insert(dependent) {
                    pending.push(dependent);
                    let note = format!("deleted before {}", self.subject_of(record).label);
                    if let Some(step) = self.walk.steps.get_mut(&replacement.node) {
                        step.notes.retain(|note| note != CREATES_FIRST);
                        step.notes.push(note);
                    }
                }
            }
        }
    }

    pub(super) fn unclaimed(&self) -> Vec<RecordId> {
        let ids = self.state.records().map(|(id, _)| id);
        ids.filter(|id| self.is_unclaimed(*id)).collect()
    }

    /// The steps for records that nothing declares. Reports those that cannot be taken.
    pub(super) fn removal_steps(&mut self, ids: &[RecordId]) -> Vec<Step> {
        let mut steps = Vec::new();
        for id in ids.iter().rev() {
            let Some(record) = self.state.get(*id).filter(|r| !r.is_vacant()).cloned() else {
                continue;
            };
            let subject = self.subject_of(&record);
            let (action, note) = if let Some(seeker) = self.seeker_of(*id) {
                let label = self.subject(seeker).label;
                let note = format!("{label} may name its object, so it stays until that is read");
                (Action::Undetermined, Some(note))
            } else if !self.is_abandoned(*id) {
                let note = "a callback that has yet to run may declare it";
                (Action::Undetermined, Some(note.to_owned()))
            } else if self.is_retained(*id, &record) {
                (Action::Forget, Some("the object is retained".to_owned()))
            } else {
                let note = record.superseded.then(|| "it has been replaced".to_owned());
                (Action::Delete, note)
            };
            if action != Action::Undetermined && record.protect && !record.superseded {
                self.report(subject.diagnostic(PROTECTED));
            }
            if action == Action::Delete
                && self.has_real_object(&record)
                && let Err(cause) = self.instance_of(&record)
            {
                self.report(subject.diagnostic(cause));
            }
            let mut step = step_of(&record, action, subject.label);
            step.notes.extend(note);
            steps.push(step);
        }
        steps
    }

    /// One create and one delete of a type is most often a rename.
    fn point_out_renames(&mut self) {
        let mut by_type: HashMap<String, (Vec<&mut Step>, Vec<&Step>)> = HashMap::new();
        for step in self
            .walk
            .steps
            .values_mut()
            .filter(|step| step.action == Action::Create)
        {
            by_type.entry(step.token.clone()).or_default().0.push(step);
        }
        for step in self
            .walk
            .removals
            .iter()
            .filter(|step| step.action == Action::Delete)
        {
            by_type.entry(step.token.clone()).or_default().1.push(step);
        }
        let pairs = by_type.into_values().filter_map(|(creates, deletes)| {
            let ([new], [old]) = (<[_; 1]>::try_from(creates).ok()?, &deletes[..]) else {
                return None;
            };
            Some((new, *old))
        });
        let pairs = Vec::from_iter(pairs);
        let renamed = pairs.iter().map(|(new, old)| (new.urn.clone(), &old.urn));
        let renamed: HashMap<_, _> = renamed.collect();
        for (new, old) in pairs {
            let earlier_parent = new.parent.as_ref().and_then(|it| renamed.get(it).copied());
            // A parent's alias covers its children.
            let parent_covers = earlier_parent.is_some() && earlier_parent == old.parent.as_ref();
            let alias = match (parent_covers, new.name == old.name) {
                (true, true) => continue,
                _ if parent_covers || new.parent == old.parent => {
                    format!("the name {:?}", old.name)
                }
                _ => format!("the URN {:?}", old.urn.as_str()),
            };
            let label = &old.label;
            let note = format!("if this is {label} renamed, keep it by an alias with {alias}");
            new.notes.push(note);
        }
    }
}

const CREATES_FIRST: &str = "the new object is made before the old one is deleted";
