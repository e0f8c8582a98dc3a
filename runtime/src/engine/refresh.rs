//! Brings state up to date with its objects as they are now.

use std::collections::BTreeSet;

use super::difference;
use super::run::{Run, Stopped, Subject};
use super::steps::step_of;
use crate::provider::Object;
use crate::report::{Action, Event, Plan, Step};
use crate::state::{Record, RecordId};

impl Run<'_> {
    /// Reads every object in scope into the state in memory, and says how each has drifted.
    pub(super) fn read_world(&mut self) -> Result<Vec<Step>, Stopped> {
        let records = self
            .state
            .records()
            .filter(|(id, _)| self.records_in_scope.contains(id));
        let records: Vec<_> = records.map(|(id, record)| (id, record.clone())).collect();
        for (id, record) in records {
            if record.values.object.is_some() && self.has_real_object(&record) {
                self.fetch(&record, None, move |run, subject, found| {
                    run.refreshed(id, subject, found)
                });
            }
        }
        self.drive()?;
        let mut steps = std::mem::take(&mut self.walk.removals);
        steps.sort_by(|left, right| left.urn.cmp(&right.urn));
        Ok(steps)
    }

    fn refreshed(&mut self, id: RecordId, subject: Subject, found: Option<Object>) {
        let Some(record) = self.state.get(id).cloned() else {
            return;
        };
        let mut step = step_of(&record, Action::Same, subject.label);
        match (
            found,
            &record.values.object,
            self.catalog.resource(&record.token),
        ) {
            (Some(now), Some(before), Ok(resource)) => {
                for name in before
                    .outputs
                    .keys()
                    .chain(now.outputs.keys())
                    .collect::<BTreeSet<_>>()
                {
                    let sides = [before.outputs.get(name), now.outputs.get(name)];
                    let found =
                        difference::of_property(&self.catalog, resource, name, sides, false);
                    step.differences.extend(found);
                }
                if !step.differences.is_empty() {
                    step.action = Action::Update;
                }
                self.store_object(id, now);
            }
            _ => {
                step.action = Action::Forget;
                step.notes.push("the object is gone".to_owned());
                self.state.update(id, Record::vacate);
            }
        }
        self.walk.removals.push(step);
    }

    pub(super) fn refresh(&mut self) -> Result<Plan, Stopped> {
        self.check_selectors();
        let steps = self.read_world()?;
        self.store_if_approved(steps)
    }

    pub(super) fn store_if_approved(&mut self, steps: Vec<Step>) -> Result<Plan, Stopped> {
        let plan = Plan {
            steps,
            outputs: self.state.outputs().clone(),
            state_only: true,
            ..Plan::default()
        };
        self.frontend.event(Event::Plan(&plan));
        self.seek_approval(&plan)?;
        self.state.sweep();
        self.drive()?;
        Ok(plan)
    }
}
