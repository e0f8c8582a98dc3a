//! Data sources, which programs see as functions.

use pentaform_runtime::Properties;
use pentaform_runtime::provider::Failure;

use super::{Subject, blocks};
use crate::cty::Cty;
use crate::plugin::proto;

impl Subject<'_> {
    pub fn read_data(&self, arguments: &Properties) -> Result<Cty, Failure> {
        let config = self.valid_data_config(arguments)?;
        let reply = self.driver.plugin.call(proto::ReadData {
            type_name: self.schema.name.clone(),
            config: self.encode(&config),
            meta: self.driver.meta(),
            capabilities: proto::CAPABILITIES,
        })?;
        self.accept(&reply.diagnostics, &reply.deferred)?;
        let result = self.decode(&reply.state)?;
        if result.is_null() || !result.is_known() {
            return Err(self.bug(&[], "gave no complete result"));
        }
        Ok(result)
    }

    /// Until it can be read, a result is known only where it repeats an argument.
    pub fn foresee_data(&self, arguments: &Properties) -> Result<Cty, Failure> {
        let config = self.valid_data_config(arguments)?;
        Ok(blocks::with_unset_unknown(&self.schema.block, &config))
    }

    fn valid_data_config(&self, arguments: &Properties) -> Result<Cty, Failure> {
        let config = self.config(arguments)?;
        let verdict = self.driver.plugin.call(proto::ValidateData {
            type_name: self.schema.name.clone(),
            config: self.encode(&config),
        })?;
        self.report(&verdict.diagnostics)?;
        Ok(config)
    }
}
