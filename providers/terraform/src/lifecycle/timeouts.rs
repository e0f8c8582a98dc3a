//! Turns the `timeouts` option into the block of that name, which providers enforce.

use pentaform_runtime::provider::Timeouts;
use pentaform_schema::import::terraform::{Nesting, Type};

use super::Subject;
use crate::cty::Cty;

const BLOCK: &str = "timeouts";

impl Subject<'_> {
    /// A duration that the program gave as a property stays.
    pub fn with_timeouts(&self, mut config: Cty, timeouts: Timeouts) -> Cty {
        let options = [
            ("create", timeouts.create),
            ("update", timeouts.update),
            ("delete", timeouts.delete),
        ];
        for (operation, seconds) in options {
            let Some(seconds) = seconds else { continue };
            match self.timeout(&mut config, operation) {
                Some(unset @ Cty::Null) => *unset = Cty::String(format!("{seconds}s")),
                Some(_) => {}
                None => self.warn(&format!("the provider takes no {operation} timeout for it")),
            }
        }
        config
    }

    fn timeout<'a>(&self, config: &'a mut Cty, operation: &str) -> Option<&'a mut Cty> {
        let (Nesting::Single, block) = self.schema.block.fields.get(BLOCK)?.nested()? else {
            return None;
        };
        let (Cty::Map(fields), Type::String) = (config, block.fields.get(operation)?.ty()) else {
            return None;
        };
        let given = fields.get_mut(BLOCK)?;
        if given.is_null() {
            *given = Cty::Map(
                block
                    .fields
                    .keys()
                    .map(|it| (it.clone(), Cty::Null))
                    .collect(),
            );
        }
        match given {
            Cty::Map(durations) => durations.get_mut(operation),
            unknown => Some(unknown),
        }
    }
}
