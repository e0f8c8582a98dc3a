//! Deletes records' objects, each after those of its dependents that are going too.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use pentaform_schema::Owner;

use super::run::{Run, Stopped, Task};
use super::steps::step_of;
use crate::program::NodeId;
use crate::provider::{Failure, Outcome};
use crate::report::{Action, Event, Progress};
use crate::state::{Operation, Record, RecordId};

#[derive(Default)]
pub(super) struct Deletions {
    open: BTreeMap<RecordId, Deletion>,
    finished: HashSet<RecordId>,
    /// Condemned records that nothing which stays depends on, and the same by type.
    free: HashSet<RecordId>,
    free_by_type: HashMap<String, Vec<RecordId>>,
    /// The creates of each type that wait for those.
    type_barriers: HashMap<String, Vec<Task>>,
    barriers: Vec<(usize, Option<Task>)>,
}

#[derive(Default)]
struct Deletion {
    /// How many dependents have yet to go.
    blocked_by: usize,
    unblocks: Vec<RecordId>,
    barriers: Vec<usize>,
    /// Records whose objects go with this one's, and that stay in state until it has gone.
    carries: Vec<RecordId>,
}

impl Deletions {
    /// Whether its deletion has been asked for in this run.
    pub(super) fn has(&self, id: RecordId) -> bool {
        self.open.contains_key(&id) || self.finished.contains(&id)
    }
}

impl Run<'_> {
    /// Works out which condemned records can go before the walk has updated anything.
    pub(super) fn note_early_deletions(&mut self) {
        let mut free = self.condemned.clone();
        let mut staying: Vec<RecordId> = self.state.records().map(|(id, _)| id).collect();
        staying.retain(|id| !free.contains(id));
        while let Some(record) = staying.pop().and_then(|id| self.state.get(id)) {
            // A superseded object too, since the dependent may not have left it yet.
            let held = record
                .dependencies
                .iter()
                .flat_map(|urn| self.state.with_urn(urn));
            staying.extend(held.filter(|id| free.remove(id)));
        }
        for (id, record) in self.state.records() {
            if free.contains(&id) && record.values.key.is_none() {
                self.deletions
                    .free_by_type
                    .entry(record.token.clone())
                    .or_default()
                    .push(id);
            }
        }
        self.deletions.free = free;
    }

    pub(super) fn free_records(&self) -> Vec<RecordId> {
        let free = self.deletions.free.iter().copied();
        free.filter(|id| self.claims.node(*id).is_none()).collect()
    }

    fn can_go_early(&self, id: RecordId) -> bool {
        self.going_ahead.contains(&id)
            || (self.deletions.free.contains(&id) && self.claims.node(id).is_none())
    }

    /// Has a create wait for what could be the very object that it makes: the
    /// holder of its physical key or, without one, any undeclared resource of its type.
    pub(super) fn after_clearing_way(
        &mut self,
        token: String,
        key: Option<String>,
        then: impl FnOnce(&mut Run) + Send + 'static,
    ) {
        if let Some(key) = &key {
            let holders = self.state.with_key(key).filter(|id| self.can_go_early(*id));
            return self.after_deleting(holders.collect(), then);
        }
        if let Some(ids) = self.deletions.free_by_type.remove(&token) {
            self.deletions
                .type_barriers
                .insert(token.clone(), vec![Box::new(then)]);
            let ids = ids.into_iter().filter(|id| self.can_go_early(*id));
            self.after_deleting(ids.collect(), move |run| {
                let creates = run.deletions.type_barriers.remove(&token);
                creates.into_iter().flatten().for_each(|create| create(run));
            });
        } else if let Some(creates) = self.deletions.type_barriers.get_mut(&token) {
            creates.push(Box::new(then));
        } else {
            then(self);
        }
    }

    pub(super) fn being_deleted_with_key(&self, wanted: &Record) -> Option<RecordId> {
        let is_running = |id: &RecordId| {
            self.deletions.open.contains_key(id)
                && self
                    .state
                    .get(*id)
                    .is_some_and(|r| r.intent == Some(Operation::Delete))
        };
        self.state
            .with_key(wanted.values.key.as_ref()?)
            .find(is_running)
    }

    /// Has a resource visited again once a deletion that a dependency asked for is done.
    pub(super) fn wait_if_being_deleted(&mut self, node: NodeId) -> bool {
        let record = self.record_of(node).map(|(id, _)| id);
        let Some(id) = record.filter(|id| self.deletions.open.contains_key(id)) else {
            return false;
        };
        self.after_deleting(vec![id], move |run| run.walk.ready.push_back(node));
        true
    }

    /// Deletes these, and before them their dependents that can go, then carries on.
    pub(super) fn after_deleting(
        &mut self,
        mut ids: Vec<RecordId>,
        then: impl FnOnce(&mut Run) + Send + 'static,
    ) {
        self.open_deletions(ids.clone());
        let deletions = &mut self.deletions;
        ids.retain(|id| deletions.open.contains_key(id));
        if ids.is_empty() {
            return then(self);
        }
        for id in &ids {
            deletions
                .open
                .entry(*id)
                .or_default()
                .barriers
                .push(deletions.barriers.len());
        }
        deletions.barriers.push((ids.len(), Some(Box::new(then))));
    }

    pub(super) fn delete_all(&mut self, ids: Vec<RecordId>) -> Result<(), Stopped> {
        self.open_deletions(ids);
        self.drive()
    }

    fn open_deletions(&mut self, mut pending: Vec<RecordId>) {
        let mut opened = Vec::new();
        while let Some(id) = pending.pop() {
            let Some(record) = self
                .state
                .get(id)
                .filter(|_| !self.deletions.has(id))
                .cloned()
            else {
                continue;
            };
            self.deletions.open.insert(id, Deletion::default());
            pending.extend(
                self.state
                    .dependents(&record.urn)
                    .filter(|id| self.can_go_early(*id)),
            );
            opened.push((id, record));
        }
        for (id, record) in &opened {
            let mut blocked_by = 0;
            for dependent in self.state.dependents(&record.urn) {
                if let Some(deletion) = self.deletions.open.get_mut(&dependent) {
                    deletion.unblocks.push(*id);
                    blocked_by += 1;
                }
            }
            self.deletions.open.entry(*id).or_default().blocked_by = blocked_by;
            if blocked_by == 0 {
                self.queue_deletion(*id);
            }
        }
    }

    /// An old object and a new one share a URN, so deletions can seem to wait for each other. With
    /// nothing else to do, the oldest superseded one goes. Says whether there was any.
    pub(super) fn unblock_deletions(&mut self) -> bool {
        let blocked = self
            .deletions
            .open
            .iter()
            .filter(|(_, deletion)| deletion.blocked_by > 0);
        let is_current = |id: &RecordId| self.state.get(*id).is_some_and(|r| !r.superseded);
        let Some(id) = blocked.map(|(id, _)| *id).min_by_key(is_current) else {
            return false;
        };
        self.deletions.open.entry(id).or_default().blocked_by = 0;
        self.queue_deletion(id);
        true
    }

    fn queue_deletion(&mut self, id: RecordId) {
        self.queue(move |run| {
            let Some(record) = run.state.get(id).cloned() else {
                return run.finish_deletion(id);
            };
            if let Err(cause) = run.delete(id, &record) {
                run.report(run.subject_of(&record).diagnostic(cause));
            }
        });
    }

    fn delete(&mut self, id: RecordId, record: &Arc<Record>) -> Result<(), String> {
        let Some(object) = record
            .values
            .object
            .clone()
            .filter(|_| !self.is_only_forgotten(id, record))
        else {
            self.finish_deletion(id);
            return Ok(());
        };
        if let Some(container) = self.container_of(record) {
            self.deletions
                .open
                .entry(container)
                .or_default()
                .carries
                .push(id);
            self.unblock_after(id);
            return Ok(());
        }
        let resource = self.catalog.resource(&record.token)?;
        let instance = self.instance_of(record)?;
        let subject = self.subject_of(record);
        let progress = Progress {
            operation: Operation::Delete,
            urn: record.urn.clone(),
            label: subject.label.clone(),
        };
        self.frontend.event(Event::Started(&progress));
        self.state
            .update(id, |record| record.intent = Some(Operation::Delete));
        let (intent_before, token) = (record.intent, record.token.clone());
        let timeout = record.timeouts.delete;
        let call = move || instance.provider()?.delete(resource, &object, timeout);
        self.launch(call, move |run, result: Result<(), Failure>| {
            let Err(failure) = result else {
                run.frontend.event(Event::Finished(&progress));
                run.walk
                    .made_before_deleting
                    .insert(token, run.walk.created.len());
                return run.finish_deletion(id);
            };
            run.frontend.event(Event::Failed(&progress));
            // After anything but a clean failure the intent stays, so the next run reads it first.
            match failure.outcome {
                Outcome::Unchanged => run.state.update(id, |record| record.intent = intent_before),
                // That read starts from the provider's own form, and brings new outputs.
                Outcome::Partial(left) => run.state.update(id, |record| {
                    record.secret |= left.has_secret();
                    if let Some(object) = &mut record.values.object {
                        Arc::make_mut(object).private = left.private;
                    }
                }),
                Outcome::Unready(_) | Outcome::Unknown => {}
            }
            run.report_problems(&subject, Owner::Inputs(resource), &failure.problems);
        });
        Ok(())
    }

    /// Whether the record goes and the provider is not called.
    fn is_only_forgotten(&self, id: RecordId, record: &Record) -> bool {
        let is_going = |id: RecordId| self.deletions.open.contains_key(&id);
        let mut sharers = record
            .values
            .key
            .iter()
            .flat_map(|key| self.state.with_key(key));
        self.is_retained(id, record)
            || !self.has_real_object(record)
            || sharers.any(|other| other != id && !is_going(other))
    }

    /// The record that it is to be deleted with, if that one's object is going.
    fn container_of(&self, record: &Record) -> Option<RecordId> {
        let id = self.state.current(record.deleted_with.as_ref()?)?;
        let always_deletes = |resource| {
            let factory = self.factory(self.catalog.package_of(resource));
            factory.is_ok_and(|it| it.nature().always_deletes)
        };
        if self
            .catalog
            .resource(&record.token)
            .is_ok_and(always_deletes)
        {
            return None;
        }
        let container = self.state.get(id)?;
        let is_deleted = !container.is_vacant() && !self.is_only_forgotten(id, container);
        (is_deleted && self.deletions.open.contains_key(&id)).then_some(id)
    }

    /// Starts the deletions that were waiting only for this one.
    fn unblock_after(&mut self, id: RecordId) {
        let deletion = self.deletions.open.get_mut(&id);
        for next in deletion
            .map(|it| std::mem::take(&mut it.unblocks))
            .unwrap_or_default()
        {
            let waiting = self.deletions.open.get_mut(&next);
            if let Some(waiting) = waiting.filter(|waiting| waiting.blocked_by > 0) {
                waiting.blocked_by -= 1;
                if waiting.blocked_by == 0 {
                    self.queue_deletion(next);
                }
            }
        }
    }

    fn finish_deletion(&mut self, id: RecordId) {
        let deletion = self.deletions.open.get_mut(&id);
        for carried in deletion
            .map(|it| std::mem::take(&mut it.carries))
            .unwrap_or_default()
        {
            self.finish_deletion(carried);
        }
        if self.claims.node(id).is_some() {
            self.state.update(id, Record::vacate);
        } else if let Some(record) = self.state.get(id).cloned() {
            if !record.is_vacant() && !self.walk.superseded.contains(&id) {
                let action = if self.is_retained(id, &record) {
                    Action::Forget
                } else {
                    Action::Delete
                };
                self.walk
                    .removals
                    .push(step_of(&record, action, self.subject_of(&record).label));
            }
            self.state.remove(id);
        }
        self.deletions.finished.insert(id);
        self.unblock_after(id);
        let deletion = self.deletions.open.remove(&id).unwrap_or_default();
        for barrier in deletion.barriers {
            let (remaining, then) = &mut self.deletions.barriers[barrier];
            *remaining -= 1;
            if let Some(then) = then.take_if(|_| *remaining == 0) {
                then(self);
            }
        }
    }
}
