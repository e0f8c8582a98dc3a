//! `pentaform add`.

mod entry;
mod name;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use pentaform_schema::suggest;

use super::install;
use crate::project::manifest::{MANIFEST, Manifest, StandIn};
use crate::project::origin::Origin;
use crate::project::{self, Move, Project, files};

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

pub fn run(args: Args) -> Result<ExitCode> {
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
    install::finish(&project, &message)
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
    let project = install_and_save(dir, &entry::of_library(before, &name, path)?)?;
    Ok((project, format!("Added the library {name}.")))
}

fn add_package(
    dir: &Path,
    before: &str,
    source: &Origin,
    options: &Options,
) -> Result<(Project, String)> {
    let manifest = Manifest::parse(before)?;
    let name = name::of(&manifest, source, options.name.as_deref())?;
    let text = entry::of_package(before, &manifest, &name, source, options)?;
    let project = install_and_save(dir, &text)?;
    let package = project.packages().find(|it| it.name == name);
    let version = &package.context("the package was not bound")?.version;
    let message = match manifest.packages.get(&name) {
        Some(earlier) if earlier.source == *source && !options.only.is_empty() => {
            let only = Manifest::parse(&text)?.packages[&name].only.join(", ");
            format!("The SDK of {name} {version} now has only {only}.")
        }
        Some(earlier) if earlier.source == *source => format!("Updated {name} {version}."),
        Some(earlier) => format!("Updated {name} {version}, which was `{}`.", earlier.source),
        None => format!("Added {name} {version}."),
    };
    Ok((project, message))
}

/// The project file's text after `add SOURCE`.
pub fn with_package(text: &str, source: &Origin) -> Result<String> {
    let manifest = Manifest::parse(text)?;
    let name = name::of(&manifest, source, None)?;
    entry::of_package(text, &manifest, &name, source, &Options::default())
}
