//! Components that users write. Each has a record, for its children to hang on, and no object.

use std::sync::Arc;

use super::run::Run;
use super::walk::Pass;
use crate::program::{Fault, Identity, NodeId};
use crate::report::{Action, Step};
use crate::state::Record;
use crate::{Properties, Value};

impl Run<'_> {
    pub(super) fn visit_component(&mut self, id: NodeId, identity: &Identity) -> Result<(), Fault> {
        let wanted = Record {
            component: true,
            ..self.record_for(id, identity)?
        };
        self.record_without_object(id, wanted, |_| {})?;
        self.settle_resource(id, Value::Null, Value::Object(Properties::new()));
        Ok(())
    }

    /// Plans or writes the record of a component or an explicit provider. One that is missing is
    /// written whatever the scope, since it changes nothing in the world and others refer to it.
    pub(super) fn record_without_object(
        &mut self,
        id: NodeId,
        mut wanted: Record,
        describe: impl FnOnce(&mut Step),
    ) -> Result<(), Fault> {
        // A function's plain form can bring it here before the program's turn has ended.
        self.claim_records(&[id])
            .map_err(|error| Fault::Latent(Arc::new(error)))?;
        wanted.values.object = Some(Arc::default());
        let prior = self
            .record_of(id)
            .map(|(_, record)| record)
            .filter(|r| !r.is_vacant());
        if !self.enter_scope(id)
            && let Some(prior) = &prior
        {
            wanted = Record::clone(prior);
        }
        let action = match &prior {
            None => Action::Create,
            Some(prior) if prior.values.config == wanted.values.config => Action::Same,
            Some(_) => Action::Update,
        };
        let mut step = self.step(id, action, &wanted, prior.as_deref());
        describe(&mut step);
        self.walk.steps.insert(id, step);
        match self.walk.pass {
            Pass::Plan => self.note_planned(&wanted),
            Pass::Apply => drop(self.write_record(id, wanted)),
        }
        Ok(())
    }
}
