//! The Python that a project runs with, and the user's own dependencies in it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};
use pentaform_codegen::text::GENERATED;

use super::{SITE, pyproject};
use crate::project::files;
use crate::project::home::path_in;
use crate::toolchain::links::children;
use crate::toolchain::{find_tool, run_build};

const NEEDED: &str = "Python 3.11 or later";
const REQUIREMENTS: &str = "requirements.txt";

fn own(project: &Path) -> Option<PathBuf> {
    let mut folders = [".venv", "venv"].into_iter().map(|name| project.join(name));
    folders.find(|folder| folder.join("pyvenv.cfg").is_file())
}

/// Conda's `base` is active in every shell of most who have it, so it is no choice.
fn chosen(project: &Path) -> Option<PathBuf> {
    let is_base = path_in("CONDA_DEFAULT_ENV").is_some_and(|name| name == Path::new("base"));
    let conda = path_in("CONDA_PREFIX").filter(|it| !is_base && it.join("bin/python").is_file());
    path_in("VIRTUAL_ENV").or_else(|| own(project)).or(conda)
}

/// That of the active virtual environment, or else the project's own, or else the one on PATH.
pub fn interpreter(project: &Path) -> Result<PathBuf> {
    let Some(environment) = chosen(project) else {
        return find_tool(&["python3", "python"], NEEDED);
    };
    let python = std::path::absolute(environment.join("bin/python"))?;
    if !python.is_file() {
        bail!(
            "the virtual environment {} has no working Python; make it again with `python3 -m venv`",
            environment.display()
        );
    }
    Ok(python)
}

/// Lets whatever runs in the project's own environment, such as a test runner, import the SDKs.
/// An active one is left alone, as other projects may share it.
pub fn add_site(project: &Path) -> Result<()> {
    let Some(environment) = own(project) else {
        return Ok(());
    };
    let text = format!("# {GENERATED}\n../../../../{SITE}\n");
    let versions = children(&environment.join("lib")).into_values();
    let sites = versions.map(|it| it.join("site-packages"));
    (sites.filter(|site| site.is_dir()))
        .try_for_each(|site| files::update(&site.join("pentaform-sdks.pth"), &text))
}

/// With uv if the project has its lock file, and otherwise with pip. Nothing is uninstalled.
pub fn install_dependencies(project: &Path) -> Result<()> {
    let run = |command: &mut Command| run_build(command.current_dir(project)).map(drop);
    if project.join("uv.lock").is_file() {
        let uv = find_tool(&["uv"], "uv, since the project has a uv.lock")?;
        return run(Command::new(uv).args(["sync", "--inexact", "--active"]));
    }
    let mut wanted = pyproject::dependencies(project)?;
    let has_requirements = project.join(REQUIREMENTS).is_file();
    if wanted.is_empty() && !has_requirements {
        return Ok(());
    }
    wanted.insert(0, "--".to_owned());
    if has_requirements {
        wanted.insert(0, format!("--requirement={REQUIREMENTS}"));
    }
    if chosen(project).is_none() {
        // Without `-I`, a project's `logging.py` would be run in place of the standard module.
        run(Command::new(interpreter(project)?).args(["-I", "-m", "venv", ".venv"]))?;
    }
    let python = interpreter(project)?;
    // An environment that uv made has no pip.
    if python.with_file_name("pip").is_file() {
        return run(Command::new(python)
            .args(["-m", "pip", "install"])
            .args(wanted));
    }
    let needed = format!("uv, or pip for {}", python.display());
    let mut uv = Command::new(find_tool(&["uv"], &needed)?);
    run(uv
        .args(["pip", "install", "--python"])
        .arg(python)
        .args(wanted))
}
