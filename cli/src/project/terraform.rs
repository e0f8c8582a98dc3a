//! Packages that a Terraform provider serves.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pentaform_provider_terraform::{
    Binary, Cache, Error, Factory, Installed, Installer, Registry, Requirement, plugin_path,
};
use pentaform_schema::import::terraform::Docs;
use pentaform_schema::{Model, Package, PackageId, Source};

use super::home;
use super::lock::{self, Hashes, LOCK, Pin, SCHEMA_HASH};
use super::manifest::Entry;
use super::origin::{Origin, without_version};
use super::packages::Served;
use crate::display::download::Progress;
use crate::report;

/// The version of a package that was imported without one.
pub const UNKNOWN_VERSION: &str = "0.0.0";

pub fn cache() -> Result<Cache> {
    Ok(Cache::new(home::cache_dir()?.join("terraform")))
}

/// Finds or downloads a provider, and refuses one that differs from the `pinned` hashes.
pub fn install(wanted: &Requirement, pinned: &Hashes) -> Result<Installed> {
    let progress = Progress::default();
    let installer = Installer {
        cache: cache()?,
        mirrors: plugin_path(),
        registry: Registry::from_env()?,
        report: &|event| progress.show(event),
    };
    installer
        .install(wanted, pinned)
        .map_err(|error| match error {
            Error::Changed { what, key } => lock::changed(what, &key),
            other => other.into(),
        })
}

/// Installs a package's provider. `earlier` is the package's pin, whatever source it was for.
pub(super) fn locate(requirement: &str, earlier: Option<&Pin>) -> Result<Installed> {
    let source = Origin::Terraform(requirement.to_owned()).to_string();
    let installed = as_pinned(requirement, earlier.filter(|pin| pin.source == source))?;
    // Another constraint is resolved afresh, but the same release has to be the same files.
    let is_same_release = |pin: &&Pin| {
        let is_same_provider = without_version(&pin.source) == without_version(&source);
        pin.source != source && is_same_provider && pin.version == installed.binary.version
    };
    match earlier.filter(is_same_release) {
        Some(pin) => as_pinned(requirement, Some(pin)),
        None => Ok(installed),
    }
}

/// The canonical schema of a provider, as the package `name`.
pub(super) fn schema(dir: &Path, name: &str, entry: &Entry, binary: &Binary) -> Result<Source> {
    // Descriptions are no reason to stop a deployment.
    let docs = entry.docs.as_ref().and_then(|folder| {
        let warn = |error: &_| report::warn(format_args!("{name} has no descriptions: {error}"));
        Docs::read(&dir.join(folder)).inspect_err(warn).ok()
    });
    let docs = docs.unwrap_or_default();
    let text = cache()?.documented_package(binary, name, &entry.only, &docs)?;
    Ok(Source::new(entry.source.to_string(), text))
}

/// Installs the provider that a schema file's `language.pentaform` names.
pub(super) fn named_by(package: &Package, pin: Option<&Pin>) -> Result<Installed> {
    let setting = |key: &str| {
        let ours = package.language.get("pentaform");
        let text = ours.and_then(|ours| ours[key].as_str());
        text.with_context(|| format!("its schema lacks `language.pentaform.{key}`"))
    };
    let (address, version) = (setting("source")?, setting("version")?);
    ensure!(
        version != UNKNOWN_VERSION,
        "its schema does not say which version of {address} it describes; import it again with --provider {address}@VERSION"
    );
    let pin = pin.filter(|pin| pin.version == package.version);
    let mut pinned = pin.map(|pin| pin.hashes.clone()).unwrap_or_default();
    // That of a schema file follows the file.
    pinned.remove(SCHEMA_HASH);
    let wanted = Requirement::parse(&format!("{address}@{version}"))?;
    install(&wanted, &pinned)
}

pub(super) fn serve(
    dir: &Path,
    model: &Arc<Model>,
    package: PackageId,
    installed: Installed,
) -> Result<Served> {
    let Installed { binary, hashes } = installed;
    let factory = Arc::new(Factory {
        cache: cache()?,
        binary,
        model: Arc::clone(model),
        package,
        directory: dir.to_owned(),
    });
    Ok(Served { factory, hashes })
}

fn as_pinned(requirement: &str, pin: Option<&Pin>) -> Result<Installed> {
    let wanted = Requirement::parse(requirement)?;
    let Some(Pin {
        version, hashes, ..
    }) = pin
    else {
        return install(&wanted, &Hashes::new());
    };
    let pins = || format!("{LOCK} pins it to version {version}");
    let exact = wanted.narrowed_to(version).with_context(|| {
        format!(
            "{}, which `{requirement}` does not allow; remove its tables from {LOCK}",
            pins()
        )
    })?;
    install(&exact, hashes).with_context(pins)
}
