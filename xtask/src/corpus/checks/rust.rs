//! Clippy and doc tests. The SDKs are members of the project's workspace.

use anyhow::Result;

use crate::project::{Project, run};

/// Everything is built once and never debugged.
pub const ENVIRONMENT: &[(&str, &str)] = &[
    ("CARGO_INCREMENTAL", "0"),
    ("CARGO_PROFILE_DEV_DEBUG", "false"),
    ("CARGO_TERM_COLOR", "never"),
];

pub fn check(project: &Project) -> Result<()> {
    let cargo = |stage, line: &str| run(stage, project.command("cargo").args(line.split(' ')));
    cargo(
        "cargo clippy",
        "clippy --quiet --workspace --keep-going -- -D warnings",
    )?;
    cargo(
        "cargo test --doc",
        "test --quiet --doc --workspace --exclude pentaform --no-fail-fast",
    )?;
    Ok(())
}
