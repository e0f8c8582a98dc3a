//! Packages that a Terraform provider serves.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pentaform_provider_terraform::{Binary, Cache, Factory, Requirement, plugin_path, target};
use pentaform_schema::{Model, PackageId, Source};

use super::home;
use super::lock::{Hashes, LOCK, Pin};
use super::packages::Served;

/// The version of a package that was imported without one.
pub const UNKNOWN_VERSION: &str = "0.0.0";

pub fn cache() -> Result<Cache> {
    Ok(Cache::new(home::cache_dir()?.join("terraform")))
}

/// The canonical schema of the provider that `requirement` names, as the package `name`.
pub(super) fn schema(
    name: &str,
    requirement: &str,
    only: &[String],
    pin: Option<&Pin>,
) -> Result<Source> {
    let wanted = Requirement::parse(requirement)?;
    let binary = match pin {
        None => wanted.locate(&plugin_path())?,
        Some(pin) => locate(&wanted.address, &pin.version)
            .with_context(|| format!("{LOCK} pins it to version {}", pin.version))?,
    };
    // Asking for the schema runs the binary.
    verified_hash(&binary, pin)?;
    let text = cache()?.package(&binary, name, only)?;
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
    let binary = locate(address, version)?;
    let hashes = Hashes::from([(target(), verified_hash(&binary, pin)?)]);
    let factory = Arc::new(Factory {
        cache: cache()?,
        binary,
        model: Arc::clone(model),
        package,
        directory: dir.to_owned(),
    });
    Ok(Served { factory, hashes })
}

fn locate(address: &str, version: &str) -> Result<Binary> {
    Ok(Requirement::parse(&format!("{address}@{version}"))?.locate(&plugin_path())?)
}

fn verified_hash(binary: &Binary, pin: Option<&Pin>) -> Result<String> {
    let hash = format!("sha256:{}", cache()?.sha256(binary)?);
    let pin = pin.filter(|pin| pin.version == binary.version);
    let pinned = pin.and_then(|pin| pin.hashes.get(&target()));
    ensure!(
        pinned.is_none_or(|pinned| *pinned == hash),
        "{} is not the binary that {LOCK} pins; put that one back or, if you trust this one, remove the `{}` hash from {LOCK}",
        binary.path.display(),
        target()
    );
    Ok(hash)
}
