//! Packages that a Terraform provider serves.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use pentaform_schema::{Model, PackageId, Source};

use super::lock::Pin;
use super::packages::Served;

/// The canonical schema of the provider that `requirement` names, as the package `name`.
pub fn schema(
    _name: &str,
    requirement: &str,
    _only: &[String],
    _pin: Option<&Pin>,
) -> Result<Source> {
    bail!("this build cannot run the Terraform provider {requirement}")
}

/// The provider that the package's `language.pentaform` names.
pub fn serve(
    _dir: &Path,
    model: &Arc<Model>,
    package: PackageId,
    _pin: Option<&Pin>,
) -> Result<Served> {
    bail!(
        "this build cannot run the Terraform provider of `{}`",
        model[package].name
    )
}
