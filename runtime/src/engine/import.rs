//! Brings one object that state has not known into it, by its id.

use std::sync::Arc;

use pentaform_schema::{Owner, Property, ResourceKind};

use super::run::{Run, Stopped, Subject};
use super::steps::step_of;
use super::{difference, has_secret};
use crate::check::as_input;
use crate::provider::Object;
use crate::report::{Action, Plan, Step};
use crate::state::{Operation, Record, RecordId};
use crate::{Diagnostic, Urn};

/// An existing object to bring under management.
#[derive(Debug, Clone)]
pub struct Import {
    /// A token, or a name as the program spells it.
    pub kind: String,
    pub name: String,
    pub id: String,
    pub parent: Option<Urn>,
    pub provider: Option<Urn>,
    pub protect: bool,
}

impl Run<'_> {
    pub(super) fn import(&mut self, import: Import) -> Result<Plan, Stopped> {
        let record = self
            .record_to_import(&import)
            .map_err(|cause| self.halt(Diagnostic::new(cause)))?;
        let record = Arc::new(record);
        let absent = format!("there is no object with the id {:?}", import.id);
        self.fetch(
            &record.clone(),
            Some(import.id),
            move |run, subject, found| match found {
                Some(object) => {
                    // The provider may have its own form of the id that was given.
                    let is_held = |it: &Record| is_same_object(it, &object);
                    if let Err(cause) = run.refuse_known(&record.token, is_held) {
                        return run.report(Diagnostic::new(cause));
                    }
                    let step = run.take_in(Record::clone(&record), subject, object, |_| true);
                    run.walk.removals.push(step);
                }
                None => run.report(subject.diagnostic(absent)),
            },
        );
        self.drive()?;
        let steps = std::mem::take(&mut self.walk.removals);
        self.store_if_approved(steps)
    }

    fn refuse_known(&self, token: &str, is_it: impl Fn(&Record) -> bool) -> Result<(), String> {
        let records = self.state.records().map(|(_, record)| record);
        let mut same_type = records.filter(|r| r.token == token && !r.is_vacant());
        match same_type.find(|r| is_it(r)) {
            Some(other) => Err(format!(
                "{} is in state already, with that name or id",
                other.urn
            )),
            None => Ok(()),
        }
    }

    fn record_to_import(&self, import: &Import) -> Result<Record, String> {
        let schema = &self.catalog.model[self.catalog.resource_named(&import.kind)?];
        if schema.kind != ResourceKind::Custom {
            return Err(format!("`{}` has no id to be imported by", import.kind));
        }
        let token = &schema.header.token;
        let urn = Urn::new(import.parent.as_ref(), token, &import.name);
        self.refuse_known(token, |it| it.urn == urn || it.id() == Some(&import.id))?;
        let version = &self.catalog.model[schema.header.package].version;
        Ok(Record {
            parent: import.parent.clone(),
            provider: import.provider.clone(),
            dependencies: import
                .parent
                .iter()
                .chain(&import.provider)
                .cloned()
                .collect(),
            protect: import.protect,
            version: version.clone(),
            intent: Some(Operation::Create),
            ..Record::new(urn, token, &import.name)
        })
    }

    /// The object's outputs stand in for the inputs that the record lacks and that `is_input` picks.
    pub(super) fn take_in(
        &mut self,
        mut record: Record,
        subject: Subject,
        object: Object,
        is_input: impl Fn(&Property) -> bool,
    ) -> Step {
        let mut step = step_of(&record, Action::Import, subject.label);
        if let Ok(resource) = self.catalog.resource(&record.token) {
            for property in self.catalog.model.properties(Owner::Inputs(resource)) {
                let is_wanted =
                    is_input(property) && !record.values.inputs.contains_key(&property.name);
                let output = object.outputs.get(&property.name).filter(|_| is_wanted);
                let input = output.and_then(|output| as_input(&self.catalog, &property.ty, output));
                record
                    .values
                    .inputs
                    .extend(input.map(|input| (property.name.clone(), input)));
            }
            step.differences = difference::of_new(&self.catalog, resource, &record.values.inputs);
            record.values.key = self.physical_key(resource, &record);
        }
        let config_is_secret = self
            .instance_of(&record)
            .is_ok_and(|it| has_secret(&it.config));
        record.secret |= config_is_secret || has_secret(&record.values.inputs);
        if record.protect {
            step.notes
                .push("protected, so that an `up` that does not declare it keeps it".to_owned());
        }
        let id = self.put_imported(record);
        self.store_object(id, object);
        step
    }

    /// A record with the same URN can only be vacant.
    pub(super) fn put_imported(&mut self, record: Record) -> RecordId {
        match self.state.current(&record.urn) {
            Some(vacant) => {
                self.state.update(vacant, |stored| *stored = record);
                vacant
            }
            None => self.state.insert(record),
        }
    }
}

/// Generated passwords all have one id, and only their secrets tell them apart. Other outputs may
/// have drifted.
fn is_same_object(record: &Record, found: &Object) -> bool {
    let Some(held) = &record.values.object else {
        return false;
    };
    let mut secrets = found.outputs.iter().filter(|(_, it)| it.has_secret());
    found.id.is_some()
        && found.id == held.id
        && secrets.all(|(name, now)| {
            held.outputs
                .get(name)
                .is_none_or(|it| it.revealed() == now.revealed())
        })
}
