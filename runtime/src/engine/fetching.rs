//! Reads one record's object from its provider, and keeps what is found.

use std::sync::Arc;

use pentaform_schema::{Owner, ResourceId};

use super::run::{Run, Subject};
use crate::Urn;
use crate::encoding::check_depth;
use crate::provider::{Failure, Object, Provider};
use crate::secrecy::Confidences;
use crate::state::{Record, RecordId};

impl Run<'_> {
    /// Reads a record's object as it is now: by the id given, or else as it is stored.
    pub(super) fn fetch(
        &mut self,
        record: &Arc<Record>,
        id: Option<String>,
        then: impl FnOnce(&mut Run, Subject, Option<Object>) + Send + 'static,
    ) {
        let stored = record.values.object.clone();
        let read = move |provider: &dyn Provider, resource| match (id, stored) {
            (Some(id), _) => provider.find(resource, &id, &Default::default()),
            (None, Some(object)) => provider.read(resource, &object),
            (None, None) => Ok(None),
        };
        self.fetch_by(record, read, then);
    }

    /// Has `read` ask the record's provider for its object, and marks the secrets in that.
    pub(super) fn fetch_by(
        &mut self,
        record: &Arc<Record>,
        read: impl FnOnce(&dyn Provider, ResourceId) -> Result<Option<Object>, Failure> + Send + 'static,
        then: impl FnOnce(&mut Run, Subject, Option<Object>) + Send + 'static,
    ) {
        let subject = self.subject_of(record);
        let found = self.catalog.resource(&record.token);
        let (resource, instance) = match found.and_then(|r| Ok((r, self.instance_of(record)?))) {
            Ok(found) => found,
            Err(cause) => return self.report(subject.diagnostic(cause)),
        };
        let (catalog, record) = (self.catalog.clone(), record.clone());
        let call = move || {
            let mut found = read(instance.provider()?, resource)?;
            if let Some(object) = &mut found {
                let confidences = Confidences::new(&record.values.inputs, &instance.config);
                confidences.mark_outputs(
                    &catalog,
                    Owner::Outputs(resource),
                    &[],
                    &mut object.outputs,
                );
                // What the program had made secret stays so.
                let before = record
                    .values
                    .object
                    .iter()
                    .flat_map(|before| &before.outputs);
                for (name, _) in before.filter(|(_, output)| output.has_secret()) {
                    if let Some(output) =
                        object.outputs.get_mut(name).filter(|now| !now.has_secret())
                    {
                        *output = std::mem::take(output).into_secret();
                    }
                }
            }
            Ok(found)
        };
        self.consult(call, move |run, found| match found {
            Ok(found) => then(run, subject, found),
            Err(failure) => {
                run.report_problems(&subject, Owner::Inputs(resource), &failure.problems)
            }
        });
    }

    /// Learns the object's secrets, and drops any output with which state could not be read again.
    pub(super) fn make_storable(&self, urn: &Urn, object: &mut Object) {
        object.outputs.retain(|name, output| {
            self.masker.learn(output);
            let warn = |problem: &String| {
                self.warner()(format!(
                    "{urn}: the output `{name}` is not kept, as it {problem}"
                ));
            };
            // Under a secret mark it may be one level deeper than the input that it repeats.
            check_depth(output.peeled()).inspect_err(warn).is_ok()
        });
    }

    pub(super) fn store_object(&mut self, id: RecordId, mut object: Object) {
        if let Some(record) = self.state.get(id) {
            self.make_storable(&record.urn, &mut object);
        }
        self.state.update(id, |record| {
            record.secret |= object.has_secret();
            record.values.object = Some(Arc::new(object));
            record.intent = None;
            record.ticket = None;
            record.values.ticket_scope = None;
        });
    }
}
