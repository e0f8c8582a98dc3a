//! How an import ends: with the code for what it adopted, and the settings that this code reads.

mod code;
mod writer;

use std::collections::BTreeSet;
use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::Error;
use pentaform_runtime::report::{Action, Plan};
use serde_json::json;

use self::code::Adopted;
use super::Session;
use crate::args::Global;
use crate::report::{self, print, warn};
use crate::stack;

impl Session {
    pub fn close_import(
        mut self,
        result: Result<Plan, Error>,
        global: &Global,
    ) -> Result<ExitCode> {
        let adopted = result.as_ref().ok().and_then(|done| {
            let fail = |error| warn(format!("the import is stored, but has no code: {error:#}"));
            self.adopted(done).map_err(fail).ok()?
        });
        let Some(Adopted {
            code,
            secrets,
            warnings,
        }) = adopted
        else {
            return Ok(self.close(result));
        };
        warnings.into_iter().for_each(warn);
        let (file, keys) = (
            self.stack.file_name(),
            Vec::from_iter(secrets.into_iter().map(|it| it.0)),
        );
        if global.json {
            let language = self.project.language.to_string();
            report::event(
                &json!({"event": "code", "language": language, "code": code, "settings": keys}),
            );
            return Ok(self.close(result));
        }
        let status = self.close(result);
        if !keys.is_empty() {
            print(format_args!(
                "\nSealed in {file}, for the code to read: {}.",
                keys.join(", ")
            ))?;
        }
        print(format_args!(
            "\nAdd this to the program:\n\n{}",
            code.trim_end()
        ))?;
        Ok(status)
    }

    /// Seals the secret settings too, under keys that the stack does not have.
    fn adopted(&mut self, done: &Plan) -> Result<Option<Adopted>> {
        let imports = done
            .steps
            .iter()
            .filter(|step| step.action == Action::Import);
        let urns = Vec::from_iter(imports.map(|step| &step.urn));
        if urns.is_empty() {
            return Ok(None);
        }
        let mut taken = BTreeSet::from_iter(self.stack.values(|_| false)?.into_keys());
        taken.extend(self.project.model.packages.iter().map(|it| it.name.clone()));
        let engine = stack::engine(&self.project, self.settings.clone(), self.terminal.clone());
        let suggestions = engine.suggest(&mut self.state, &urns)?;
        let adopted = code::of(&self.project, &self.state, &urns, suggestions, taken)?;
        if !adopted.secrets.is_empty() {
            let mut file = self.stack.file()?;
            let key = self.stack.key_for(&mut file)?;
            for (name, value) in &adopted.secrets {
                file.seal(std::slice::from_ref(name), value, &key)?;
            }
            file.save()?;
        }
        Ok(Some(adopted))
    }
}
