//! Rust programs, built with Cargo.

mod dependencies;
mod libraries;
mod stand_in;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use self::dependencies::Linked;
use super::{Toolchain, Workspace, find_tool, run_build};
use crate::project::{files, home};

const MANIFEST: &str = "Cargo.toml";

pub struct Rust;

impl Toolchain for Rust {
    fn link(&self, workspace: &Workspace) -> Result<()> {
        let sdks = workspace.packages.iter().map(|it| Linked::sdk(it));
        let mut crates = Vec::from_iter([Linked::core()].into_iter().chain(sdks));
        libraries::link(workspace, &mut crates)?;
        if workspace.is_library {
            for linked in &mut crates {
                linked.pin(&workspace.dir)?;
            }
        }
        let path = workspace.dir.join(MANIFEST);
        let linked = dependencies::with(&files::read_existing(&path)?, &crates)
            .with_context(|| format!("cannot add the SDKs to {}", path.display()))?;
        linked.map_or(Ok(()), |text| files::replace(&path, &text))
    }

    fn build(&self, workspace: &Workspace) -> Result<Command> {
        let mut cargo = Command::new(find_tool(&["cargo"], "Rust 1.89 or later")?);
        // Cargo's records of what it built are kept apart, so that a failure shows only errors.
        let records = tempfile::NamedTempFile::new_in(&workspace.build_dir)?;
        cargo
            .args([
                "build",
                "--quiet",
                "--message-format=json-render-diagnostics",
            ])
            .arg("--target-dir")
            .arg(target_dir(workspace))
            .current_dir(&workspace.dir)
            .stdout(records.reopen()?);
        run_build(&mut cargo)?;
        let records = files::read_existing(records.path())?;
        Ok(Command::new(executable(&records, &workspace.name)?))
    }
}

fn read_manifest(folder: &Path) -> Result<toml::Table> {
    let path = folder.join(MANIFEST);
    files::toml(&files::read_existing(&path)?)
        .with_context(|| format!("cannot read {}", path.display()))
}

/// Each project gets a folder of its own. In a shared one, Cargo takes two checkouts of a package
/// for the same, and would hand us the other's program.
fn target_dir(workspace: &Workspace) -> PathBuf {
    let Some(shared) = home::path_in("CARGO_TARGET_DIR") else {
        return workspace.dir.join("target");
    };
    let mut hasher = DefaultHasher::new();
    workspace.dir.hash(&mut hasher);
    shared.join(format!(
        "pentaform/{}-{:x}",
        workspace.name,
        hasher.finish()
    ))
}

/// The package's only binary, or the one named after the project.
fn executable(records: &str, project: &str) -> Result<String> {
    let records = records
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let mut binaries: Vec<Value> = records.filter(|it| it["executable"].is_string()).collect();
    if binaries.len() > 1 {
        binaries.retain(|binary| binary["target"]["name"] == project);
    }
    match binaries.first().and_then(|it| it["executable"].as_str()) {
        Some(path) => Ok(path.to_owned()),
        None => bail!("Cargo.toml must define one binary (src/main.rs), or one named `{project}`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_several_binaries_the_projects_own_is_run() {
        let records = r#"{"target":{"name":"pentaform"},"executable":null}
{"target":{"name":"tool"},"executable":"/t/tool"}
{"target":{"name":"shop"},"executable":"/t/shop"}"#;
        assert_eq!(executable(records, "shop").unwrap(), "/t/shop");
        let error = executable(records, "bank").unwrap_err();
        assert!(error.to_string().ends_with("or one named `bank`"));
    }
}
