//! Packages of Kubernetes custom resources.

use std::path::Path;

use anyhow::Result;
use pentaform_schema::import::crd::{self, Imported, Options};

/// Imports a file or folder. Without a `name`, the package is named after its API group.
pub fn import(path: &Path, name: Option<&str>) -> Result<Imported> {
    let sources = crd::read(&[path.to_owned()])?;
    Ok(crd::import(&sources, Options { name, only: &[] })?)
}
