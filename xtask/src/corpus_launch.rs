//! Builds and starts the `corpus` binary, whose source is in `corpus/`.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};

use crate::shell::{run, stage};
use crate::tools::{self, Tools};

/// `cargo xtask corpus`.
pub fn chore(args: &[OsString]) -> Result<ExitCode> {
    let mut corpus = built(&tools::install()?, &["--bin=pentaform", "--bin=corpus"])?;
    let status = corpus
        .current_dir(env::current_dir()?)
        .args(args)
        .status()?;
    Ok(ExitCode::from(status.code().map_or(1, |code| code as u8)))
}

/// The stage of `cargo xtask test`.
pub fn test(tools: &Tools, more: &[PathBuf]) -> Result<()> {
    stage("corpus", || {
        // With the tests' features, since the product has just been built with those.
        let mut corpus = built(tools, &["--bins", "--tests"])?;
        corpus.arg("tests/schemas");
        corpus.args(more);
        run(&mut corpus)
    })
}

/// The whole workspace is named so that both binaries share one build of their dependencies.
fn built(tools: &Tools, targets: &[&str]) -> Result<Command> {
    // Beside this binary, wherever Cargo has been told to put it.
    let corpus = env::current_exe()?.with_file_name("corpus");
    let mut cargo = tools.command("cargo");
    cargo.args(["build", "--workspace", "--locked", "--manifest-path"]);
    cargo.arg(crate::root().join("Cargo.toml")).args(targets);
    run(cargo.current_dir(env::current_dir()?))?;
    ensure!(corpus.exists(), "{} was not built", corpus.display());
    Ok(tools.command(corpus))
}
