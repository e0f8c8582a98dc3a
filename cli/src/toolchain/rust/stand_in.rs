//! The manifest of a library's stand-in: the library's own, with other sources and no workspace.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pentaform_codegen::CARGO_REGISTRY;
use toml::{Table, Value};

use super::dependencies::{Linked, SOURCE_KEYS};
use super::{MANIFEST, read_manifest};

const KINDS: [&str; 3] = ["dependencies", "build-dependencies", "dev-dependencies"];

/// For a folder in `sdks/libraries`.
pub fn manifest(library: &Path, crates: &[Linked]) -> Result<Table> {
    let mut manifest = read_manifest(library)?;
    let root = Root::of(library, &manifest)?;
    manifest.retain(|key, _| !["lints", "patch", "profile", "workspace"].contains(&key));
    if let Some(Value::Table(package)) = manifest.get_mut("package") {
        package.retain(|key, _| !["resolver", "workspace"].contains(&key));
        for (key, value) in package.iter_mut().filter(|(_, it)| is_inherited(it)) {
            *value = root.get("package", key)?;
        }
    }
    // By its real path, so that errors name it, and so that Cargo sees a change of library.
    if let Value::Table(lib) = manifest.entry("lib").or_insert(Table::new().into()) {
        lib.entry("path").or_insert("src/lib.rs".into());
        start_at(library, lib);
    }
    redirect(&mut manifest, library, &root, crates)?;
    let targets = manifest.get_mut("target").and_then(Value::as_table_mut);
    for (_, target) in targets.into_iter().flat_map(Table::iter_mut) {
        if let Value::Table(target) = target {
            redirect(target, library, &root, crates)?;
        }
    }
    Ok(manifest)
}

/// Leads the dependencies of `section` to the project's copies, or to where they led before.
fn redirect(section: &mut Table, library: &Path, root: &Root, crates: &[Linked]) -> Result<()> {
    let kinds = (section.iter_mut()).filter(|(key, _)| KINDS.contains(&key.as_str()));
    let tables = kinds.filter_map(|(_, table)| table.as_table_mut());
    for (key, value) in tables.flat_map(Table::iter_mut) {
        let mut entry = detailed(value.clone());
        start_at(library, &mut entry);
        if is_inherited(value) {
            entry = root.dependency(key, entry)?;
        }
        let name = entry.get("package").and_then(Value::as_str).unwrap_or(key);
        if let Some(linked) = crates.iter().find(|it| it.name == name) {
            entry.retain(|key, _| !SOURCE_KEYS.contains(&key));
            entry.insert("path".into(), format!("../../../{}", linked.path).into());
        } else {
            ensure!(
                entry.get("registry-index").and_then(Value::as_str) != Some(CARGO_REGISTRY),
                "its {MANIFEST} needs `{name}`, which its pentaform.toml does not name; run \
                 `pentaform install` in {}",
                library.display()
            );
        }
        *value = entry.into();
    }
    Ok(())
}

fn is_inherited(value: &Value) -> bool {
    value.get("workspace").and_then(Value::as_bool) == Some(true)
}

/// A dependency as a table, also where it is written as a bare version.
fn detailed(dependency: Value) -> Table {
    match dependency {
        Value::Table(table) => table,
        version => Table::from_iter([("version".to_owned(), version)]),
    }
}

fn start_at(folder: &Path, table: &mut Table) {
    if let Some(Value::String(path)) = table.get_mut("path") {
        *path = folder.join(&path).to_string_lossy().into_owned();
    }
}

/// The Cargo workspace that a library inherits from.
#[derive(Default)]
struct Root {
    dir: PathBuf,
    workspace: Table,
}

impl Root {
    fn of(library: &Path, manifest: &Table) -> Result<Root> {
        let named = (manifest.get("package")).and_then(|it| it.get("workspace")?.as_str());
        let start = named.map_or(library.to_owned(), |path| library.join(path));
        for dir in start.ancestors().filter(|it| it.join(MANIFEST).is_file()) {
            if let Some(Value::Table(workspace)) = read_manifest(dir)?.remove("workspace") {
                let dir = dir.to_owned();
                return Ok(Root { dir, workspace });
            }
        }
        Ok(Root::default())
    }

    fn get(&self, section: &str, key: &str) -> Result<Value> {
        let value = self.workspace.get(section).and_then(|it| it.get(key));
        value.cloned().with_context(|| {
            format!("its {MANIFEST} inherits `{key}`, which no [workspace.{section}] above it has")
        })
    }

    /// The workspace's entry, with what the library adds to it.
    fn dependency(&self, key: &str, own: Table) -> Result<Table> {
        let mut entry = detailed(self.get("dependencies", key)?);
        start_at(&self.dir, &mut entry);
        for (key, value) in own.into_iter().filter(|(key, _)| key != "workspace") {
            match (entry.get_mut(&key), value) {
                (Some(Value::Array(features)), Value::Array(more)) => features.extend(more),
                (_, value) => drop(entry.insert(key, value)),
            }
        }
        Ok(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::files;

    const WORKSPACE: &str = r#"
        [workspace.package]
        edition = "2024"
        [workspace.dependencies]
        itoa = "1"
        names = { path = "names", features = ["long"] }
    "#;

    /// The manifest of the stand-in of a library in a workspace, whose folder is written as `ROOT`.
    fn stand_in_of(library: &str) -> Result<Table> {
        let root = tempfile::tempdir()?;
        files::update(&root.path().join(MANIFEST), WORKSPACE)?;
        files::update(&root.path().join("net").join(MANIFEST), library)?;
        let crates = [Linked::core(), Linked::sdk("aws")];
        let text = manifest(&root.path().join("net"), &crates)?.to_string();
        Ok(text
            .replace(root.path().to_str().unwrap(), "ROOT")
            .parse()?)
    }

    #[test]
    fn a_stand_in_has_the_projects_crates_and_needs_no_workspace() {
        let library = r#"
            package = { name = "net", edition.workspace = true }
            lints.workspace = true
            [dependencies]
            pentaform = "0.1"
            itoa.workspace = true
            names = { workspace = true, features = ["short"], optional = true }
            [target.'cfg(unix)'.dependencies]
            cloud = { package = "pentaform-aws", git = "file:///aws", features = ["ec2"] }
            helper = { path = "helper" }
        "#;
        let expected = r#"
            package = { name = "net", edition = "2024" }
            lib.path = "ROOT/net/src/lib.rs"
            [dependencies]
            pentaform.path = "../../../sdks/rust/pentaform"
            itoa.version = "1"
            names = { path = "ROOT/names", features = ["long", "short"], optional = true }
            [target.'cfg(unix)'.dependencies]
            cloud = { package = "pentaform-aws", path = "../../../sdks/rust/aws", features = ["ec2"] }
            helper.path = "ROOT/net/helper"
        "#;
        assert_eq!(stand_in_of(library).unwrap(), expected.parse().unwrap());
    }

    #[test]
    fn what_a_library_lacks_is_named() {
        let error = |library| stand_in_of(library).unwrap_err().to_string();
        let unnamed = "dependencies.pentaform-tls.registry-index = 'file:///pentaform'";
        assert!(error(unnamed).contains("needs `pentaform-tls`"));
        assert!(error("package.version.workspace = true").contains("inherits `version`"));
    }
}
