//! Takes over an object from the state of Terraform or Pulumi.

use pentaform_runtime::provider::{Failure, Object};
use pentaform_runtime::{Properties, Value};

use super::state::State;
use super::{Subject, blocks};
use crate::cty::Cty;

impl Subject<'_> {
    pub fn adopt(&self, object: &Object) -> Result<Option<Object>, Failure> {
        let id = match &object.id {
            Some(id) if object.private.is_null() => id,
            // Terraform's own state only has to be upgraded.
            _ => return Ok(Some(self.store(&self.load(object)?))),
        };
        // Many types are imported by more than their id, or not at all, and an import leaves out
        // what only the configuration knows. So the object is first read from its last outputs.
        match self.read(self.state_from(id, &object.outputs)?) {
            Ok(Some(found)) => Ok(Some(found)),
            unread => self.import(id).or(unread),
        }
    }

    /// Outputs that are not of the provider's type are left for it to read.
    fn state_from(&self, id: &str, outputs: &Properties) -> Result<State, Failure> {
        let edge = self.driver.edge();
        let to_wire =
            |given: &Properties| edge.object_to_wire(self.outputs, given, &self.schema.ty, &[]);
        let fits = |output: &(String, Value)| to_wire(&[output.clone()].into()).is_ok();
        let mut value = to_wire(&outputs.clone().into_iter().filter(fits).collect())?;
        if let Cty::Map(fields) = &mut value
            && let Some(field @ Cty::Null) = fields.get_mut("id")
        {
            *field = Cty::String(id.to_owned());
        }
        Ok(State {
            value: blocks::with_empty_blocks(&self.schema.block, &value),
            ..State::default()
        })
    }
}
