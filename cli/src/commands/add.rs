//! `pentaform add`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use pentaform_schema::import::terraform::Docs;
use pentaform_schema::{Diagnostic, Source, suggest};
use toml_edit::{Array, TableLike};

use super::install;
use crate::args::Global;
use crate::project::edit::{self, Edited, set};
use crate::project::manifest::{MANIFEST, Manifest, StandIn};
use crate::project::origin::{KUBERNETES, Origin, without_version};
use crate::project::{self, Move, Project, files, packages};
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// host, kubernetes, schema:FILE, crd:FILE, ros:FILE, pulumi:PLUGIN,
    /// terraform:[HOST/]NAMESPACE/TYPE[@VERSION] or library:PATH
    source: Addition,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone)]
enum Addition {
    Package(Origin),
    Library(PathBuf),
}

impl FromStr for Addition {
    type Err = String;

    fn from_str(text: &str) -> Result<Addition, String> {
        match text.strip_prefix("library:").filter(|it| !it.is_empty()) {
            Some(path) => Ok(Addition::Library(path.into())),
            None if Path::new(text).join(MANIFEST).exists() && text.parse::<Origin>().is_err() => {
                let hint = suggest(format_args!("library:{text}"));
                Err(format!("`{text}` is a folder; {hint}"))
            }
            None => text.parse().map(Addition::Package),
        }
    }
}

/// What only a package takes.
#[derive(clap::Args, Default, PartialEq)]
struct Options {
    /// What to call the package, unless its source decides that
    #[arg(long)]
    name: Option<String>,
    /// Generate only these modules, resources and functions, besides those already listed: ec2,s3.Bucket
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// A folder of <name>-<version>.json files that serve a schema file's external references
    #[arg(long, value_name = "DIR")]
    deps: Option<PathBuf>,
    /// Describe a Terraform provider's SDK from its folder of Markdown docs
    #[arg(long, value_name = "DIR")]
    docs: Option<PathBuf>,
    /// Serve a schema file with this provider
    #[arg(long, value_name = "KIND")]
    provider: Option<StandIn>,
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let (source, mut options) = (args.source, args.options);
    let (here, dir) = (project::current_dir()?, project::find()?);
    let before = Manifest::text(&dir)?;
    // Paths are typed from here, and recorded and read from the project's folder.
    let moved = |path: &Path| {
        Move {
            from: &here,
            to: &dir,
        }
        .path(path)
    };
    for path in options.deps.iter_mut().chain(&mut options.docs) {
        *path = moved(path);
    }
    std::env::set_current_dir(&dir)?;
    let (project, message) = match source {
        Addition::Package(source) => add_package(&dir, &before, &source.moved(moved), &options)?,
        Addition::Library(path) => {
            ensure!(
                options == Options::default(),
                "a library takes no options; its own {MANIFEST} names it and its packages"
            );
            add_library(&dir, &before, &moved(&path))?
        }
    };
    install::finish(&project, global, &message)
}

/// The file changes last, so that it never holds what does not work.
fn install_and_save(dir: &Path, text: &str) -> Result<Project> {
    let project = Project::resolve(dir, Manifest::parse(text)?)?;
    project.install()?;
    files::replace(&dir.join(MANIFEST), text)?;
    Ok(project)
}

fn add_library(dir: &Path, before: &str, path: &Path) -> Result<(Project, String)> {
    Manifest::parse(before)?;
    let name = project::libraries::read(path)?.name;
    let mut file = Edited::parse(before)?;
    let entry = entry_of(&mut file, "libraries", &name)?;
    set(entry, "path", path.display().to_string());
    let project = install_and_save(dir, &file.to_string())?;
    Ok((project, format!("Added the library {name}.")))
}

fn add_package(
    dir: &Path,
    before: &str,
    source: &Origin,
    options: &Options,
) -> Result<(Project, String)> {
    let manifest = Manifest::parse(before)?;
    let name = package_name(&manifest, source, options)?;
    let project = install_and_save(dir, &edited(before, &manifest, &name, source, options)?)?;
    let package = project.model.packages.iter().find(|it| it.name == name);
    let version = &package.context("the package was not bound")?.version;
    let message = match manifest.packages.get(&name) {
        Some(earlier) if earlier.source == *source => format!("Updated {name} {version}."),
        Some(earlier) => format!("Updated {name} {version}, which was `{}`.", earlier.source),
        None => format!("Added {name} {version}."),
    };
    Ok((project, message))
}

/// The project file's text after `add SOURCE`.
pub fn with_package(text: &str, source: &Origin) -> Result<String> {
    let (manifest, options) = (Manifest::parse(text)?, Options::default());
    let name = package_name(&manifest, source, &options)?;
    edited(text, &manifest, &name, source, &options)
}

fn package_name(manifest: &Manifest, source: &Origin, options: &Options) -> Result<String> {
    let given = options.name.as_deref();
    let name = match source {
        Origin::Host | Origin::Kubernetes => source.to_string(),
        Origin::Ros(path) => imported_name(manifest, source, given, |chosen| {
            let name = chosen.unwrap_or(pentaform_schema::import::ros::DEFAULT_NAME);
            Ok((name.to_owned(), packages::import_ros(path, name)?.notes))
        })?,
        Origin::Schema(path) => {
            let model = pentaform_schema::load(&[Source::read(path)?], &[]).into_model()?;
            model.packages[0].name.clone()
        }
        Origin::Crd(path) => imported_name(manifest, source, given, |chosen| {
            let imported = packages::import_crds(path, chosen)?;
            Ok((imported.name, imported.notes))
        })?,
        Origin::Pulumi(plugin) => {
            project::pulumi::package_name(&project::current_dir()?, manifest, plugin)?
        }
        Origin::Terraform(requirement) => {
            let address = without_version(requirement);
            let is_same = |source: &Origin| matches!(source, Origin::Terraform(it) if without_version(it) == address);
            let known = manifest
                .packages
                .iter()
                .find(|(_, entry)| is_same(&entry.source));
            let kind = address.rsplit('/').next().unwrap_or_default();
            given
                .unwrap_or(known.map_or(kind, |(name, _)| name))
                .to_owned()
        }
    };
    ensure!(
        given.is_none_or(|given| given == name),
        "`{source}` is the package `{name}`, and takes no other name"
    );
    Ok(name)
}

/// Also says what the import passes over, which later commands do not repeat.
fn imported_name(
    manifest: &Manifest,
    source: &Origin,
    given: Option<&str>,
    import: impl Fn(Option<&str>) -> Result<(String, Vec<Diagnostic>)>,
) -> Result<String> {
    let known = manifest
        .packages
        .iter()
        .find(|(_, it)| it.source == *source);
    let chosen = given.or(known.map(|(name, _)| name.as_str()));
    let (name, notes) = import(chosen)?;
    ensure!(
        name != KUBERNETES,
        "`{KUBERNETES}` is the built-in package; give another name with --name"
    );
    // Many files suggest the same name, and the earlier package's resources would be lost.
    if let (None, Some(other)) = (chosen, manifest.packages.get(&name)) {
        bail!(
            "the package `{name}` is `{}`; give another name with --name, or replace it with --name {name}",
            other.source
        );
    }
    report::notes(&notes);
    Ok(name)
}

/// The project file with the package's entry added or changed, and all else as it was typed.
fn edited(
    text: &str,
    manifest: &Manifest,
    name: &str,
    source: &Origin,
    options: &Options,
) -> Result<String> {
    let mut file = Edited::parse(text)?;
    if matches!(source, Origin::Crd(_)) && !manifest.packages.contains_key(KUBERNETES) {
        set(
            entry_of(&mut file, "packages", KUBERNETES)?,
            "source",
            KUBERNETES,
        );
    }
    let entry = entry_of(&mut file, "packages", name)?;
    set(entry, "source", source.to_string());
    if !source.takes_deps() {
        entry.remove("deps");
    }
    if !matches!(source, Origin::Schema(_)) {
        entry.remove("provider");
    }
    if !matches!(source, Origin::Terraform(_)) {
        entry.remove("docs");
    }
    if let Some(docs) = &options.docs {
        // Later commands only warn of a folder that cannot be read.
        Docs::read(docs)?;
        set(entry, "docs", docs.display().to_string());
    }
    if let Some(deps) = &options.deps {
        set(entry, "deps", deps.display().to_string());
    }
    if let Some(provider) = options.provider {
        set(entry, "provider", provider.name());
    }
    for selector in options.only.iter().map(|selector| selector.trim()) {
        let only = entry
            .entry("only")
            .or_insert(toml_edit::value(Array::new()));
        let only = only.as_array_mut().context("`only` is not a list")?;
        edit::insert(only, selector);
    }
    Ok(file.to_string())
}

/// The table of a package or library, which is made if it is missing.
fn entry_of<'a>(file: &'a mut Edited, group: &str, name: &str) -> Result<&'a mut dyn TableLike> {
    let entry = file.table(&[group, name]);
    entry.with_context(|| format!("`{group}.{name}` in {MANIFEST} is not a table"))
}
