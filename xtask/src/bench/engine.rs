//! Runs of the engine, from a Python and a Rust program, beside OpenTofu's.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::measure::{self, Cost};
use super::moto::Moto;
use super::{AWS, Bench, report, workload};

const LANGUAGES: [&str; 2] = ["python", "rust"];
pub const UP: &str = "up --yes";
pub const NO_CHANGE: &str = "preview --expect-no-changes";
const TOFU_UP: &str = "apply -auto-approve";
const TOFU_NO_CHANGE: &str = "plan -detailed-exitcode";

pub fn run(bench: &Bench) -> Result<()> {
    ids(bench)?;
    network(bench)?;
    values(bench)
}

/// Empties the stack, and keeps the program's build.
pub fn forget(project: &Path) -> Result<()> {
    for entry in fs::read_dir(project.join(".pentaform"))? {
        let path = entry?.path();
        if path.is_dir() && !path.ends_with("build") {
            fs::remove_dir_all(&path)?;
        }
    }
    Ok(())
}

fn projects(bench: &Bench, program: &str, packages: [&str; 2]) -> Result<Vec<PathBuf>> {
    let both = LANGUAGES.into_iter().zip(packages);
    both.map(|(language, package)| bench.project(program, language, package))
        .collect()
}

fn in_each(projects: &[PathBuf], run: impl Fn(&Path) -> Result<Cost>) -> Result<Vec<Cost>> {
    let measured = |(language, dir): (_, &PathBuf)| {
        let cost = run(dir)?;
        report::ours(&format!("Pentaform, {language}"), cost);
        Ok(cost)
    };
    LANGUAGES.iter().zip(projects).map(measured).collect()
}

/// As it comes, and with the variables that Pentaform sets for plugins.
fn beside_tofu(bench: &Bench, ours: &[Cost], command: impl Fn() -> Result<Command>) -> Result<()> {
    let tuning = [("TF_LOG_SDK", "off"), ("GOGC", "400")];
    for (who, variables) in [("OpenTofu", &[][..]), ("OpenTofu, tuned", &tuning)] {
        let run = || measure::once(command()?.envs(variables.iter().copied()));
        report::beside(who, bench.peer(|| bench.median(run))?, ours);
    }
    Ok(())
}

fn tofu_project(bench: &Bench, program: &str, provider: &str) -> Result<PathBuf> {
    let dir = bench.tofu_folder(&format!("{program}-tofu"), provider)?;
    fs::copy(workload(program).join("main.tf"), dir.join("main.tf"))?;
    bench.peer(|| measure::once(&mut bench.tofu(&dir, "init")))?;
    Ok(dir)
}

fn ids(bench: &Bench) -> Result<()> {
    let projects = projects(bench, "ids", ["terraform:hashicorp/random@3.9.0"; 2])?;
    let tofu = tofu_project(bench, "ids", "hashicorp/random")?;
    let client = bench.release.join("bare_client");
    let bare = |verb| {
        bench
            .repeated(bench.tool(&client, &bench.work, verb))
            .map(Some)
    };

    report::work("up of 1,000 random_id");
    let ours = in_each(&projects, |dir| {
        measure::once(&mut bench.pentaform(dir, "preview"))?;
        bench.median(|| {
            forget(dir)?;
            measure::once(&mut bench.pentaform(dir, UP))
        })
    })?;
    beside_tofu(bench, &ours, || {
        _ = fs::remove_file(tofu.join("terraform.tfstate"));
        Ok(bench.tofu(&tofu, TOFU_UP))
    })?;
    report::beside("the plugin, with no engine", bare("create")?, &ours);

    report::work("preview of those with no change, against plan -refresh=false");
    let ours = in_each(&projects, |dir| {
        bench.repeated(bench.pentaform(dir, NO_CHANGE))
    })?;
    let plan = format!("{TOFU_NO_CHANGE} -refresh=false");
    beside_tofu(bench, &ours, || Ok(bench.tofu(&tofu, &plan)))?;
    report::beside("the plugin, with no engine", bare("plan")?, &ours);
    Ok(())
}

fn network(bench: &Bench) -> Result<()> {
    let (whole, ec2) = (
        format!("terraform:{AWS}"),
        format!("terraform:{AWS} --only ec2"),
    );
    let projects = projects(bench, "network", [&whole, &ec2])?;
    let tofu = tofu_project(bench, "network", "hashicorp/aws")?;
    let moto = Moto::start(bench)?;
    for dir in &projects {
        measure::once(&mut moto.routed(bench.pentaform(dir, UP)))?;
    }
    bench.peer(|| measure::once(&mut moto.routed(bench.tofu(&tofu, TOFU_UP))))?;
    let modes = [
        ("from state", "", "-refresh=false"),
        ("refreshed", "--refresh", ""),
    ];
    for (mode, our_flag, their_flag) in modes {
        report::work(&format!(
            "preview of 10 AWS resources on moto with no change, {mode}"
        ));
        let preview = format!("{NO_CHANGE} {our_flag}");
        let ours = in_each(&projects, |dir| {
            bench.repeated(moto.routed(bench.pentaform(dir, &preview)))
        })?;
        let plan = format!("{TOFU_NO_CHANGE} {their_flag}");
        beside_tofu(bench, &ours, || Ok(moto.routed(bench.tofu(&tofu, &plan))))?;
    }
    Ok(())
}

fn values(bench: &Bench) -> Result<()> {
    report::work("up of host.Value, with durable state");
    let projects = projects(bench, "values", ["host"; 2])?;
    for (language, dir) in LANGUAGES.iter().zip(&projects) {
        let up = |count: u32| {
            fs::write(dir.join("pentaform.dev.toml"), format!("count = {count}\n"))?;
            bench.median(|| {
                forget(dir)?;
                measure::once(&mut bench.pentaform(dir, UP))
            })
        };
        up(1)?;
        let (small, large) = (up(5_000)?, up(50_000)?);
        report::ours(&format!("5,000 from {language}"), small);
        report::beside(&format!("50,000 from {language}"), Some(large), &[small]);
        let each = large.own_cpu / 50.0;
        report::fact(format!("the engine's own CPU: {each:.3} ms a resource"));
    }
    Ok(())
}
