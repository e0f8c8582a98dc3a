//! From a package's entry to its schema and its provider.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use pentaform_provider_echo::Echo;
use pentaform_provider_host::Host;
use pentaform_provider_kubernetes::Kubernetes;
use pentaform_provider_ros::Ros;
use pentaform_runtime::provider::ProviderFactory;
use pentaform_schema::{Model, PackageId, Source};

use super::lock::{Hashes, Pin};
use super::manifest::{Entry, Origin, StandIn};
use super::{pulumi, terraform};

const KUBERNETES: &str = "kubernetes";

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
        Origin::Kubernetes => Ok(Source::new(
            KUBERNETES,
            pentaform_provider_kubernetes::SCHEMA,
        )),
        Origin::Schema(path) => Ok(Source::read(&dir.join(path))?),
        Origin::Crd(path) => {
            let imported = super::crd::import(&dir.join(path), Some(name))?;
            Ok(Source::new(
                entry.source.to_string() + " as JSON",
                imported.schema,
            ))
        }
        Origin::Pulumi(plugin) => pulumi::schema(dir, plugin, pin),
        Origin::Terraform(requirement) => terraform::schema(dir, name, requirement, entry, pin),
        Origin::Ros(path) => {
            let imported = super::ros::import(&dir.join(path), name)?;
            Ok(Source::new(
                format!("{} as JSON", entry.source),
                imported.schema,
            ))
        }
    }
}

/// Adds the built-in package that serves custom resources, if they need it. Says whether it did.
pub fn add_implied(model: &Model, entries: &mut BTreeMap<String, Entry>) -> Result<bool> {
    let mut served = model.packages.iter().filter(|package| {
        let has_stand_in = |entry: &Entry| entry.provider.is_some();
        package.provider_kind() == Some(KUBERNETES)
            && !entries.get(&package.name).is_none_or(has_stand_in)
    });
    let Some(package) = served.next() else {
        return Ok(false);
    };
    if let Some(entry) = entries.get(KUBERNETES) {
        ensure!(
            entry.source == Origin::Kubernetes,
            "`{}` needs the built-in package `{KUBERNETES}`, but [packages.{KUBERNETES}] is `{}`; \
             give that another name",
            package.name,
            entry.source
        );
        return Ok(false);
    }
    let entry = toml::toml! { source = "kubernetes" }.try_into()?;
    entries.insert(KUBERNETES.to_owned(), entry);
    Ok(true)
}

/// `None` for a package with no provider of its own: a program can still use its types.
pub fn serve(
    dir: &Path,
    model: &Arc<Model>,
    package: PackageId,
    entry: &Entry,
    pin: Option<&Pin>,
) -> Result<Option<Served>> {
    let named = model[package].provider_kind();
    let built_in = (entry.source == Origin::Host).then_some("host");
    let Some(kind) = entry.provider.map(StandIn::name).or(built_in).or(named) else {
        return Ok(None);
    };
    Ok(Some(match kind {
        "echo" => Served::built_in(Echo::new(Arc::clone(model))),
        "host" => Served::built_in(Host::new(Arc::clone(model), dir.to_owned())),
        // The engine finds the built-in package for those that it serves.
        KUBERNETES if entry.source != Origin::Kubernetes => return Ok(None),
        KUBERNETES => Served::built_in(Kubernetes::new(Arc::clone(model), dir.to_owned())),
        "pulumi" => pulumi::serve(dir, model, package, &entry.source, pin)?,
        "ros" => Served::built_in(Ros::new(Arc::clone(model))),
        "terraform" => terraform::serve(dir, model, package, pin)?,
        _ => {
            bail!("its schema names the provider kind `{kind}`, which this pentaform does not have")
        }
    }))
}
