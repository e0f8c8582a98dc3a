//! `cargo xtask test`: all that CI checks.

use anyhow::Result;

use crate::shell::{run as run_command, stage};
use crate::tools;

pub fn run() -> Result<()> {
    let tools = tools::install()?;
    let cargo = |line: &str| run_command(tools.command("cargo").args(line.split(' ')));
    stage("lint Rust", || {
        cargo("fmt --all --check")?;
        cargo("clippy --workspace --all-targets --locked -- -D warnings")
    })?;
    stage("tests", || {
        cargo("test --workspace --locked --no-fail-fast")
    })?;
    crate::corpus_launch::test(&tools)
}
