//! The workspace's binaries, built for a chore.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use crate::shell::run;
use crate::tools::Tools;

/// Builds `pentaform` and `corpus`, and gives the folder that has them.
pub fn built(tools: &Tools) -> Result<PathBuf> {
    run(cargo(tools, "build")?.args(["--bin=pentaform", "--bin=corpus"]))?;
    folder()
}

/// Builds the tests too, with Clippy as the compiler, and fails on any warning. `cargo clippy`
/// would first check every dependency over again, which takes minutes.
pub fn built_by_clippy(tools: &Tools) -> Result<()> {
    let mut build = by_clippy(tools, "build")?;
    build.args(["--all-targets", "--message-format=json"]);
    let output = build.stderr(Stdio::inherit()).output()?;
    let records = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let records: Vec<serde_json::Value> = records.collect::<Result<_, _>>()?;
    let messages = records.iter().map(|it| it["message"]["rendered"].as_str());
    let messages = String::from_iter(messages.flatten());
    ensure!(
        output.status.success() && messages.is_empty(),
        "the build is not clean:\n{messages}"
    );
    Ok(())
}

/// A Cargo command that finds what [`built_by_clippy`] has built up to date.
pub fn by_clippy(tools: &Tools, command: &str) -> Result<Command> {
    let mut cargo = cargo(tools, command)?;
    // Not by a variable, which the programs that tests build would inherit.
    cargo.args(["--config", "build.rustc-workspace-wrapper='clippy-driver'"]);
    Ok(cargo)
}

/// The whole workspace is named so that its binaries share one build of their dependencies.
fn cargo(tools: &Tools, command: &str) -> Result<Command> {
    let mut cargo = tools.command("cargo");
    cargo.args([command, "--workspace", "--locked", "--manifest-path"]);
    cargo.arg(crate::root().join("Cargo.toml"));
    cargo.current_dir(env::current_dir()?);
    Ok(cargo)
}

/// That of this binary, wherever Cargo has been told to put it.
pub fn folder() -> Result<PathBuf> {
    let binary = env::current_exe()?.with_file_name("pentaform");
    ensure!(binary.exists(), "{} was not built", binary.display());
    Ok(binary.with_file_name(""))
}

/// The folder of all Cargo's builds.
pub fn target() -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name("..").canonicalize()?)
}
