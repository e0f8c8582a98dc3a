//! Packages that a Pulumi plugin serves.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use pentaform_provider_pulumi::{Factory, Freshness, Requirement};
use pentaform_provider_terraform::target;
use pentaform_runtime::plugin::Cache;
use pentaform_schema::{Model, PackageId, Source};

use super::home;
use super::lock::{self, Hashes, Lock, Pin};
use super::manifest::{Manifest, Origin};
use super::packages::Served;

fn cache() -> Result<Cache> {
    let folder = home::cache_dir()?.join("pulumi");
    Ok(Cache { folder })
}

pub(super) fn schema(dir: &Path, plugin: &str, pin: Option<&Pin>) -> Result<Source> {
    schema_of(dir, plugin, pin, Freshness::Cached)
}

/// The name of the plugin's package. The plugin is asked again, as `add` is how users say that what
/// a launcher script runs has changed.
pub fn package_name(dir: &Path, manifest: &Manifest, plugin: &str) -> Result<String> {
    let (lock, source) = (Lock::read(dir)?, Origin::Pulumi(plugin.to_owned()));
    let pin = manifest
        .packages
        .keys()
        .find_map(|name| lock.pin(name, &source));
    let schema = schema_of(dir, plugin, pin, Freshness::AskAgain)?.to_json()?;
    match schema["name"].as_str() {
        Some(name) => Ok(name.to_owned()),
        None => bail!("the schema of `{source}` has no `name`"),
    }
}

fn schema_of(dir: &Path, plugin: &str, pin: Option<&Pin>, freshness: Freshness) -> Result<Source> {
    let (binary, _) = locate(dir, plugin, pin)?;
    let text = pentaform_provider_pulumi::schema(&cache()?, &binary, dir, freshness)?;
    Ok(Source::new(format!("pulumi:{plugin}"), text))
}

pub(super) fn serve(
    dir: &Path,
    model: &Arc<Model>,
    package: PackageId,
    source: &Origin,
    pin: Option<&Pin>,
) -> Result<Served> {
    let Origin::Pulumi(plugin) = source else {
        bail!("its schema is a Pulumi plugin's; add the plugin itself, as `pulumi:PLUGIN`");
    };
    let (binary, hash) = locate(dir, plugin, pin)?;
    let found = &model[package].version;
    if let Some(wanted) = Requirement::parse(plugin)?.version(pin.map(|pin| &*pin.version)) {
        ensure!(
            wanted.to_string() == *found,
            "{} has version {found}, and the project asks for {wanted}; install that, or add the plugin again with `@{found}`",
            binary.display()
        );
    }
    Ok(Served {
        factory: Arc::new(Factory::new(
            binary,
            Arc::clone(model),
            package,
            dir.to_owned(),
        )),
        hashes: Hashes::from([(target(), hash)]),
    })
}

/// The binary and its hash. One that differs from the pinned one is never run.
fn locate(dir: &Path, plugin: &str, pin: Option<&Pin>) -> Result<(PathBuf, String)> {
    let candidates = Requirement::parse(plugin)?.candidates(dir, pin.map(|pin| &*pin.version))?;
    let pinned = pin.and_then(|pin| pin.hashes.get(&target()));
    for binary in &candidates {
        let hash = format!("sha256:{}", cache()?.sha256(binary)?);
        if pinned.is_none_or(|pinned| *pinned == hash) {
            return Ok((binary.clone(), hash));
        }
    }
    Err(lock::changed(candidates[0].display(), &target()))
}
