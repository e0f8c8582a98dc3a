//! `cargo xtask sdks`: the committed SDKs of the bundled schemas, which serve as snapshots.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::shell::run;
use crate::tools::Tools;

pub fn generate(tools: &Tools, binaries: &Path, check: bool) -> Result<()> {
    for entry in fs::read_dir(crate::root().join("schema/packages"))? {
        let schema = entry?.path();
        if schema
            .extension()
            .is_some_and(|extension| extension == "json")
        {
            let mut command = tools.command(binaries.join("pentaform"));
            command.args(["generate", "--out", "sdks"]);
            run(command.arg(schema).args(check.then_some("--check")))
                .context("`cargo xtask sdks` brings the committed SDKs up to date")?;
        }
    }
    Ok(())
}
