//! Rust programs, built with Cargo.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde_json::Value;
use toml_edit::{DocumentMut, InlineTable, Item};

use super::{Toolchain, Workspace, find_tool, run_build, write_if_changed};

/// Where a project's SDKs are, from its manifest.
const SDKS: &str = "sdks/rust/";

pub struct Rust;

impl Toolchain for Rust {
    fn link(&self, workspace: &Workspace) -> Result<()> {
        let path = workspace.dir.join("Cargo.toml");
        let manifest = fs::read_to_string(&path)
            .with_context(|| format!("cannot read {}, which the program needs", path.display()))?;
        let linked = with_sdks(&manifest, &workspace.packages)
            .with_context(|| format!("cannot add the SDKs to {}", path.display()))?;
        write_if_changed(&path, &linked)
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
        let records = fs::read_to_string(records.path())?;
        Ok(Command::new(executable(&records, &workspace.name)?))
    }
}

/// Each project gets a folder of its own. In a shared one, Cargo takes two checkouts of a package
/// for the same, and would hand us the other's program.
fn target_dir(workspace: &Workspace) -> PathBuf {
    let Some(shared) = env::var_os("CARGO_TARGET_DIR") else {
        return workspace.dir.join("target");
    };
    let mut hasher = DefaultHasher::new();
    workspace.dir.hash(&mut hasher);
    PathBuf::from(shared).join(format!(
        "pentaform/{}-{:x}",
        workspace.name,
        hasher.finish()
    ))
}

/// `manifest` with a dependency on the core and on each of `packages`, and none on an SDK that is
/// gone. Entries that are there stay as the user wrote them.
fn with_sdks(manifest: &str, packages: &[String]) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    let dependencies = document.entry("dependencies").or_insert(toml_edit::table());
    let dependencies = (dependencies.as_table_like_mut()).context("`dependencies` is no table")?;
    let linked: Vec<(String, String)> = (dependencies.iter())
        .filter_map(|(name, entry)| Some((name.to_owned(), sdk_folder(entry)?.to_owned())))
        .collect();
    let sdks = packages
        .iter()
        .map(|it| (format!("pentaform-{it}"), it.as_str()));
    let sdks: Vec<_> = [("pentaform".to_owned(), "pentaform")]
        .into_iter()
        .chain(sdks)
        .collect();

    let mut changed = false;
    for (name, folder) in &linked {
        if !sdks.iter().any(|(_, wanted)| wanted == folder) {
            dependencies.remove(name);
            changed = true;
        }
    }
    for (name, folder) in &sdks {
        if !dependencies.contains_key(name) && !linked.iter().any(|(_, has)| has == folder) {
            let entry = InlineTable::from_iter([("path", format!("{SDKS}{folder}"))]);
            dependencies.insert(name, entry.into());
            changed = true;
        }
    }
    Ok(if changed {
        document.to_string()
    } else {
        manifest.to_owned()
    })
}

fn sdk_folder(dependency: &Item) -> Option<&str> {
    let path = dependency.get("path")?.as_str()?;
    path.trim_start_matches("./")
        .trim_end_matches('/')
        .strip_prefix(SDKS)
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
    fn sdks_come_and_go_and_the_rest_stays() {
        let manifest = r#"[dependencies]
# Ours.
itoa = "1"
cloud = { package = "pentaform-aws", path = "./sdks/rust/aws/", features = ["ec2"] }
pentaform-gone = { path = "sdks/rust/gone" }
"#;
        let expected = r#"[dependencies]
# Ours.
itoa = "1"
cloud = { package = "pentaform-aws", path = "./sdks/rust/aws/", features = ["ec2"] }
pentaform = { path = "sdks/rust/pentaform" }
pentaform-host = { path = "sdks/rust/host" }
"#;
        let packages = ["aws".to_owned(), "host".to_owned()];
        assert_eq!(with_sdks(manifest, &packages).unwrap(), expected);
    }

    #[test]
    fn a_linked_manifest_keeps_its_bytes() {
        let manifest = "\u{feff}[dependencies]\r\npentaform.path = 'sdks/rust/pentaform'\r\n";
        assert_eq!(with_sdks(manifest, &[]).unwrap(), manifest);
    }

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
