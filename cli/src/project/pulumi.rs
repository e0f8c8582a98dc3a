//! Packages that a Pulumi plugin serves.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use pentaform_provider_pulumi::{Factory, Freshness, Requirement};
use pentaform_provider_terraform::target;
use pentaform_runtime::plugin::Cache;
use pentaform_schema::{Model, PackageId, Source};

use super::home;
use super::lock::{self, Hashes, Lock, Pin};
use super::manifest::Manifest;
use super::origin::Origin;
use super::packages::{Served, declared_name};

fn cache() -> Result<Cache> {
    let folder = home::cache_dir()?.join("pulumi");
    Ok(Cache { folder })
}

/// The name of the plugin's package. The plugin is asked again, as `add` is how users say that what
/// a launcher script runs has changed.
pub fn package_name(dir: &Path, manifest: &Manifest, plugin: &str) -> Result<String> {
    let (lock, source) = (Lock::read(dir)?, Origin::Pulumi(plugin.to_owned()));
    let pin = (manifest.packages.keys()).find_map(|name| lock.pin(name, &source));
    declared_name(&locate(dir, plugin, pin)?.ask(dir, Freshness::AskAgain)?)
}

pub(super) struct Located {
    /// As the source has it.
    plugin: String,
    binary: PathBuf,
    hash: String,
}

/// A binary that differs from the pinned one is never run.
pub(super) fn locate(dir: &Path, plugin: &str, pin: Option<&Pin>) -> Result<Located> {
    let candidates = Requirement::parse(plugin)?.candidates(dir, pin.map(|pin| &*pin.version))?;
    let pinned = pin.and_then(|pin| pin.hashes.get(&target()));
    for binary in &candidates {
        let hash = format!("sha256:{}", cache()?.sha256(binary)?);
        if pinned.is_none_or(|pinned| *pinned == hash) {
            return Ok(Located {
                plugin: plugin.to_owned(),
                binary: binary.clone(),
                hash,
            });
        }
    }
    Err(lock::changed(candidates[0].display(), &target()))
}

impl Located {
    pub fn schema(&self, dir: &Path) -> Result<Source> {
        self.ask(dir, Freshness::Cached)
    }

    fn ask(&self, dir: &Path, freshness: Freshness) -> Result<Source> {
        let text = pentaform_provider_pulumi::schema(&cache()?, &self.binary, dir, freshness)?;
        Ok(Source::new(format!("pulumi:{}", self.plugin), text))
    }

    pub fn serve(
        self,
        dir: &Path,
        model: &Arc<Model>,
        package: PackageId,
        pin: Option<&Pin>,
    ) -> Result<Served> {
        let (found, pinned) = (&model[package].version, pin.map(|pin| &*pin.version));
        if let Some(wanted) = Requirement::parse(&self.plugin)?.version(pinned) {
            ensure!(
                wanted.to_string() == *found,
                "{} has version {found}, and the project asks for {wanted}; install that, or add the plugin again with `@{found}`",
                self.binary.display()
            );
        }
        let factory = Factory::new(self.binary, Arc::clone(model), package, dir.to_owned());
        Ok(Served {
            factory: Arc::new(factory),
            hashes: Hashes::from([(target(), self.hash)]),
        })
    }
}
