//! From a project file to a project: its packages found, bound, served and pinned.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use pentaform_codegen::layout::Only;
use pentaform_schema::{Model, PackageId, Source};

use super::lock::{Lock, Pin, SCHEMA_HASH};
use super::manifest::{Entry, MANIFEST, Manifest};
use super::origin::{KUBERNETES, Origin};
use super::packages::{self, Plugin};
use super::{Project, libraries, text_hash};
use crate::display::live;
use crate::toolchain::Library;

impl Project {
    /// Finds and binds the packages of `manifest` and of its libraries, as the lock file in `dir`
    /// pins them.
    pub fn resolve(dir: &Path, mut manifest: Manifest) -> Result<Project> {
        let _busy = live::busy("Reading the packages");
        let libraries = complete(dir, &mut manifest)?;
        let mut found = Found {
            dir,
            locked: Lock::read(dir)?,
            packages: Vec::new(),
            schemas: Vec::new(),
        };
        for (name, entry) in std::mem::take(&mut manifest.packages) {
            found.add(name, entry)?;
        }
        let Bound {
            model,
            roots,
            schema_hashes,
        } = found.bind()?;
        let (model, mut factories) = (Arc::new(model), HashMap::new());
        let (mut only, mut lock) = (Only::new(), Lock::new());
        let bound = roots.into_iter().zip(&schema_hashes);
        for ((name, entry, plugin), (id, schema_hash)) in found.packages.into_iter().zip(bound) {
            let (package, earlier) = (&model[id], found.locked.pin(&name, &entry.source));
            ensure!(
                package.name == name,
                "`{}` is the package `{1}`; rename [packages.{name}] to [packages.{1}] in {MANIFEST}",
                entry.source,
                package.name
            );
            let mut pin = Pin::after(earlier, &entry.source, &package.version);
            if entry.source.is_file() {
                (pin.hashes).insert(SCHEMA_HASH.to_owned(), schema_hash.clone());
            }
            let served = packages::serve(dir, &model, id, &entry, plugin, earlier);
            if let Some(served) = served.with_context(|| unusable(&name))? {
                pin.hashes.extend(served.hashes);
                factories.insert(id, served.factory);
            }
            only.insert(id, entry.only);
            lock.packages.insert(name, pin);
        }
        Ok(Project {
            dir: dir.to_owned(),
            main: manifest.main().to_owned(),
            dialect: OnceLock::new(),
            name: manifest.name,
            language: manifest.language,
            is_library: manifest.library,
            libraries,
            model,
            factories,
            only,
            schema_hashes,
            lock,
        })
    }
}

/// The names of the packages of the project in `dir`, found without reading any schema.
pub fn package_names(dir: &Path) -> Result<Vec<String>> {
    let mut manifest = Manifest::read(dir)?;
    complete(dir, &mut manifest)?;
    Ok(manifest.packages.into_keys().collect())
}

/// Adds the packages that the project has without naming them, and gives its libraries.
fn complete(dir: &Path, manifest: &mut Manifest) -> Result<Vec<Library>> {
    let libraries = libraries::merge(dir, manifest)?;
    imply_kubernetes(&mut manifest.packages);
    Ok(libraries)
}

/// Custom resources are served by the built-in package.
fn imply_kubernetes(entries: &mut BTreeMap<String, Entry>) {
    if (entries.values()).any(|entry| matches!(entry.source, Origin::Crd(_))) {
        (entries.entry(KUBERNETES.to_owned())).or_insert(Entry::new(Origin::Kubernetes));
    }
}

fn unusable(name: &str) -> String {
    format!("cannot use the package `{name}`")
}

struct Found<'a> {
    dir: &'a Path,
    locked: Lock,
    packages: Vec<(String, Entry, Option<Plugin>)>,
    /// Of `packages`, in their order.
    schemas: Vec<Source>,
}

struct Bound {
    model: Model,
    /// Of the packages that were found, in their order.
    roots: Vec<PackageId>,
    /// Of those packages, and then of the schemas that they refer to.
    schema_hashes: Vec<String>,
}

impl Found<'_> {
    fn add(&mut self, name: String, entry: Entry) -> Result<()> {
        let found = packages::find(self.dir, &name, &entry, &self.locked);
        let (schema, plugin) = found.with_context(|| unusable(&name))?;
        self.schemas.push(schema);
        self.packages.push((name, entry, plugin));
        Ok(())
    }

    fn bind(&mut self) -> Result<Bound> {
        let deps = self.packages.iter().flat_map(|(_, entry, _)| &entry.deps);
        let deps = Vec::from_iter(deps.map(|folder| self.dir.join(folder)));
        let mut loaded = pentaform_schema::load(&self.schemas, &deps);
        let roots = std::mem::take(&mut loaded.roots);
        let schemas = self.schemas.iter().chain(&loaded.dependencies);
        let schema_hashes = schemas.map(|schema| text_hash(&schema.bytes)).collect();
        let model = loaded.into_model()?;
        // Only once it is bound does a schema file tell that it holds custom resources.
        if self.lacks_kubernetes(&model, &roots)? {
            self.add(KUBERNETES.to_owned(), Entry::new(Origin::Kubernetes))?;
            return self.bind();
        }
        Ok(Bound {
            model,
            roots,
            schema_hashes,
        })
    }

    fn lacks_kubernetes(&self, model: &Model, roots: &[PackageId]) -> Result<bool> {
        let mut packages = self.packages.iter().zip(roots);
        let user = packages.find(|((_, entry, _), id)| {
            model[**id].provider_kind() == Some(KUBERNETES) && entry.provider.is_none()
        });
        let Some(((user, ..), _)) = user else {
            return Ok(false);
        };
        let Some((_, entry, _)) = self.packages.iter().find(|it| it.0 == KUBERNETES) else {
            return Ok(true);
        };
        ensure!(
            entry.source == Origin::Kubernetes,
            "`{user}` needs the built-in package `{KUBERNETES}`, but [packages.{KUBERNETES}] is \
             `{}`; give that another name",
            entry.source
        );
        Ok(false)
    }
}
