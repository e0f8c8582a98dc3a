//! A project: a folder with a `pentaform.toml`, a program, and the packages that it uses.

pub mod crd;
pub mod files;
pub mod home;
mod language;
pub mod libraries;
mod lock;
pub mod manifest;
mod packages;
pub mod pulumi;
pub mod ros;
mod sdks;
pub mod terraform;

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use pentaform_codegen::Language;
use pentaform_codegen::layout::{Only, Sdk, Selection};
use pentaform_runtime::provider::ProviderFactory;
use pentaform_runtime::{Program, Settings};
use pentaform_schema::{Model, PackageId, Source};
use sha2::{Digest, Sha256};

use crate::toolchain::{self, Library, Workspace};
pub use language::ProgramLanguage;
pub use lock::LOCK;
use lock::{Lock, Pin};
use manifest::{MANIFEST, Manifest, Origin};
use sdks::Regenerate;
pub use sdks::SDKS;

/// The folder of a project that holds its state and its builds.
pub const PRIVATE: &str = ".pentaform";

pub struct Project {
    /// Absolute.
    pub dir: PathBuf,
    pub name: String,
    pub language: ProgramLanguage,
    pub is_library: bool,
    pub libraries: Vec<Library>,
    main: PathBuf,
    pub model: Arc<Model>,
    /// A package that names no provider has none.
    pub factories: HashMap<PackageId, Arc<dyn ProviderFactory>>,
    only: Only,
    /// Of every schema in the model.
    schema_hashes: Vec<String>,
    lock: Lock,
}

/// The folder that the command runs in, which is the project's if it needs one.
pub fn current_dir() -> Result<PathBuf> {
    std::env::current_dir().context("cannot tell which folder this is")
}

impl Project {
    /// The project in the current folder. Writes nothing in it.
    pub fn open() -> Result<Project> {
        let dir = current_dir()?;
        Project::resolve(&dir, Manifest::read(&dir)?)
    }

    /// Finds and binds the packages of `manifest` and of its libraries, as the lock file in `dir`
    /// pins them.
    pub fn resolve(dir: &Path, mut manifest: Manifest) -> Result<Project> {
        let libraries = libraries::merge(dir, &mut manifest)?;
        Project::bind(dir, manifest, libraries)
    }

    fn bind(dir: &Path, mut manifest: Manifest, libraries: Vec<Library>) -> Result<Project> {
        let mut locked = Lock::read(dir)?;
        let unusable = |name: &str| format!("cannot use the package `{name}`");
        let mut sources = Vec::new();
        for (name, entry) in &manifest.packages {
            if let Origin::Terraform(requirement) = &entry.source {
                let pin = terraform::pin(requirement, entry, locked.packages.get(name));
                let pin = pin.with_context(|| unusable(name))?;
                locked.packages.insert(name.clone(), pin);
            }
            let source = packages::schema(dir, name, entry, locked.pin(name, &entry.source));
            sources.push(source.with_context(|| unusable(name))?);
        }
        let deps = manifest.packages.values().flat_map(|entry| &entry.deps);
        let deps: Vec<_> = deps.map(|folder| dir.join(folder)).collect();
        let mut loaded = pentaform_schema::load(&sources, &deps);
        let (roots, dependencies) = (
            loaded.roots.clone(),
            std::mem::take(&mut loaded.dependencies),
        );
        let model = loaded.into_model()?;
        if packages::add_implied(&model, &mut manifest.packages)? {
            return Project::bind(dir, manifest, libraries);
        }
        let mut project = Project {
            dir: dir.to_owned(),
            main: manifest.main().to_owned(),
            name: manifest.name,
            language: manifest.language,
            is_library: manifest.library,
            libraries,
            model: Arc::new(model),
            factories: HashMap::new(),
            only: Only::new(),
            schema_hashes: sources
                .iter()
                .chain(&dependencies)
                .map(|source| text_hash(&source.bytes))
                .collect(),
            lock: Lock::new(),
        };
        for (position, (name, entry)) in manifest.packages.into_iter().enumerate() {
            let (id, pin) = (roots[position], locked.pin(&name, &entry.source));
            let package = &project.model[id];
            anyhow::ensure!(
                package.name == name,
                "`{}` is the package `{1}`; rename [packages.{name}] to [packages.{1}] in {MANIFEST}",
                entry.source,
                package.name
            );
            let served = packages::serve(dir, &project.model, id, &entry, pin);
            let served = served.with_context(|| unusable(&name))?;
            // Other platforms' hashes are kept, for the rest of the team.
            let same_version = pin.filter(|pin| pin.version == package.version);
            let mut pin = Pin {
                source: entry.source.to_string(),
                version: package.version.clone(),
                hashes: same_version
                    .map(|pin| pin.hashes.clone())
                    .unwrap_or_default(),
            };
            if let Origin::Schema(_) | Origin::Crd(_) | Origin::Ros(_) = entry.source {
                (pin.hashes).insert("schema".to_owned(), project.schema_hashes[position].clone());
            }
            if let Some(served) = served {
                pin.hashes.extend(served.hashes);
                project.factories.insert(id, served.factory);
            }
            project.only.insert(id, entry.only);
            project.lock.packages.insert(name, pin);
        }
        Ok(project)
    }

    /// What its SDKs hold in a language, for printing a program.
    pub fn sdk(&self, language: Language) -> Result<Sdk> {
        let selection = Arc::new(Selection::new(&self.model, &self.only)?);
        Ok(Sdk::new(&self.model, language, &selection))
    }

    /// What identifies each package and its provider, for a saved plan.
    pub fn fingerprints(&self) -> BTreeMap<String, String> {
        let fingerprint = |pin: &Pin| {
            let parts = [&pin.version].into_iter().chain(pin.hashes.values());
            sha256(parts.map(String::as_bytes))
        };
        let pins = self.lock.packages.iter();
        pins.map(|(name, pin)| (name.clone(), fingerprint(pin)))
            .collect()
    }

    /// Pins the packages, generates their SDKs and makes the project's own tools see them.
    pub fn install(&self) -> Result<()> {
        match self.language.sdk() {
            Some(language) => self.prepare(language, Regenerate::Always).map(drop),
            None => self.lock.save(&self.dir),
        }
    }

    /// Installs what is stale, and builds or reads the program.
    pub fn program(&self, settings: impl FnOnce() -> Result<Settings>) -> Result<Program> {
        let Some(language) = self.language.sdk() else {
            self.install()?;
            return crate::declarative::program(&self.model, &self.declarative()?, &settings()?);
        };
        let (workspace, _turn) = self.prepare(language, Regenerate::IfStale)?;
        let built = toolchain::for_language(language).build(&workspace);
        let mut command = built.context("cannot build the program")?;
        if command.get_current_dir().is_none() {
            command.current_dir(&self.dir);
        }
        Ok(Program::Command(command))
    }

    /// The program of a project whose language is YAML.
    pub fn declarative(&self) -> Result<Source> {
        crate::declarative::source(&self.dir, &self.main)
    }

    /// Other runs in this project wait until the returned file is dropped.
    fn prepare(&self, language: Language, when: Regenerate) -> Result<(Workspace, File)> {
        let build_dir = self.dir.join(PRIVATE).join("build");
        let turn = fs::create_dir_all(&build_dir)
            .and_then(|()| File::create(build_dir.join("lock")))
            .and_then(|file| file.lock().map(|()| file))
            .with_context(|| format!("cannot write in {}", build_dir.display()))?;
        let workspace = Workspace {
            dir: self.dir.clone(),
            name: self.name.clone(),
            sdks: self.dir.join(SDKS).join(language.name()),
            packages: sdks::update(self, language, when).context("cannot generate the SDKs")?,
            build_dir,
            libraries: self.libraries.clone(),
            is_library: self.is_library,
        };
        let linked = toolchain::for_language(language).link(&workspace);
        linked.context("cannot add the SDKs to the program")?;
        self.lock.save(&self.dir)?;
        Ok((workspace, turn))
    }
}

/// Leaves out line ends, which differ between checkouts.
fn text_hash(bytes: &[u8]) -> String {
    sha256(bytes.split(|&byte| byte == b'\r'))
}

pub fn sha256<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let hasher = parts.into_iter().fold(Sha256::new(), Sha256::chain_update);
    let digits: String = hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    format!("sha256:{digits}")
}
