//! `cargo xtask test`: all that CI checks.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::shell::{run as run_command, stage};
use crate::tools::Tools;
use crate::{compiler_server, lint, product, sdks, tools};

pub fn run(corpus: &[PathBuf], crds: &[PathBuf]) -> Result<()> {
    let tools = tools::install()?;
    // Linting builds the workspace.
    lint::all(&tools)?;
    let binaries = product::folder()?;
    stage("committed SDKs", || sdks::generate(&tools, &binaries, true))?;
    if !crds.is_empty() {
        stage("CRDs", || import_crds(&tools, &binaries, crds))?;
    }
    let mut tests = product::by_clippy(&tools, "test")?;
    stage("tests", || {
        compiler_server::shared(
            || tools.command("dotnet"),
            |server| run_command(tests.arg("--no-fail-fast").envs(server)),
        )
    })?;
    let mut check = tools.command(binaries.join("corpus"));
    stage("corpus", || {
        run_command(check.arg("tests/schemas").args(corpus))
    })
}

fn import_crds(tools: &Tools, binaries: &Path, paths: &[PathBuf]) -> Result<()> {
    let schema = |arguments: &str| {
        let mut command = tools.command(binaries.join("pentaform"));
        command.arg("schema").args(arguments.split(' '));
        command
    };
    run_command(schema("import crd --name crds --out target/crds.json").args(paths))?;
    run_command(&mut schema("check --strict target/crds.json"))
}
