//! The name that a package gets when it is added.

use anyhow::{Result, bail, ensure};
use pentaform_schema::{Diagnostic, Source};

use crate::project::manifest::Manifest;
use crate::project::origin::{KUBERNETES, Origin, without_version};
use crate::project::{self, packages};
use crate::report;

/// The current folder is the project's. `given` is from `--name`.
pub fn of(manifest: &Manifest, source: &Origin, given: Option<&str>) -> Result<String> {
    let name = match source {
        Origin::Host | Origin::Kubernetes => source.to_string(),
        Origin::Ros(path) => imported_name(manifest, source, given, |chosen| {
            let name = chosen.unwrap_or(pentaform_schema::import::ros::DEFAULT_NAME);
            Ok((name.to_owned(), packages::import_ros(path, name)?.notes))
        })?,
        Origin::Schema(path) => packages::declared_name(&Source::read(path)?)?,
        Origin::Crd(path) => imported_name(manifest, source, given, |chosen| {
            let imported = packages::import_crds(path, chosen)?;
            Ok((imported.name, imported.notes))
        })?,
        Origin::Pulumi(plugin) => {
            project::pulumi::package_name(&project::current_dir()?, manifest, plugin)?
        }
        Origin::Terraform(requirement) => {
            let address = without_version(requirement);
            let is_same = |source: &Origin| matches!(source, Origin::Terraform(it) if without_version(it) == address);
            let known = manifest
                .packages
                .iter()
                .find(|(_, entry)| is_same(&entry.source));
            let kind = address.rsplit('/').next().unwrap_or_default();
            given
                .unwrap_or(known.map_or(kind, |(name, _)| name))
                .to_owned()
        }
    };
    ensure!(
        given.is_none_or(|given| given == name),
        "`{source}` is the package `{name}`, and takes no other name"
    );
    Ok(name)
}

/// Also says what the import passes over, which later commands do not repeat.
fn imported_name(
    manifest: &Manifest,
    source: &Origin,
    given: Option<&str>,
    import: impl Fn(Option<&str>) -> Result<(String, Vec<Diagnostic>)>,
) -> Result<String> {
    let known = manifest
        .packages
        .iter()
        .find(|(_, it)| it.source == *source);
    let chosen = given.or(known.map(|(name, _)| name.as_str()));
    let (name, notes) = import(chosen)?;
    ensure!(
        name != KUBERNETES,
        "`{KUBERNETES}` is the built-in package; give another name with --name"
    );
    // Many files suggest the same name, and the earlier package's resources would be lost.
    if let (None, Some(other)) = (chosen, manifest.packages.get(&name)) {
        bail!(
            "the package `{name}` is `{}`; give another name with --name, or replace it with --name {name}",
            other.source
        );
    }
    report::notes(&notes);
    Ok(name)
}
