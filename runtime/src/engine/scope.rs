//! Runs that touch only some resources, and what they must refuse.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::run::Run;
use crate::program::{Fault, NodeId};
use crate::report::Action;
use crate::state::{Record, RecordId};
use crate::{Diagnostic, Urn, Value};

/// What a run is about. A selector is a URN or a logical name, in which `*` stands for any text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Scope {
    /// Only these and their descendants, unless there are none.
    pub targets: Vec<String>,
    /// Also whatever depends on a target.
    pub target_dependents: bool,
    /// Not these or their descendants.
    pub excludes: Vec<String>,
    /// Replace these, whether or not they have changed.
    pub replace: Vec<String>,
    /// Read every object before planning.
    pub refresh: bool,
}

impl Scope {
    pub(super) fn is_partial(&self) -> bool {
        !self.targets.is_empty() || !self.excludes.is_empty()
    }

    fn covers(&self, urn: &Urn, depends_on_target: bool) -> bool {
        let is_targeted = self.targets.is_empty()
            || (self.target_dependents && depends_on_target)
            || self.targets.iter().any(|selector| urn.is_within(selector));
        is_targeted && !self.excludes.iter().any(|selector| urn.is_within(selector))
    }
}

impl Run<'_> {
    /// Works out which records are in scope, for those that no declaration claims.
    pub(super) fn scope_records(&mut self) {
        let covered = self
            .state
            .records()
            .filter(|(_, r)| self.scope.covers(&r.urn, false));
        let mut pending: Vec<RecordId> = covered.map(|(id, _)| id).collect();
        self.records_in_scope = pending.iter().copied().collect();
        while let Some(record) = pending.pop().and_then(|id| self.state.get(id)) {
            for id in self.state.dependents(&record.urn) {
                let covered = self
                    .state
                    .get(id)
                    .is_some_and(|r| self.scope.covers(&r.urn, true));
                if covered && self.records_in_scope.insert(id) {
                    pending.push(id);
                }
            }
        }
    }

    /// Whether the run may change what this node declares. Its dependencies have been asked first.
    pub(super) fn enter_scope(&mut self, id: NodeId) -> bool {
        if !self.scope.is_partial() {
            return true;
        }
        let deps = self.graph[id]
            .operands
            .iter()
            .filter_map(|op| self.walk.result(*op)?.as_ref().ok());
        let mut deps = deps.flat_map(|resolved| resolved.deps.iter());
        let depends_on_target = deps.any(|dep| self.walk.in_scope.contains(dep));
        let identity = self.graph.identity(id);
        let is_in = identity.is_ok_and(|own| self.scope.covers(&own.urn, depends_on_target));
        if is_in {
            self.walk.in_scope.insert(id);
        }
        is_in
    }

    /// A resource out of scope stays as it is recorded, or stays absent.
    pub(super) fn pass_over(&mut self, id: NodeId) -> Result<(), Fault> {
        let record = self.record_of(id).map(|(_, record)| record);
        match record
            .as_ref()
            .and_then(|record| Some((record, record.values.object.clone()?)))
        {
            Some((record, object)) => {
                if let Some(key) = &record.values.key {
                    self.reserve_key(id, key)?;
                }
                let step = self.step(id, Action::Same, record, None);
                self.walk.steps.insert(id, step);
                self.settle_resource(
                    id,
                    record.marked_id(),
                    Value::Object(object.outputs.clone()),
                );
            }
            None => self.settle(id, Err(Fault::OutOfScope(id))),
        }
        Ok(())
    }

    /// Reports each selector that matches nothing, since it would be silently without effect.
    pub(super) fn check_selectors(&mut self) {
        let declared = self
            .graph
            .ids()
            .filter_map(|id| self.graph.identity(id).ok());
        let mut known: Vec<(&Urn, &str)> =
            declared.map(|own| (&own.urn, own.name.as_str())).collect();
        known.extend(
            self.state
                .records()
                .map(|(_, record)| (&record.urn, record.name.as_str())),
        );
        let Scope {
            targets,
            excludes,
            replace,
            ..
        } = &self.scope;
        let selectors = targets.iter().chain(excludes).chain(replace);
        let idle = selectors.filter(|selector| !known.iter().any(|(urn, _)| urn.is(selector)));
        let errors = idle.map(|selector| {
            let names = known.iter().map(|(_, name)| *name);
            let hint =
                pentaform_schema::did_you_mean(selector, names, "give a logical name or a URN");
            Diagnostic::new(format!("`{selector}` matches no resource; {hint}"))
        });
        errors
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|error| self.report(error));
    }

    /// Refuses a scope that would leave a record referring to what is gone, or in a cycle.
    pub(super) fn check_scope(&mut self) {
        if !self.scope.is_partial() {
            return;
        }
        let stays_as_it_is = |id: RecordId| match self.claims.node(id) {
            Some(node) => !self.walk.in_scope.contains(&node),
            None => !self.is_abandoned(id),
        };
        let mut errors = Vec::new();
        let mut edges: BTreeMap<&Urn, &BTreeSet<Urn>> = BTreeMap::new();
        for (id, record) in self.state.records().filter(|(id, _)| stays_as_it_is(*id)) {
            if !record.superseded {
                edges.insert(&record.urn, &record.dependencies);
            }
            let uses = |urn: &Urn| {
                record
                    .property_dependencies
                    .values()
                    .any(|urns| urns.contains(urn))
            };
            for urn in record.dependencies.iter().filter(|_| !record.is_vacant()) {
                let Some(needed) = self.state.current(urn).filter(|needed| *needed != id) else {
                    continue;
                };
                if self.is_abandoned(needed)
                    || (self.walk.replacements.contains_key(&needed) && uses(urn))
                {
                    errors.push(self.needs_what_goes(record, urn));
                }
            }
        }
        edges.extend(&self.walk.planned_dependencies);
        if let Some(urn) = in_a_cycle(&edges) {
            errors.push(Diagnostic::new(format!(
                "{urn} would be in a cycle with resources that this run leaves as they are \
                 recorded; include those that it depends on"
            )));
        }
        errors.into_iter().for_each(|error| self.report(error));
    }

    fn needs_what_goes(&self, record: &Record, urn: &Urn) -> Diagnostic {
        self.subject_of(record).diagnostic(format!(
            "it depends on {urn}, which would be deleted, and is itself left out of this run; \
             include it, or pass --target-dependents"
        ))
    }
}

fn in_a_cycle<'a>(edges: &BTreeMap<&'a Urn, &'a BTreeSet<Urn>>) -> Option<&'a Urn> {
    let (mut seen, mut open) = (HashSet::new(), HashSet::new());
    // Each URN is pushed to be entered, and again to be left.
    let mut pending: Vec<(&Urn, bool)> = edges.keys().map(|urn| (*urn, false)).collect();
    while let Some((urn, leaving)) = pending.pop() {
        if leaving {
            open.remove(urn);
        } else if open.contains(urn) {
            return Some(urn);
        } else if seen.insert(urn) {
            open.insert(urn);
            pending.push((urn, true));
            pending.extend(
                edges
                    .get(urn)
                    .into_iter()
                    .copied()
                    .flatten()
                    .map(|next| (next, false)),
            );
        }
    }
    None
}
