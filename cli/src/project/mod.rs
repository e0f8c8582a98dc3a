//! A project: a folder with a `pentaform.toml`, a program, and the packages that it uses.

pub mod edit;
pub mod files;
mod hash;
pub mod home;
mod language;
pub mod libraries;
mod lock;
pub mod manifest;
pub mod origin;
pub mod packages;
mod paths;
mod program;
pub mod pulumi;
mod resolve;
pub mod scaffold;
mod sdks;
pub mod terraform;

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use pentaform_codegen::Language;
use pentaform_codegen::declarative::Dialect;
use pentaform_codegen::layout::{Only, Sdk};
use pentaform_runtime::provider::ProviderFactory;
use pentaform_runtime::{Settings, Value};
use pentaform_schema::{Model, Package, PackageId};

use crate::toolchain::Library;
use hash::{sha256, text_hash};
pub use language::ProgramLanguage;
pub use lock::LOCK;
use lock::Lock;
use manifest::Manifest;
pub use paths::{Move, current_dir, find, relative};
pub use resolve::package_names;
pub use sdks::SDKS;

/// The folder of a project that holds its state and its builds.
pub const PRIVATE: &str = ".pentaform";

pub struct Project {
    /// Absolute.
    pub dir: PathBuf,
    pub name: String,
    pub language: ProgramLanguage,
    is_library: bool,
    libraries: Vec<Library>,
    main: PathBuf,
    /// Of `main`, once that has been read.
    dialect: OnceLock<Option<Dialect>>,
    pub model: Arc<Model>,
    /// A package that names no provider has none.
    pub factories: HashMap<PackageId, Arc<dyn ProviderFactory>>,
    only: Only,
    /// Of every schema in the model.
    schema_hashes: Vec<String>,
    lock: Lock,
}

impl Project {
    /// The project that the current folder is in. Writes nothing in it.
    pub fn open() -> Result<Project> {
        let dir = find()?;
        Project::resolve(&dir, Manifest::read(&dir)?)
    }

    /// Those that it has, and not those that their schemas only refer to.
    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        self.model.packages.iter().filter(|it| it.is_root)
    }

    /// What its SDKs hold in a language, for printing a program.
    pub fn sdk(&self, language: Language) -> Result<Sdk> {
        Ok(Sdk::new(&self.model, language, &self.only)?)
    }

    /// What identifies each package, its provider and that provider's settings, for a saved plan.
    pub fn fingerprints(&self, settings: &Settings) -> BTreeMap<String, String> {
        let mut all = BTreeMap::new();
        for (name, pin) in &self.lock.packages {
            let parts = [&pin.version].into_iter().chain(pin.hashes.values());
            all.insert(name.clone(), sha256(parts.map(String::as_bytes)));
        }
        for (name, settings) in &settings.packages {
            // Secrets are masked here, so new credentials leave a plan good.
            let settings = Value::Object(settings.clone()).to_json().to_string();
            let fingerprint = all.entry(name.clone()).or_default();
            *fingerprint = sha256([fingerprint.as_bytes(), settings.as_bytes()]);
        }
        all
    }
}
