//! `cargo xtask test`: all that CI checks.

use std::path::PathBuf;

use anyhow::Result;

use crate::shell::{run as run_command, stage};
use crate::{lint, sdks, tools};

pub fn run(corpus: &[PathBuf]) -> Result<()> {
    let tools = tools::install()?;
    lint::all(&tools)?;
    stage("committed SDKs", || sdks::generate(&tools, true))?;
    let tests = ["test", "--workspace", "--locked", "--no-fail-fast"];
    stage("tests", || run_command(tools.command("cargo").args(tests)))?;
    crate::corpus_launch::test(&tools, corpus)
}
