//! `pentaform.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::origin::Origin;
use super::{ProgramLanguage, files};

pub const MANIFEST: &str = "pentaform.toml";
pub const FORMAT: u32 = 1;
pub const NO_YAML_LIBRARIES: &str = "YAML has no components, so it has no libraries; write the \
    project in another language, or change it to one with `pentaform convert`";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(rename = "format")]
    _format: u32,
    pub name: String,
    pub language: ProgramLanguage,
    /// It holds components for projects to use, and has no program and no stacks.
    #[serde(default)]
    pub library: bool,
    /// A declarative program's file.
    main: Option<PathBuf>,
    #[serde(default)]
    pub packages: BTreeMap<String, Entry>,
    #[serde(default)]
    pub libraries: BTreeMap<String, LibraryEntry>,
}

/// A table under `libraries`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LibraryEntry {
    /// The folder that holds the library's project file, from the project's folder.
    pub path: PathBuf,
}

/// A table under `packages`. Its paths start at the project's folder.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub source: Origin,
    /// What the SDK holds; everything if empty.
    #[serde(default)]
    pub only: Vec<String>,
    /// The folder that serves a schema file's external references.
    pub deps: Option<PathBuf>,
    /// A Terraform provider's Markdown docs, which describe its SDK.
    pub docs: Option<PathBuf>,
    /// Serves a schema file in place of the provider that it names.
    pub provider: Option<StandIn>,
}

impl Entry {
    pub fn new(source: Origin) -> Entry {
        Entry {
            source,
            only: Vec::new(),
            deps: None,
            docs: None,
            provider: None,
        }
    }

    /// Replaces each of its paths, for an entry that moves to another folder's project file.
    pub fn move_paths(&mut self, moved: impl Fn(&Path) -> PathBuf) {
        for path in self.deps.iter_mut().chain(&mut self.docs) {
            *path = moved(path);
        }
        self.source = self.source.moved(moved);
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum StandIn {
    /// Makes nothing, and gives inputs back as outputs
    Echo,
}

impl StandIn {
    pub fn name(self) -> &'static str {
        match self {
            StandIn::Echo => "echo",
        }
    }
}

impl Manifest {
    /// Reads only the project file, which is enough to find the project's state.
    pub fn read(dir: &Path) -> Result<Manifest> {
        Manifest::parse(&Manifest::text(dir)?)
    }

    /// The program's file, where the language is YAML.
    pub fn main(&self) -> &Path {
        self.main.as_deref().unwrap_or(Path::new("main.yaml"))
    }

    pub fn text(dir: &Path) -> Result<String> {
        files::read(&dir.join(MANIFEST))?
            .with_context(|| format!("there is no {MANIFEST} in {}", dir.display()))
    }

    pub fn parse(text: &str) -> Result<Manifest> {
        Manifest::parse_as(text, Path::new(MANIFEST))
    }

    /// Errors name `path`.
    pub(super) fn parse_as(text: &str, path: &Path) -> Result<Manifest> {
        let manifest = files::parse(text, FORMAT).and_then(Manifest::checked);
        manifest.with_context(|| format!("cannot use {}", path.display()))
    }

    fn checked(self) -> Result<Manifest> {
        let is_allowed = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        ensure!(
            self.name.starts_with(char::is_alphanumeric) && self.name.chars().all(is_allowed),
            "{:?} is not a project name; start with a letter or digit, then also use `-`, `_` and `.`",
            self.name
        );
        ensure!(
            self.main.is_none() || self.language == ProgramLanguage::Yaml,
            "only a project with `language = \"yaml\"` can have `main`"
        );
        ensure!(
            self.language != ProgramLanguage::Yaml || (!self.library && self.libraries.is_empty()),
            "{NO_YAML_LIBRARIES}"
        );
        for (name, entry) in &self.packages {
            ensure!(
                pentaform_schema::is_package_name(name),
                "{name:?} is not a package name; start with a letter, then use letters, digits, `-` and `_`"
            );
            ensure!(
                name != "pentaform" || !entry.source.takes_name(),
                "a package cannot be called `pentaform`, as a stack's file keeps that table for itself"
            );
            ensure!(
                entry.deps.is_none() || entry.source.takes_deps(),
                "[packages.{name}] can have `deps` only with a `schema:` or `pulumi:` source"
            );
            ensure!(
                entry.provider.is_none() || matches!(entry.source, Origin::Schema(_)),
                "[packages.{name}] can have `provider` only with a `schema:` source"
            );
            ensure!(
                matches!(entry.source, Origin::Terraform(_)) || entry.docs.is_none(),
                "[packages.{name}] can have `docs` only with a `terraform:` source"
            );
        }
        Ok(self)
    }
}
