//! A project: a folder with a `pentaform.toml`, a program, and the packages that it uses.

pub mod edit;
pub mod files;
pub mod home;
mod language;
pub mod libraries;
mod lock;
pub mod manifest;
pub mod origin;
pub mod packages;
mod paths;
pub mod pulumi;
mod resolve;
mod sdks;
pub mod terraform;

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, ensure};
use pentaform_codegen::Language;
use pentaform_codegen::declarative::{self, Dialect};
use pentaform_codegen::layout::{Only, Sdk, Selection};
use pentaform_runtime::provider::ProviderFactory;
use pentaform_runtime::{Program, Settings};
use pentaform_schema::{Model, PackageId, Source};
use sha2::{Digest, Sha256};

use crate::display::live;
use crate::toolchain::{self, Library, Workspace};
pub use language::ProgramLanguage;
pub use lock::LOCK;
use lock::{Lock, Pin};
use manifest::{MANIFEST, Manifest};
pub use paths::{Move, current_dir, find, relative};
pub use resolve::package_names;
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
        let Some(language) = self.language.sdk() else {
            return self.lock.save(&self.dir);
        };
        let (workspace, _turn) = self.prepare(language, Regenerate::Always)?;
        let fetched = toolchain::for_language(language).fetch(&workspace);
        fetched.context("cannot fetch the program's dependencies")
    }

    /// Installs what is stale, and builds or reads the program.
    pub fn program(&self, settings: impl FnOnce() -> Result<Settings>) -> Result<Program> {
        let Some(language) = self.language.sdk() else {
            self.install()?;
            let (source, settings) = (self.declarative()?, settings()?);
            let template = declarative::read(&self.model, &source)?;
            self.dialect.get_or_init(|| Some(template.dialect));
            return crate::declarative::program(&self.model, template, &source.label, &settings);
        };
        let (workspace, _turn) = self.prepare(language, Regenerate::IfStale)?;
        let _busy = live::busy("Building the program");
        let built = toolchain::for_language(language).build(&workspace);
        let mut command = built.context("cannot build the program")?;
        command.current_dir(&self.dir);
        Ok(Program::Command(command))
    }

    /// The form of a YAML project's program. `destroy` works without one.
    pub fn dialect(&self) -> Option<Dialect> {
        *(self.dialect).get_or_init(|| Dialect::of(&self.declarative().ok()?))
    }

    fn declarative(&self) -> Result<Source> {
        ensure!(
            self.dir.join(&self.main).exists(),
            "there is no {} in {}; write the program there, or name its file in {MANIFEST}, as in `main = \"app.yml\"`",
            self.main.display(),
            self.dir.display()
        );
        crate::declarative::source(&self.dir, &self.main)
    }

    /// Other runs in this project wait until the returned file is dropped.
    fn prepare(&self, language: Language, when: Regenerate) -> Result<(Workspace, File)> {
        let _busy = live::busy("Installing the SDKs");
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

/// Leaves out a byte order mark and carriage returns, which differ between editors and checkouts.
fn text_hash(bytes: &[u8]) -> String {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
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
