//! From a package's entry to its schema and its provider.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use pentaform_provider_echo::Echo;
use pentaform_provider_host::Host;
use pentaform_provider_kubernetes::Kubernetes;
use pentaform_provider_ros::Ros;
use pentaform_provider_terraform::Installed;
use pentaform_runtime::provider::ProviderFactory;
use pentaform_schema::document::Document;
use pentaform_schema::import::{crd, ros};
use pentaform_schema::{Model, PackageId, Rejected, Source};

use super::lock::{Hashes, Lock, Pin};
use super::manifest::{Entry, StandIn};
use super::origin::{KUBERNETES, Origin};
use super::{pulumi, terraform};

/// The binary that a package's schema was taken from, and that serves it.
pub(super) enum Plugin {
    Terraform(Installed),
    Pulumi(pulumi::Located),
}

pub(super) struct Served {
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

/// The package's schema, and its plugin if it has one.
pub(super) fn find(
    dir: &Path,
    name: &str,
    entry: &Entry,
    locked: &Lock,
) -> Result<(Source, Option<Plugin>)> {
    if let Some(deps) = &entry.deps {
        ensure!(
            dir.join(deps).is_dir(),
            "`deps` names {}, which is not a folder",
            deps.display()
        );
    }
    let imported = |schema: String| Source::new(format!("{} as JSON", entry.source), schema);
    let schema = match &entry.source {
        Origin::Host => Source::new("host", pentaform_provider_host::SCHEMA),
        Origin::Kubernetes => Source::new(KUBERNETES, pentaform_provider_kubernetes::SCHEMA),
        Origin::Schema(path) => Source::read(&dir.join(path))?,
        Origin::Crd(path) => imported(import_crds(&dir.join(path), Some(name))?.schema),
        Origin::Ros(path) => imported(import_ros(&dir.join(path), name)?.schema),
        Origin::Pulumi(plugin) => {
            let located = pulumi::locate(dir, plugin, locked.pin(name, &entry.source))?;
            return Ok((located.schema(dir)?, Some(Plugin::Pulumi(located))));
        }
        Origin::Terraform(requirement) => {
            let installed = terraform::locate(requirement, locked.packages.get(name))?;
            let schema = terraform::schema(dir, name, entry, &installed.binary)?;
            return Ok((schema, Some(Plugin::Terraform(installed))));
        }
    };
    Ok((schema, None))
}

/// The name that a schema gives its package, read without binding it.
pub fn declared_name(schema: &Source) -> Result<String> {
    let document = Document::parse(schema).map_err(|fault| Rejected(vec![fault]))?;
    let name = document.root.get("name").and_then(|name| name.text());
    let name = name.with_context(|| format!("{} is no schema, as it has no `name`", schema.label));
    Ok(name?.to_owned())
}

/// Imports a file or folder. Without a `name`, the package is named after its API group.
pub fn import_crds(path: &Path, name: Option<&str>) -> Result<crd::Imported> {
    let sources = crd::read(&[path.to_owned()])?;
    Ok(crd::import(&sources, crd::Options { name, only: &[] })?)
}

/// All of the file, whatever the package's `only`, so that a type in state stays known.
pub fn import_ros(path: &Path, name: &str) -> Result<ros::Imported> {
    let options = ros::Options { name, only: &[] };
    Ok(ros::import(&[Source::read(path)?], options)?)
}

/// `None` for a package with no provider of its own: a program can still use its types.
pub(super) fn serve(
    dir: &Path,
    model: &Arc<Model>,
    package: PackageId,
    entry: &Entry,
    plugin: Option<Plugin>,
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
        "pulumi" => match plugin {
            Some(Plugin::Pulumi(located)) => located.serve(dir, model, package, pin)?,
            _ => {
                bail!("its schema is a Pulumi plugin's; add the plugin itself, as `pulumi:PLUGIN`")
            }
        },
        "ros" => Served::built_in(Ros::new(Arc::clone(model))),
        "terraform" => {
            let installed = match plugin {
                Some(Plugin::Terraform(installed)) => installed,
                _ => terraform::named_by(&model[package], pin)?,
            };
            terraform::serve(dir, model, package, installed)?
        }
        _ => {
            bail!("its schema names the provider kind `{kind}`, which this pentaform does not have")
        }
    }))
}
