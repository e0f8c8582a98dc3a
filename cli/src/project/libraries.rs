//! Component libraries: finding a project's, and giving it their packages.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::manifest::{Entry, MANIFEST, Manifest};
use super::origin::{Origin, without_version};
use super::{ProgramLanguage, SDKS, files};
use crate::toolchain::Library;

/// Adds the packages of the libraries of `manifest` to its own. Gives every library that it uses,
/// each after those that it uses in turn.
pub fn merge(dir: &Path, manifest: &mut Manifest) -> Result<Vec<Library>> {
    let own = manifest.libraries.iter();
    let mut walk = Walk {
        dir,
        language: manifest.language,
        own: (own.map(|(name, library)| (name.clone(), library.path.clone()))).collect(),
        trail: vec![(manifest.name.clone(), dir.canonicalize()?)],
        found: Vec::new(),
    };
    for (name, path) in walk.own.clone() {
        walk.visit(&name, &path)?;
    }
    let mut askers = BTreeMap::new();
    for library in &mut walk.found {
        for (name, wanted) in std::mem::take(&mut library.packages) {
            let Some(entry) = manifest.packages.get_mut(&name) else {
                askers.insert(name.clone(), library.name.clone());
                manifest.packages.insert(name, wanted);
                continue;
            };
            if let Some(asker) = askers.get(&name) {
                entry.source = agreed(dir, entry, &wanted).with_context(|| {
                    format!(
                        "the libraries {asker} and {} disagree about the package `{name}`, which is \
                         {} in one and {} in the other; choose with `pentaform add SOURCE`, which \
                         names it in the project",
                        library.name,
                        describe(entry),
                        describe(&wanted)
                    )
                })?;
            }
            unite(&mut entry.only, wanted.only);
        }
    }
    let library = |Found { name, dir, .. }| Library { name, dir };
    Ok(walk.found.into_iter().map(library).collect())
}

/// The project file of the library in `folder`.
pub fn read(folder: &Path) -> Result<Manifest> {
    let path = folder.join(MANIFEST);
    let text = files::read(&path)?.with_context(|| {
        format!(
            "there is no {}; check the library out, or install it with the language's package \
             manager, and name the folder that holds its {MANIFEST}",
            path.display()
        )
    })?;
    let manifest = Manifest::parse_as(&text, &path)?;
    ensure!(
        manifest.library,
        "{} is a project, not a library; a library's {MANIFEST} has `library = true`",
        folder.display()
    );
    Ok(manifest)
}

struct Walk<'a> {
    dir: &'a Path,
    language: ProgramLanguage,
    /// The libraries that the project names. Its paths win over those that libraries give.
    own: BTreeMap<String, PathBuf>,
    /// The names and folders from the project down to the library being read.
    trail: Vec<(String, PathBuf)>,
    found: Vec<Found>,
}

struct Found {
    name: String,
    /// Absolute, with no link in it.
    dir: PathBuf,
    /// Their paths start at the project's folder.
    packages: BTreeMap<String, Entry>,
}

impl Walk<'_> {
    /// `path` starts at the project's folder.
    fn visit(&mut self, name: &str, path: &Path) -> Result<()> {
        let unusable = || match &self.trail[..] {
            [_, .., (user, _)] => format!(
                "cannot use the library `{name}`, which {user} uses; to say where it is, run \
                 `pentaform add library:PATH`"
            ),
            _ => format!("cannot use the library `{name}`"),
        };
        let (mut manifest, dir) = self.open(name, path).with_context(unusable)?;
        if let Some(start) = self.trail.iter().position(|(_, above)| *above == dir) {
            let names = Vec::from_iter(self.trail[start..].iter().map(|(name, _)| name.as_str()));
            bail!(
                "libraries cannot use each other in a circle: {} -> {name}; remove one of them from [libraries]",
                names.join(" -> ")
            );
        }
        if let Some(other) = self.found.iter().find(|other| other.name == name) {
            ensure!(
                other.dir == dir,
                "the library `{name}` is both {} and {}; choose one with `pentaform add library:PATH`",
                other.dir.display(),
                dir.display()
            );
            return Ok(());
        }
        self.trail.push((name.to_owned(), dir.clone()));
        for (name, inner) in &manifest.libraries {
            let own = self.own.get(name).cloned();
            self.visit(name, &own.unwrap_or_else(|| inside(path, &inner.path)))?;
        }
        self.trail.pop();
        for entry in manifest.packages.values_mut() {
            entry.move_paths(|inner| inside(path, inner));
        }
        self.found.push(Found {
            name: name.to_owned(),
            dir,
            packages: manifest.packages,
        });
        Ok(())
    }

    fn open(&self, name: &str, path: &Path) -> Result<(Manifest, PathBuf)> {
        let folder = self.dir.join(path);
        let manifest = read(&folder)?;
        ensure!(
            manifest.name == name,
            "{} is the library `{1}`; rename [libraries.{name}] to [libraries.{1}]",
            path.display(),
            manifest.name
        );
        ensure!(
            manifest.language == self.language,
            "it is written in {}, and this project in {}; a library serves only its own language",
            manifest.language,
            self.language
        );
        let (folder, sdks) = (folder.canonicalize()?, self.dir.join(SDKS).canonicalize());
        ensure!(
            !sdks.is_ok_and(|sdks| folder.starts_with(sdks)),
            "{} is in the project's {SDKS}/, whose files Pentaform replaces; keep the library in \
             another folder, and name that",
            path.display()
        );
        Ok((manifest, folder))
    }
}

/// Stays relative, so that the lock file is the same in every checkout.
fn inside(library: &Path, path: &Path) -> PathBuf {
    let joined = library.join(path);
    let steps = joined.components();
    steps.filter(|step| *step != Component::CurDir).collect()
}

/// The source that serves both of two libraries' entries.
fn agreed(dir: &Path, first: &Entry, second: &Entry) -> Option<Origin> {
    let is_same_file = |a: &Path, b: &Path| {
        let real = |path: &Path| dir.join(path).canonicalize().ok();
        let hash = |path: &Path| Some(super::text_hash(&fs::read(dir.join(path)).ok()?));
        (real(a).is_some() && real(a) == real(b)) || (hash(a).is_some() && hash(a) == hash(b))
    };
    let is_any_version_of = |any: &str, other: &str| without_version(other) == any;
    let source = match (&first.source, &second.source) {
        _ if first.provider != second.provider => return None,
        (a, b) if a == b => a,
        (Origin::Schema(a), Origin::Schema(b))
        | (Origin::Crd(a), Origin::Crd(b))
        | (Origin::Ros(a), Origin::Ros(b)) => is_same_file(a, b).then_some(&first.source)?,
        (Origin::Terraform(a), Origin::Terraform(b)) | (Origin::Pulumi(a), Origin::Pulumi(b)) => {
            match is_any_version_of(a, b) {
                true => &second.source,
                false => is_any_version_of(b, a).then_some(&first.source)?,
            }
        }
        _ => return None,
    };
    Some(source.clone())
}

fn describe(entry: &Entry) -> String {
    match entry.provider {
        Some(provider) => format!("`{}` served by {}", entry.source, provider.name()),
        None => format!("`{}`", entry.source),
    }
}

/// An empty list stands for the whole package.
fn unite(only: &mut Vec<String>, other: Vec<String>) {
    if only.is_empty() || other.is_empty() {
        return only.clear();
    }
    only.extend(other);
    only.sort();
    only.dedup();
}
