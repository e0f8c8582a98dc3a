//! The workspace's binaries, built for a chore.

use std::env;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::shell::run;
use crate::tools::Tools;

/// `pentaform` and `corpus` alone.
pub const BINARIES: &[&str] = &["--bin=pentaform", "--bin=corpus"];
/// Tests turn on more features, so without them `cargo test` would compile the product again.
pub const WITH_TESTS: &[&str] = &["--bins", "--tests"];

/// The folder that has them. The whole workspace is named so that they share their dependencies.
pub fn built(tools: &Tools, targets: &[&str]) -> Result<PathBuf> {
    // That of this binary, wherever Cargo has been told to put it.
    let folder = env::current_exe()?.with_file_name("");
    let mut cargo = tools.command("cargo");
    cargo.args(["build", "--workspace", "--locked", "--manifest-path"]);
    cargo.arg(crate::root().join("Cargo.toml")).args(targets);
    run(cargo.current_dir(env::current_dir()?))?;
    let binary = folder.join("pentaform");
    ensure!(binary.exists(), "{} was not built", binary.display());
    Ok(folder)
}
