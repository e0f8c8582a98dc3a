//! Makes component libraries use the project's core and SDKs.
//!
//! Cargo cannot patch a path dependency, and asks a registry even about one that is patched. So the
//! project depends on a stand-in: links to the library's files, beside a manifest that is the
//! library's with other sources.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use pentaform_codegen::CARGO_REGISTRY;
use pentaform_codegen::text::GENERATED;
use toml::{Table, Value};

use super::dependencies::{LIBRARIES, Linked, SOURCE_KEYS};
use super::{MANIFEST, read_manifest};
use crate::toolchain::{Workspace, write_if_changed};

const KINDS: [&str; 3] = ["dependencies", "build-dependencies", "dev-dependencies"];
const NOT_LINKED: [&str; 4] = [MANIFEST, "Cargo.lock", "sdks", "target"];

/// Writes a stand-in for each library, and adds it to `crates`.
pub fn stand_in(workspace: &Workspace, crates: &mut Vec<Linked>) -> Result<()> {
    remove_unused(workspace)?;
    for library in &workspace.libraries {
        let path = format!("{LIBRARIES}{}", library.name);
        let name = write(&library.dir, &workspace.dir.join(&path), crates)
            .with_context(|| format!("cannot use the library `{}`", library.name))?;
        crates.push(Linked::new(name, path));
    }
    Ok(())
}

fn remove_unused(workspace: &Workspace) -> Result<()> {
    let folder = workspace.dir.join(LIBRARIES);
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry?.path();
        let is_used = (workspace.libraries.iter()).any(|it| path.ends_with(&it.name));
        let manifest = || fs::read_to_string(path.join(MANIFEST)).unwrap_or_default();
        if !is_used && manifest().contains(GENERATED) {
            fs::remove_dir_all(&path)
                .with_context(|| format!("cannot remove {}", path.display()))?;
        }
    }
    Ok(())
}

/// Gives the name of the library's crate.
fn write(library: &Path, stand_in: &Path, crates: &[Linked]) -> Result<String> {
    let manifest = manifest(library, crates)?;
    let name = (manifest.get("package")).and_then(|it| it.get("name")?.as_str());
    let name = name.with_context(|| format!("its {MANIFEST} has no [package] with a name"))?;
    let text = format!("# {GENERATED}\n\n{manifest}");
    write_if_changed(&stand_in.join(MANIFEST), &text)?;
    link_files(library, stand_in)
        .with_context(|| format!("cannot link its files in {}", stand_in.display()))?;
    Ok(name.to_owned())
}

fn link_files(library: &Path, stand_in: &Path) -> io::Result<()> {
    let mut missing = BTreeMap::<OsString, PathBuf>::new();
    for entry in fs::read_dir(library)? {
        let name = entry?.file_name();
        if !NOT_LINKED.iter().any(|it| name == *it) && !name.as_encoded_bytes().starts_with(b".") {
            missing.insert(name.clone(), library.join(name));
        }
    }
    for entry in fs::read_dir(stand_in)? {
        let entry = entry?;
        match fs::read_link(entry.path()) {
            Ok(target) if missing.get(&entry.file_name()) == Some(&target) => {
                missing.remove(&entry.file_name());
            }
            Ok(_) => fs::remove_file(entry.path())?,
            Err(_) => {}
        }
    }
    (missing.iter()).try_for_each(|(name, target)| symlink(target, stand_in.join(name)))
}

/// The library's manifest, made to stand alone in a folder of [`LIBRARIES`].
fn manifest(library: &Path, crates: &[Linked]) -> Result<Table> {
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
        write_if_changed(&root.path().join(MANIFEST), WORKSPACE)?;
        write_if_changed(&root.path().join("net").join(MANIFEST), library)?;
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
