//! `pentaform.toml`.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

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

/// Where a package comes from.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub enum Origin {
    Host,
    Kubernetes,
    Schema(PathBuf),
    /// A file or folder of CustomResourceDefinitions.
    Crd(PathBuf),
    /// A path, or a name perhaps with `@version`.
    Pulumi(String),
    /// `[host/]namespace/type`, perhaps with `@version`.
    Terraform(String),
    /// A file of ROS resource types.
    Ros(PathBuf),
}

impl Origin {
    /// Whether its schema may refer to other packages.
    pub fn takes_deps(&self) -> bool {
        matches!(self, Origin::Schema(_) | Origin::Pulumi(_))
    }

    /// The same source with its path, if it has one, replaced.
    pub fn moved(&self, moved: impl Fn(&Path) -> PathBuf) -> Origin {
        match self {
            Origin::Schema(path) => Origin::Schema(moved(path)),
            Origin::Crd(path) => Origin::Crd(moved(path)),
            Origin::Ros(path) => Origin::Ros(moved(path)),
            // A plugin's path is told from its name by a slash.
            Origin::Pulumi(plugin) if plugin.contains('/') => {
                let path = moved(Path::new(plugin)).display().to_string();
                let start = if path.contains('/') { "" } else { "./" };
                Origin::Pulumi(format!("{start}{path}"))
            }
            other => other.clone(),
        }
    }
}

impl FromStr for Origin {
    type Err = String;

    fn from_str(text: &str) -> Result<Origin, String> {
        match text.split_once(':').filter(|(_, rest)| !rest.is_empty()) {
            None if text == "host" => Ok(Origin::Host),
            None if text == "kubernetes" => Ok(Origin::Kubernetes),
            Some(("schema", path)) => Ok(Origin::Schema(path.into())),
            Some(("crd", path)) => Ok(Origin::Crd(path.into())),
            Some(("pulumi", plugin)) => Ok(Origin::Pulumi(plugin.to_owned())),
            Some(("terraform", requirement)) => Ok(Origin::Terraform(requirement.to_owned())),
            Some(("ros", path)) => Ok(Origin::Ros(path.into())),
            _ => Err(format!(
                "`{text}` is not a source; write `host`, `kubernetes`, `schema:FILE`, \
                 `crd:FILE`, `ros:FILE`, `pulumi:PLUGIN` or `terraform:NAMESPACE/TYPE[@VERSION]`"
            )),
        }
    }
}

impl TryFrom<String> for Origin {
    type Error = String;

    fn try_from(text: String) -> Result<Origin, String> {
        text.parse()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Origin::Ros(path) => write!(f, "ros:{}", path.display()),
            Origin::Host => f.write_str("host"),
            Origin::Kubernetes => f.write_str("kubernetes"),
            Origin::Schema(path) => write!(f, "schema:{}", path.display()),
            Origin::Crd(path) => write!(f, "crd:{}", path.display()),
            Origin::Pulumi(plugin) => write!(f, "pulumi:{plugin}"),
            Origin::Terraform(requirement) => write!(f, "terraform:{requirement}"),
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
        files::read(&dir.join(MANIFEST))?.with_context(|| {
            format!(
                "there is no {MANIFEST} in {}; name a project's folder with -C DIR, or make one \
                 with `pentaform new LANG DIR`",
                dir.display()
            )
        })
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
