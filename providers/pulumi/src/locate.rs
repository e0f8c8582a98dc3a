//! Finds a plugin's binary among those that are installed.

use std::env;
use std::path::{Path, PathBuf};

use semver::Version;

use crate::Error;

/// What follows `pulumi:` in a source.
pub enum Requirement {
    Path(PathBuf),
    Named {
        name: String,
        version: Option<Version>,
    },
}

impl Requirement {
    pub fn parse(text: &str) -> Result<Requirement, Error> {
        if text.contains('/') {
            return Ok(Requirement::Path(text.into()));
        }
        let (name, version) = text
            .split_once('@')
            .map_or((text, None), |(n, v)| (n, Some(v)));
        if !pentaform_schema::is_package_name(name) {
            return Err(Error::Source(format!(
                "`{name}` is not a plugin's name; for a file, write a path with a slash, such as ./{text}"
            )));
        }
        let exact = |version: &str| {
            Version::parse(version.strip_prefix('v').unwrap_or(version)).map_err(|_| {
                Error::Source(format!(
                    "`{version}` is not an exact version, such as 4.18.0"
                ))
            })
        };
        Ok(Requirement::Named {
            name: name
                .strip_prefix("pulumi-resource-")
                .unwrap_or(name)
                .to_owned(),
            version: version.map(exact).transpose()?,
        })
    }

    /// The version that was asked for, or else `pinned`. A path names no version.
    pub fn version(&self, pinned: Option<&str>) -> Option<Version> {
        match self {
            Requirement::Path(_) => None,
            Requirement::Named { version, .. } => version.clone().or_else(|| pinned?.parse().ok()),
        }
    }

    /// The binaries that may be the one, best first, and at least one. A path starts at `project`.
    pub fn candidates(&self, project: &Path, pinned: Option<&str>) -> Result<Vec<PathBuf>, Error> {
        let name = match self {
            Requirement::Named { name, .. } => name,
            Requirement::Path(path) if project.join(path).is_file() => {
                return Ok(vec![project.join(path).components().collect()]);
            }
            Requirement::Path(path) => {
                return Err(Error::Source(format!(
                    "{} is not a file; name the plugin's executable, from the project's folder",
                    path.display()
                )));
            }
        };
        let file = format!("pulumi-resource-{name}");
        let search_path = env::var_os("PATH").unwrap_or_default();
        let on_path = env::split_paths(&search_path)
            .map(|folder| project.join(folder).join(&file))
            .find(|path| path.is_file());
        let folder = plugin_folder();
        let mut installed = installed(&folder, name, &file).into_iter();
        let version = self.version(pinned);
        let found = match &version {
            Some(wanted) => [installed.find(|it| it.0 == *wanted).map(|it| it.1), on_path],
            None => [on_path, installed.max().map(|it| it.1)],
        };
        let found: Vec<PathBuf> = found.into_iter().flatten().collect();
        if found.is_empty() {
            let version = version.map(|it| format!(" {it}")).unwrap_or_default();
            return Err(Error::Source(format!(
                "{file}{version} is neither on PATH nor in {}. Pentaform does not download Pulumi \
                 plugins: run `pulumi plugin install resource {name}{version}`, or put the binary on PATH",
                folder.display()
            )));
        }
        Ok(found)
    }
}

fn plugin_folder() -> PathBuf {
    let named = env::var_os("PULUMI_HOME").filter(|home| !home.is_empty());
    let usual = || env::home_dir().unwrap_or_default().join(".pulumi");
    let folder = named.map_or_else(usual, PathBuf::from).join("plugins");
    std::path::absolute(&folder).unwrap_or(folder)
}

fn installed(folder: &Path, name: &str, file: &str) -> Vec<(Version, PathBuf)> {
    let prefix = format!("resource-{name}-v");
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let binaries = entries.filter_map(|entry| {
        let version = entry
            .file_name()
            .to_str()?
            .strip_prefix(&prefix)?
            .parse()
            .ok()?;
        Some((version, entry.path().join(file)))
    });
    binaries.filter(|(_, path)| path.is_file()).collect()
}
