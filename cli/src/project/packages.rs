//! From a package's entry to its schema and its provider.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use pentaform_provider_echo::Echo;
use pentaform_provider_host::Host;
use pentaform_runtime::provider::ProviderFactory;
use pentaform_schema::{Model, PackageId, Source};

use super::lock::{Hashes, Pin};
use super::manifest::{Entry, Origin, StandIn};
use super::terraform;

pub struct Served {
    pub factory: Arc<dyn ProviderFactory>,
    /// Of the provider's binaries, for the lock file.
    pub hashes: Hashes,
}

impl Served {
    fn built_in(factory: impl ProviderFactory + 'static) -> Served {
        Served {
            factory: Arc::new(factory),
            hashes: Hashes::new(),
        }
    }
}

pub fn schema(dir: &Path, name: &str, entry: &Entry, pin: Option<&Pin>) -> Result<Source> {
    if let Some(deps) = &entry.deps {
        ensure!(
            dir.join(deps).is_dir(),
            "`deps` names {}, which is not a folder",
            deps.display()
        );
    }
    match &entry.source {
        Origin::Host => Ok(Source::new("host", pentaform_provider_host::SCHEMA)),
        Origin::Schema(path) => Ok(Source::read(&dir.join(path))?),
        Origin::Terraform(requirement) => terraform::schema(dir, name, requirement, entry, pin),
    }
}

/// `None` for a package that names no provider: a program can still use its types.
pub fn serve(
    dir: &Path,
    model: &Arc<Model>,
    package: PackageId,
    entry: &Entry,
    pin: Option<&Pin>,
) -> Result<Option<Served>> {
    let named =
        (model[package].language.get("pentaform")).and_then(|ours| ours["provider"].as_str());
    let built_in = (entry.source == Origin::Host).then_some("host");
    let Some(kind) = entry.provider.map(StandIn::name).or(built_in).or(named) else {
        return Ok(None);
    };
    Ok(Some(match kind {
        "echo" => Served::built_in(Echo::new(Arc::clone(model))),
        "host" => Served::built_in(Host::new(Arc::clone(model), dir.to_owned())),
        "terraform" => terraform::serve(dir, model, package, pin)?,
        _ => {
            bail!("its schema names the provider kind `{kind}`, which this pentaform does not have")
        }
    }))
}
