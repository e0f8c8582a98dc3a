//! What `add` writes in the project file.

use std::path::Path;

use anyhow::{Context, Result};
use pentaform_schema::import::terraform::Docs;
use toml_edit::{Array, TableLike};

use super::Options;
use crate::project::edit::{self, Edited, set};
use crate::project::manifest::{MANIFEST, Manifest};
use crate::project::origin::{KUBERNETES, Origin};

/// The project file with the library's entry added or changed.
pub(super) fn of_library(text: &str, name: &str, path: &Path) -> Result<String> {
    let mut file = Edited::parse(text)?;
    let entry = table(&mut file, "libraries", name)?;
    set(entry, "path", path.display().to_string());
    Ok(file.to_string())
}

/// The project file with the package's entry added or changed, and all else as it was typed.
pub(super) fn of_package(
    text: &str,
    manifest: &Manifest,
    name: &str,
    source: &Origin,
    options: &Options,
) -> Result<String> {
    let mut file = Edited::parse(text)?;
    if matches!(source, Origin::Crd(_)) && !manifest.packages.contains_key(KUBERNETES) {
        set(
            table(&mut file, "packages", KUBERNETES)?,
            "source",
            KUBERNETES,
        );
    }
    let entry = table(&mut file, "packages", name)?;
    set(entry, "source", source.to_string());
    if !source.takes_deps() {
        entry.remove("deps");
    }
    if !matches!(source, Origin::Schema(_)) {
        entry.remove("provider");
    }
    if !matches!(source, Origin::Terraform(_)) {
        entry.remove("docs");
    }
    if let Some(docs) = &options.docs {
        // Later commands only warn of a folder that cannot be read.
        Docs::read(docs)?;
        set(entry, "docs", docs.display().to_string());
    }
    if let Some(deps) = &options.deps {
        set(entry, "deps", deps.display().to_string());
    }
    if let Some(provider) = options.provider {
        set(entry, "provider", provider.name());
    }
    let selectors = options.only.iter().map(|selector| selector.trim());
    for selector in selectors.filter(|selector| !selector.is_empty()) {
        let only = entry
            .entry("only")
            .or_insert(toml_edit::value(Array::new()));
        let only = only.as_array_mut().context("`only` is not a list")?;
        edit::insert(only, selector);
    }
    Ok(file.to_string())
}

/// The table of a package or library, which is made if it is missing.
fn table<'a>(file: &'a mut Edited, group: &str, name: &str) -> Result<&'a mut dyn TableLike> {
    let entry = file.table(&[group, name]);
    entry.with_context(|| format!("`{group}.{name}` in {MANIFEST} is not a table"))
}
