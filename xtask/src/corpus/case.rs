//! The schemas under test.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pentaform_schema::Source;
use pentaform_schema::import::crd;

const DEPS: &str = "deps";

/// A schema, and the files that serve its external references.
pub struct Case {
    /// As it was given.
    pub path: PathBuf,
    /// A word that is part of every name made up for this case, and of no other.
    pub tag: String,
    pub package: String,
    pub schema: Source,
    pub dependencies: Vec<Dependency>,
    /// The packages that it holds or refers to, present or not, and the first parts of its tokens.
    pub claims: BTreeSet<String>,
}

pub struct Dependency {
    pub package: String,
    /// `<name>-<version>.json`.
    pub file_name: String,
    pub schema: Source,
}

/// The files among `paths`, and the schemas in the folders at any depth, apart from those in `deps`.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for path in paths {
        let before = found.len();
        let unreadable = || format!("cannot read {}", path.display());
        match path.metadata().with_context(unreadable)?.is_dir() {
            true => gather(path, &mut found).with_context(unreadable)?,
            false => found.push(path.clone()),
        }
        let folder = path.display();
        ensure!(found.len() > before, "{folder} holds no JSON or YAML file");
    }
    Ok(found)
}

fn gather(folder: &Path, found: &mut Vec<PathBuf>) -> Result<()> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    for path in entries.collect::<Result<BTreeSet<_>>>()? {
        let extension = path.extension().and_then(|it| it.to_str());
        if path.is_dir() && !path.ends_with(DEPS) {
            gather(&path, found)?;
        } else if matches!(extension, Some("json" | "yaml" | "yml")) {
            found.push(path);
        }
    }
    Ok(())
}

/// A file of CustomResourceDefinitions stands for its import.
fn canonical(source: Source) -> Result<Source> {
    if source.to_json().is_ok_and(|json| json["name"].is_string()) {
        return Ok(source);
    }
    let sources = std::slice::from_ref(&source);
    let import = |name| crd::import(sources, crd::Options { name, only: &[] });
    let imported = match import(None) {
        Err(crd::Error::Nothing(_)) => return Ok(source),
        Err(crd::Error::Nameless(_)) => import(Some("crds"))?,
        imported => imported?,
    };
    Ok(Source::new("imported.json", imported.schema))
}

impl Case {
    /// Its references are served by the `deps` folders beside and above it, the nearest first.
    pub fn read(number: usize, path: &Path) -> Result<Case> {
        let schema = canonical(Source::read(path)?)?;
        let absolute = std::path::absolute(path)?;
        let deps = absolute.ancestors().map(|folder| folder.join(DEPS));
        let deps = Vec::from_iter(deps.filter(|folder| folder.is_dir()));
        let mut loaded = pentaform_schema::load(std::slice::from_ref(&schema), &deps);
        let (roots, served) = (
            std::mem::take(&mut loaded.roots),
            std::mem::take(&mut loaded.dependencies),
        );
        let package = loaded.into_model()?[roots[0]].name.clone();

        let mut claims = crate::rename::claims(&schema.to_json()?);
        let mut dependencies = Vec::new();
        for schema in served {
            let json = schema.to_json()?;
            claims.extend(crate::rename::claims(&json));
            let file_name = Path::new(&schema.label).file_name().unwrap_or_default();
            dependencies.push(Dependency {
                package: json["name"].as_str().unwrap_or_default().to_owned(),
                file_name: file_name.to_string_lossy().into_owned(),
                schema,
            });
        }
        Ok(Case {
            path: path.to_owned(),
            tag: format!("case{number:05}"),
            package,
            schema,
            dependencies,
            claims,
        })
    }

    /// Its own package, and those that serve it.
    pub fn packages(&self) -> impl Iterator<Item = &str> {
        let dependencies = self.dependencies.iter().map(|it| it.package.as_str());
        [self.package.as_str()].into_iter().chain(dependencies)
    }
}
