//! `cargo xtask dist`: a release archive for this system.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::shell::{run as run_command, stage};

/// What the archive has of the repository, as it is committed.
const SHIPPED: [&str; 4] = ["LICENSE", "README.md", "docs", "examples"];
const SHELLS: [(&str, &str); 3] = [
    ("bash", "pentaform.bash"),
    ("fish", "pentaform.fish"),
    ("zsh", "_pentaform"),
];

pub fn run() -> Result<()> {
    let target = crate::product::target()?;
    stage("release build", || {
        run_command(in_repository("cargo").args(["build", "--release", "--locked"]))
    })?;
    let (version, system, processor) = (
        env!("CARGO_PKG_VERSION"),
        env::consts::OS,
        env::consts::ARCH,
    );
    let name = format!("pentaform-{version}-{system}-{processor}");
    let archive = target.join(format!("dist/{name}.tar.gz"));
    fs::create_dir_all(target.join("dist"))?;

    let staging = tempfile::tempdir()?;
    gather(
        &target.join("release/pentaform"),
        &staging.path().join(&name),
    )?;
    run_command(tar("-czf", &archive, staging.path()).arg(&name))?;
    stage("the archive's quickstart", || {
        let elsewhere = tempfile::tempdir()?;
        run_command(&mut tar("-xzf", &archive, elsewhere.path()))?;
        run_quickstart(&elsewhere.path().join(&name))
    })?;
    println!("{}", archive.display());
    Ok(())
}

fn gather(built: &Path, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder.join("completions"))?;
    let committed = tempfile::NamedTempFile::new()?;
    let mut git = in_repository("git");
    git.args(["archive", "--output"]).arg(committed.path());
    run_command(git.arg("HEAD").args(SHIPPED))?;
    run_command(&mut tar("-xf", committed.path(), folder))?;

    let binary = folder.join("pentaform");
    fs::copy(built, &binary)?;
    let pentaform = || Command::new(&binary);
    run_command(pentaform().args(["man", "--out"]).arg(folder.join("man")))?;
    for (shell, file) in SHELLS {
        let script = fs::File::create(folder.join("completions").join(file))?;
        run_command(pentaform().args(["completions", shell]).stdout(script))?;
    }
    Ok(())
}

fn run_quickstart(folder: &Path) -> Result<()> {
    for command in ["up", "destroy"] {
        let mut pentaform = Command::new(folder.join("pentaform"));
        pentaform.env("PENTAFORM_HOME", folder.join("home"));
        let status = (pentaform.current_dir(folder.join("examples/quickstart")))
            .args([command, "--yes"])
            .status()?;
        ensure!(status.success(), "`pentaform {command}` failed ({status})");
    }
    Ok(())
}

fn in_repository(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(crate::root());
    command
}

fn tar(verb: &str, archive: &Path, folder: &Path) -> Command {
    let mut command = Command::new("tar");
    command.arg(verb).arg(archive).arg("-C").arg(folder);
    command
}
