//! Clippy and doc tests.

use std::fs;

use anyhow::Result;

use crate::project::{Project, run};

/// Everything is built once and never debugged.
pub const ENVIRONMENT: &[(&str, &str)] = &[
    ("CARGO_INCREMENTAL", "0"),
    ("CARGO_PROFILE_DEV_DEBUG", "false"),
    ("CARGO_TERM_COLOR", "never"),
];

pub fn check(project: &Project) -> Result<()> {
    // As members of the project's workspace, the SDKs are linted and tested too.
    let path = project.dir.join("Cargo.toml");
    let mut manifest: toml::Table = fs::read_to_string(&path)?.parse()?;
    manifest.insert("workspace".to_owned(), toml::Table::new().into());
    fs::write(path, manifest.to_string())?;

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
