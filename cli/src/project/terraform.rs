//! Packages that a Terraform provider serves.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pentaform_provider_terraform::{
    Cache, Error, Factory, Installed, Installer, Registry, Requirement, plugin_path,
};
use pentaform_schema::import::terraform::Docs;
use pentaform_schema::{Model, PackageId, Source};

use super::home;
use super::lock::{self, Hashes, LOCK, Pin};
use super::manifest::Entry;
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

/// Installs a package's provider, and gives the pin that finds it from then on without a registry.
pub(super) fn pin(requirement: &str, entry: &Entry, earlier: Option<&Pin>) -> Result<Pin> {
    let source = entry.source.to_string();
    let mut installed = as_pinned(requirement, earlier.filter(|pin| pin.source == source))?;
    // Another constraint is resolved afresh, but the same release has to be the same files.
    let is_same_release = |pin: &&Pin| {
        let [before, now] = [&pin.source, &source].map(|source| source.split('@').next());
        pin.source != source && before == now && pin.version == installed.binary.version
    };
    if let Some(pin) = earlier.filter(is_same_release) {
        installed = as_pinned(requirement, Some(pin))?;
    }
    let Installed { binary, hashes } = installed;
    Ok(Pin {
        source,
        version: binary.version,
        hashes,
    })
}

/// The canonical schema of the provider that `requirement` names, as the package `name`.
pub(super) fn schema(
    dir: &Path,
    name: &str,
    requirement: &str,
    entry: &Entry,
    pin: Option<&Pin>,
) -> Result<Source> {
    let binary = as_pinned(requirement, pin)?.binary;
    // Descriptions are no reason to stop a deployment.
    let docs = entry.docs.as_ref().and_then(|folder| {
        let warn = |error: &_| report::warn(format_args!("{name} has no descriptions: {error}"));
        Docs::read(&dir.join(folder)).inspect_err(warn).ok()
    });
    let docs = docs.unwrap_or_default();
    let text = cache()?.documented_package(&binary, name, &entry.only, &docs)?;
    Ok(Source::new(format!("terraform:{requirement}"), text))
}

/// The provider that the package's `language.pentaform` names.
pub(super) fn serve(
    dir: &Path,
    model: &Arc<Model>,
    package: PackageId,
    pin: Option<&Pin>,
) -> Result<Served> {
    let setting = |key: &str| {
        let ours = model[package].language.get("pentaform");
        let text = ours.and_then(|ours| ours[key].as_str());
        text.with_context(|| format!("its schema lacks `language.pentaform.{key}`"))
    };
    let (address, version) = (setting("source")?, setting("version")?);
    ensure!(
        version != UNKNOWN_VERSION,
        "its schema does not say which version of {address} it describes; import it again with --provider {address}@VERSION"
    );
    let pin = pin.filter(|pin| pin.version == model[package].version);
    let mut pinned = pin.map(|pin| pin.hashes.clone()).unwrap_or_default();
    // That of a schema file follows the file.
    pinned.remove("schema");
    let wanted = Requirement::parse(&format!("{address}@{version}"))?;
    let Installed { binary, hashes } = install(&wanted, &pinned)?;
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
