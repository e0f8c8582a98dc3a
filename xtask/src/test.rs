//! `cargo xtask test`: all that CI checks.

use std::path::PathBuf;

use anyhow::Result;

use crate::shell::{run as run_command, stage};
use crate::tools::Tools;
use crate::{lint, sdks, tools};

pub fn run(corpus: &[PathBuf], crds: &[PathBuf]) -> Result<()> {
    let tools = tools::install()?;
    lint::all(&tools)?;
    stage("committed SDKs", || sdks::generate(&tools, true))?;
    if !crds.is_empty() {
        stage("CRDs", || import_crds(&tools, crds))?;
    }
    let tests = ["test", "--workspace", "--locked", "--no-fail-fast"];
    stage("tests", || run_command(tools.command("cargo").args(tests)))?;
    crate::corpus_launch::test(&tools, corpus)
}

fn import_crds(tools: &Tools, paths: &[PathBuf]) -> Result<()> {
    let schema = |arguments: &str| {
        let mut command = tools.command("cargo");
        command.args(format!("run --quiet --locked -- schema {arguments}").split(' '));
        command
    };
    run_command(schema("import crd --name crds --out target/crds.json").args(paths))?;
    run_command(&mut schema("check --strict target/crds.json"))
}
