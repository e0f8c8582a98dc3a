//! The second pass: makes the approved changes, recording each intent before its call.

use std::sync::Arc;

use super::decision::Decision;
use super::has_secret;
use super::run::{Run, Stopped};
use super::walk::{Pass, Walk};
use crate::Diagnostic;
use crate::program::NodeId;
use crate::provider::{Failure, Object, Outcome, Ticket};
use crate::report::{Action, Event, Plan, Progress, Step};
use crate::state::{Operation, Record};

impl Run<'_> {
    pub(super) fn plan_and_apply(&mut self) -> Result<Plan, Stopped> {
        let plan = self.plan()?;
        self.seek_approval(&plan)?;
        if self.walk.needs_key || has_secret(&plan.outputs) {
            self.state
                .require_key()
                .map_err(|error| self.halt(Diagnostic::new(error)))?;
        }

        self.walk = Walk::new(Pass::Apply);
        self.note_early_deletions();
        let top_level = self
            .graph
            .ids()
            .filter(|id| self.graph[*id].origin.is_none());
        self.activate(top_level.collect::<Vec<_>>());
        if let Err(stopped) = self.finish_walk() {
            // Only with --continue-on-error does anything start after a failure.
            self.delete_all(self.free_records())?;
            return Err(stopped);
        }
        if self.graph.ids().next().is_some() || !self.scope.is_partial() {
            self.state.set_outputs(self.walk.outputs.clone());
        }

        let mut unclaimed = self.unclaimed();
        unclaimed.retain(|id| self.is_abandoned(*id));
        let replaced = &self.walk.superseded;
        let late = unclaimed
            .iter()
            .filter(|id| !self.condemned.contains(id) && !replaced.contains(id));
        let late = self.removal_steps(&late.copied().collect::<Vec<_>>());
        self.verdict()?;
        self.approve_late(late)?;
        self.delete_all(unclaimed)?;
        self.read_back()?;
        self.state.sweep();
        self.drive()?;
        Ok(self.take_plan())
    }

    /// Asks again about steps that destroy something and that the approved plan did not have.
    fn approve_late(&mut self, steps: Vec<Step>) -> Result<(), Stopped> {
        if steps.is_empty() {
            return Ok(());
        }
        let plan = Plan {
            steps,
            late: true,
            ..Plan::default()
        };
        self.frontend.event(Event::Plan(&plan));
        self.seek_approval(&plan)
    }

    pub(super) fn apply_step(
        &mut self,
        id: NodeId,
        mut step: Step,
        wanted: Record,
        decision: Decision,
    ) {
        let prior = self.record_of(id).map(|(record, _)| record);
        let was_deleted = prior.is_some_and(|record| self.deletions.has(record));
        let is_replace = decision.action == Action::Replace;
        // A dependency may have had it deleted while its provider was planning it.
        if was_deleted && decision.existing.is_some() && !is_replace {
            let again = move |run: &mut Run| run.walk.ready.push_back(id);
            return self.after_deleting(prior.into_iter().collect(), again);
        }
        if self.is_halted() {
            return;
        }
        if was_deleted {
            step.action = Action::Replace;
        } else if is_replace
            && self.approved.insert(id, Action::Replace) != Some(Action::Replace)
            && self.approve_late(vec![step.clone()]).is_err()
        {
            return;
        }
        self.walk.steps.insert(id, step);
        if let Some(record) = prior {
            self.going_ahead.remove(&record);
        }
        match (decision.action, decision.existing.clone()) {
            (Action::Same, Some(object)) => {
                self.record_result(id, wanted, &decision, object, false)
            }
            (Action::Update, Some(_)) => self.queue(move |run| run.update(id, wanted, decision)),
            _ => {
                let first = prior.filter(|_| was_deleted || (is_replace && decision.deletes_first));
                self.after_deleting(first.into_iter().collect(), move |run| {
                    let (token, key) = (wanted.token.clone(), wanted.values.key.clone());
                    run.after_clearing_way(token, key, move |run| {
                        run.queue(move |run| run.create(id, wanted, decision));
                    });
                });
            }
        }
    }

    fn create(&mut self, id: NodeId, wanted: Record, decision: Decision) {
        if let Some(going) = self.being_deleted_with_key(&wanted) {
            let again = move |run: &mut Run| run.queue(move |run| run.create(id, wanted, decision));
            return self.after_deleting(vec![going], again);
        }
        let earlier = self.record_of(id).and_then(|(_, r)| r.ticket.clone());
        let ticket = earlier.map_or_else(Ticket::fresh, |text| Ticket {
            text,
            is_resumed: true,
        });
        let scope = decision.question.instance.ticket_scope();
        let mut intent = Record {
            intent: Some(Operation::Create),
            ticket: scope.is_some().then(|| ticket.text.clone()),
            ..wanted.clone()
        };
        intent.values.ticket_scope = scope;
        // With the old object still there, both stay in state until it is deleted.
        let old = self
            .record_of(id)
            .filter(|(_, r)| !r.is_vacant() && decision.existing.is_some());
        let old = old.map(|(old, _)| old);
        // An earlier attempt may have left an object, which a failure now must not hide.
        let is_retry = self
            .record_of(id)
            .is_some_and(|(_, r)| r.intent == Some(Operation::Create));
        let new = match old {
            Some(old) => {
                self.state.update(old, |record| {
                    record.superseded = true;
                    record.retain_on_delete |= wanted.retain_on_delete;
                    record.urn = wanted.urn.clone();
                });
                self.walk.superseded.insert(old);
                let new = self.state.insert(intent);
                self.claims.set(id, new);
                new
            }
            None => self.write_record(id, intent),
        };
        self.walk.created.push(new);
        self.call_apply(id, Some(ticket), wanted, decision, move |run| {
            if let Some(old) = old {
                run.state.update(old, |record| record.superseded = false);
            }
            if !is_retry {
                run.state.remove(new);
            }
        });
    }

    fn update(&mut self, id: NodeId, wanted: Record, decision: Decision) {
        // Until the update is done, the object depends on what it did before.
        let mut before = self
            .record_of(id)
            .map_or(wanted.clone(), |(_, r)| Record::clone(&r));
        let (existing, factory) = (
            decision.existing.clone(),
            &decision.question.instance.factory,
        );
        let meanwhile = existing.as_ref().and_then(|it| factory.while_updating(it));
        before.values.object = meanwhile.map(Arc::new).or(existing.clone());
        before.secret |= wanted.secret;
        before.intent = Some(Operation::Update);
        let record = self.write_record(id, before);
        self.call_apply(id, None, wanted, decision, move |run| {
            run.state.update(record, |record| {
                record.intent = None;
                record.values.object = existing;
            });
        });
    }

    /// A create has a ticket. `undo` takes the intent back, for a failure that changed nothing.
    fn call_apply(
        &mut self,
        id: NodeId,
        ticket: Option<Ticket>,
        mut wanted: Record,
        decision: Decision,
        undo: impl FnOnce(&mut Run) + Send + 'static,
    ) {
        let operation = match ticket {
            Some(_) => Operation::Create,
            None => Operation::Update,
        };
        let progress = Progress {
            operation,
            urn: wanted.urn.clone(),
            label: self.subject(id).label,
        };
        self.frontend.event(Event::Started(&progress));
        let decision = Arc::new(decision);
        let call = {
            let decision = decision.clone();
            move || {
                let provider = decision.question.instance.provider()?;
                match &ticket {
                    Some(ticket) => provider.create(&decision.request, &decision.planned, ticket),
                    None => provider.apply(&decision.request, &decision.planned),
                }
            }
        };
        self.launch(call, move |run, result: Result<Object, Failure>| {
            let mut failure = match result {
                Ok(object) => {
                    run.frontend.event(Event::Finished(&progress));
                    return run.record_result(id, wanted, &decision, Arc::new(object), false);
                }
                Err(failure) => failure,
            };
            run.frontend.event(Event::Failed(&progress));
            match std::mem::take(&mut failure.outcome) {
                Outcome::Unchanged => undo(run),
                Outcome::Unknown => {}
                Outcome::Unready(object) => {
                    wanted.intent = Some(Operation::Update);
                    wanted.secret |= has_secret(&decision.request.prior_inputs);
                    run.record_result(id, wanted, &decision, Arc::from(object), true);
                }
                Outcome::Partial(object) => {
                    wanted.tainted = operation == Operation::Create;
                    if operation == Operation::Update {
                        wanted
                            .values
                            .inputs
                            .clone_from(&decision.request.prior_inputs);
                        wanted.secret |= has_secret(&wanted.values.inputs);
                    }
                    run.record_result(id, wanted, &decision, Arc::from(object), true);
                }
            }
            run.fail_resource(id, &failure);
        });
    }

    fn record_result(
        &mut self,
        id: NodeId,
        mut wanted: Record,
        decision: &Decision,
        mut object: Arc<Object>,
        is_partial: bool,
    ) {
        self.mark_secrets(&decision.question, &mut Arc::make_mut(&mut object).outputs);
        self.make_storable(&wanted.urn, Arc::make_mut(&mut object));
        wanted.secret |= object.has_secret();
        wanted.values.object = Some(object.clone());
        self.write_record(id, wanted);
        if !is_partial {
            self.settle_with_object(id, &decision.question, &object);
        }
    }

    /// A deletion that had to follow a create of its type may have taken the new object with it.
    fn read_back(&mut self) -> Result<(), Stopped> {
        for (position, id) in std::mem::take(&mut self.walk.created)
            .into_iter()
            .enumerate()
        {
            let at_risk = |record: &&Arc<Record>| {
                self.walk
                    .made_before_deleting
                    .get(&record.token)
                    .is_some_and(|made| position < *made)
            };
            let Some(record) = self.state.get(id).filter(at_risk).cloned() else {
                continue;
            };
            self.fetch(&record, None, move |run, subject, found| {
                if found.is_none() {
                    run.state.update(id, Record::vacate);
                    run.report(subject.diagnostic(
                        "it is gone: it was the same object as one that was deleted after it had \
                         been made. Run `pentaform up` again to make it anew",
                    ));
                }
            });
        }
        self.drive()
    }
}
