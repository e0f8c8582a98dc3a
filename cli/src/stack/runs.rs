//! What is kept of a run: who made it, and the results that the store refused.

use std::ffi::CStr;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pentaform_runtime::state::{Export, PastRun};

use super::Stack;
use crate::args;
use crate::project::PRIVATE;

/// This run, for the history.
pub fn this_run() -> PastRun {
    PastRun::new(args::command_name(), user())
}

/// `name@machine`.
pub(super) fn user() -> String {
    let name = std::env::var("USER").or_else(|_| std::env::var("LOGNAME"));
    let mut buffer = [0u8; 256];
    // SAFETY: the call writes no more than the length that it is given.
    unsafe { libc::gethostname(buffer.as_mut_ptr().cast(), buffer.len() - 1) };
    let machine = CStr::from_bytes_until_nul(&buffer).unwrap_or_default();
    let name = name.as_deref().unwrap_or("unknown");
    format!("{name}@{}", machine.to_string_lossy())
}

impl Stack {
    /// Keeps what the store refused, and says how to apply it.
    pub fn rescue(&self, export: &Export) -> Result<String> {
        let json = export.to_json()? + "\n";
        let import = format!("pentaform stack import --stack {}", self.name);
        let file = (self.write_recovery(&self.dir.join(PRIVATE).join("recovery"), &json))
            .or_else(|_| self.write_recovery(&std::env::temp_dir(), &json));
        Ok(match file {
            Ok(file) => format!(
                "what could not be stored is in a recovery file, with secrets sealed. \
                 Once the store works again, and before any other change, run\n{import} '{}'",
                file.to_string_lossy().replace('\'', r"'\''")
            ),
            Err(error) => format!(
                "no recovery file could be written ({error:#}). Copy the text below into a file. \
                 Once the store works again, and before any other change, run\n{import} FILE\n{json}"
            ),
        })
    }

    fn write_recovery(&self, folder: &Path, json: &str) -> Result<PathBuf> {
        let write = || -> Result<PathBuf> {
            std::fs::create_dir_all(folder)?;
            let mut file = tempfile::Builder::new()
                .prefix(&format!("pentaform-{}-{}-", self.project, self.name))
                .suffix(".json")
                .tempfile_in(folder)?;
            file.write_all(json.as_bytes())?;
            file.as_file().sync_all()?;
            Ok(file.keep()?.1)
        };
        write().with_context(|| format!("in {}", folder.display()))
    }
}
