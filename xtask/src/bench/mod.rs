//! `cargo xtask bench`: Pentaform and its peers on the same work.

mod engine;
mod generate;
mod growth;
mod measure;
mod moto;
mod peers;
mod report;
mod sdk;
mod tree;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use crate::shell::{run as run_command, stage};
use crate::tools::{self, Tools};
use measure::Cost;

const AWS: &str = "hashicorp/aws@6.46.0";

#[derive(clap::Args)]
pub struct Args {
    /// Which to run [default: all]
    suites: Vec<Suite>,
    /// Measure only Pentaform
    #[arg(long)]
    no_peers: bool,
    /// How often to run work that takes under 15 s; the run of median CPU is shown
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    Generate,
    Sdk,
    Engine,
    Growth,
}

struct Bench {
    tools: Tools,
    /// Emptied at the start, and kept for profiling.
    work: PathBuf,
    /// Deleted at the end, as some file systems are slow to make files just after a big deletion.
    trash: tempfile::TempDir,
    release: PathBuf,
    with_peers: bool,
    runs: u16,
}

pub fn run(args: Args) -> Result<()> {
    let tools = tools::install()?;
    let build = "build --release --locked --workspace --bin pentaform --bin bare_client";
    stage("release build", || {
        run_command(tools.command("cargo").args(build.split(' ')))
    })?;
    let target = crate::product::target()?;
    let bench = Bench {
        tools,
        work: target.join("bench"),
        trash: tempfile::tempdir_in(&target)?,
        release: target.join("release"),
        with_peers: !args.no_peers,
        runs: args.runs,
    };
    bench.emptied("")?;
    measure::adopt_orphans()?;
    let suites = Some(&args.suites[..]).filter(|chosen| !chosen.is_empty());
    for suite in suites.unwrap_or(Suite::value_variants()) {
        match suite {
            Suite::Generate => generate::run(&bench)?,
            Suite::Sdk => sdk::run(&bench)?,
            Suite::Engine => engine::run(&bench)?,
            Suite::Growth => growth::run(&bench)?,
        }
    }
    Ok(())
}

/// A file or folder of `xtask/bench`.
fn workload(path: &str) -> PathBuf {
    crate::root().join("xtask/bench").join(path)
}

impl Bench {
    /// Takes a folder away, if it is there. A relative one is in `work`.
    fn discard(&self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = self.work.join(folder);
        if folder.exists() {
            fs::rename(folder, tempfile::tempdir_in(&self.trash)?.keep())?;
        }
        Ok(())
    }

    fn emptied(&self, folder: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = self.work.join(folder);
        self.discard(&folder)?;
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    /// A tool, run in `dir`, with arguments that spaces separate.
    fn tool(&self, program: impl AsRef<Path>, dir: &Path, arguments: &str) -> Command {
        let mut command = self.tools.command(program.as_ref());
        command.current_dir(dir).args(arguments.split_whitespace());
        command.env("PENTAFORM_HOME", self.work.join("home"));
        // Either would make every run a first run.
        command.env_remove("PYTHONDONTWRITEBYTECODE");
        command.env_remove("CARGO_TARGET_DIR");
        command
    }

    fn pentaform(&self, dir: &Path, arguments: &str) -> Command {
        self.tool(self.release.join("pentaform"), dir, arguments)
    }

    /// The schema of all AWS.
    fn aws_schema(&self) -> Result<PathBuf> {
        let schema = self.work.join("aws.json");
        if !schema.exists() {
            let import = format!("schema import terraform {AWS} --name aws --out aws.json");
            measure::once(&mut self.pentaform(&self.work, &import))?;
        }
        Ok(schema)
    }

    /// A project with a workload's program, and the package that `add` gives for these arguments.
    fn project(&self, program: &str, language: &str, add: &str) -> Result<PathBuf> {
        let name = format!("{}-{language}", program.replace('/', "-"));
        let dir = self.emptied(name)?;
        measure::once(&mut self.pentaform(&dir, &format!("new {language} .")))?;
        measure::once(&mut self.pentaform(&dir, &format!("add {add}")))?;
        let (file, folder) = match language {
            "python" => ("__main__.py", "."),
            "typescript" => ("index.ts", "."),
            "go" => ("main.go", "."),
            "csharp" => ("Program.cs", "."),
            _ => ("main.rs", "src"),
        };
        fs::copy(workload(program).join(file), dir.join(folder).join(file))?;
        Ok(dir)
    }

    /// `run` prepares one run and measures it.
    fn median(&self, mut run: impl FnMut() -> Result<Cost>) -> Result<Cost> {
        let mut costs = vec![run()?];
        while costs.len() < self.runs.into() && costs[0].wall < 15.0 {
            costs.push(run()?);
        }
        costs.sort_by(|a, b| a.cpu.total_cmp(&b.cpu));
        Ok(costs[costs.len() / 2])
    }

    fn repeated(&self, mut command: Command) -> Result<Cost> {
        self.median(|| measure::once(&mut command))
    }

    /// `None` under `--no-peers`.
    fn peer<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        self.with_peers.then(work).transpose()
    }
}
