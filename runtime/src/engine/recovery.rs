//! Creates whose outcome nobody knows. Only the user can say whether the object exists.

use super::instances::Instance;
use super::run::{Run, Stopped};
use crate::state::{Operation, Record, RecordId};
use crate::{Diagnostic, Urn, Value};

#[derive(Debug, Clone)]
pub enum Resolution {
    /// The object was made, and has this id.
    Adopt(String),
    /// It was not made, or has been dealt with.
    Forget,
}

/// Under other settings the provider would not find what the ticket has made, and make another.
pub(super) fn check_ticket(record: &Record, instance: &Instance) -> Result<(), String> {
    let Some(then) = record.values.ticket_scope.clone().map(Value::Object) else {
        return Ok(());
    };
    let now = Value::Object(instance.ticket_scope().unwrap_or_default());
    match then.revealed() == now.revealed() {
        true => Ok(()),
        false => Err(format!(
            "{}\nIts provider's settings have changed since. To carry on, or to give an id, put \
             them back first: {}",
            unresolved(record),
            then.to_json()
        )),
    }
}

fn unresolved(record: &Record) -> String {
    let command = format!(
        "pentaform state resolve '{}'",
        record.urn.as_str().replace('\'', r"'\''")
    );
    format!(
        "its creation was interrupted, so the object may or may not exist. Look, then run\n\
         {command} --id ID     if it does\n\
         {command} --forget    if it does not"
    )
}

impl Run<'_> {
    /// Going on could make a second copy, or lose the first. With a physical key it cannot, as long
    /// as the program still asks for that key: the create is then simply made again. Likewise with
    /// a ticket, while the program declares the resource.
    pub(super) fn refuse_interrupted_creates(&mut self) -> Result<(), Stopped> {
        let is_asked_for = |id: RecordId, record: &Record| {
            let holder = record
                .values
                .key
                .as_ref()
                .and_then(|key| self.walk.keys.get(key));
            let declared = self.claims.node(id);
            declared.is_some() && (record.ticket.is_some() || holder.copied() == declared)
        };
        let open = self.state.records().filter(|(id, record)| {
            record.intent == Some(Operation::Create) && !is_asked_for(*id, record)
        });
        let records: Vec<_> = open.map(|(_, record)| record.clone()).collect();
        for record in records {
            self.halt(self.subject_of(&record).diagnostic(unresolved(&record)));
        }
        self.verdict()
    }

    pub(super) fn resolve_interrupted(
        &mut self,
        urn: &Urn,
        resolution: Resolution,
    ) -> Result<(), Stopped> {
        let found = self
            .state
            .current(urn)
            .and_then(|id| Some((id, self.state.get(id)?.clone())));
        let Some((id, record)) = found.filter(|(_, r)| r.intent == Some(Operation::Create)) else {
            return Err(self.halt(Diagnostic::new(format!("{urn} is no interrupted create"))));
        };
        self.may_store = true;
        match resolution {
            Resolution::Forget => self.state.remove(id),
            Resolution::Adopt(object_id) => {
                let absent = format!("there is no object with the id {object_id:?}");
                self.fetch(&record, Some(object_id), move |run, subject, found| {
                    let Some(object) = found else {
                        return run.report(subject.diagnostic(absent));
                    };
                    run.store_object(id, object);
                });
            }
        }
        self.drive()
    }
}
