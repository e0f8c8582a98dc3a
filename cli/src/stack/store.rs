//! Which store a stack's state is in.

use anyhow::{Result, ensure};
use pentaform_runtime::state::{Export, SqliteStore, Store};
use pentaform_store_s3::{Address, S3Store};

use super::{Stack, runs};
use crate::report::count;

impl Stack {
    /// The store that the stack's file names, or else the local one.
    pub fn store(&self) -> Result<Box<dyn Store>> {
        let options = self.options()?;
        let Some(url) = options.store else {
            return Ok(Box::new(self.local_store()));
        };
        let address = Address {
            url,
            endpoint: options.endpoint,
            region: options.region,
            project: self.project.clone(),
            stack: self.name.clone(),
        };
        let variables = std::env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        });
        let holder = format!("process {} of {}", std::process::id(), runs::user());
        Ok(Box::new(S3Store::new(&address, variables, holder)?))
    }

    pub fn local_store(&self) -> SqliteStore {
        SqliteStore::new(self.state_file())
    }

    /// What the store holds, read without a key.
    pub fn export(&self, store: &mut dyn Store) -> Result<Export> {
        let export = Export::read(store)?;
        if export.is_empty() {
            self.refuse_state_left_behind()?;
        }
        Ok(export)
    }

    /// For a store that was found empty: starting afresh there would lose the local resources.
    pub(super) fn refuse_state_left_behind(&self) -> Result<()> {
        let Some(store) = self.options()?.store else {
            return Ok(());
        };
        let resources = Export::read(&mut self.local_store())?.resources();
        let name = &self.name;
        ensure!(
            resources == 0,
            "{store} has no state for the stack `{name}`, but its local state has {}. To move it:\n  \
             1. in pentaform.{name}.toml, comment out `store`, and any `endpoint` and `region`\n  \
             2. pentaform stack export --stack {name} > {name}.json\n  \
             3. put those lines back\n  \
             4. pentaform stack import --stack {name} {name}.json",
            count(resources, "resource")
        );
        Ok(())
    }
}
