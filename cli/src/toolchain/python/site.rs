//! The folder with a link to each package that Pentaform gives a program: the core, the SDKs and
//! those of component libraries. Nothing else of a library is on the module path, so its own SDKs
//! are never used.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};

use super::SITE;
use crate::toolchain::Workspace;

/// The folder of each package, by the name that it is imported as.
type Packages = BTreeMap<OsString, PathBuf>;

pub fn update(workspace: &Workspace) -> Result<()> {
    let (site, wanted) = (workspace.dir.join(SITE), packages(workspace)?);
    replace_links(&site, wanted).with_context(|| format!("cannot write in {}", site.display()))
}

fn packages(workspace: &Workspace) -> Result<Packages> {
    let mut packages = Packages::new();
    let sdks = workspace.packages.iter().map(String::as_str);
    for folder in sdks.chain(["pentaform"]) {
        for name in packages_in(&workspace.sdks.join(folder)).into_keys() {
            packages.insert(name.clone(), Path::new("..").join(folder).join(name));
        }
    }
    for library in &workspace.libraries {
        let own = of_library(&library.dir);
        if own.is_empty() {
            bail!(
                "the library `{}` has no Python package; expected a folder with an __init__.py in {} or its src",
                library.name,
                library.dir.display()
            );
        }
        for (name, folder) in own {
            if let Some(other) = packages.insert(name.clone(), folder) {
                bail!(
                    "the library `{}` has the package `{}`, and {} has that name too; rename it",
                    library.name,
                    name.display(),
                    other.display()
                );
            }
        }
    }
    Ok(packages)
}

/// An installed wheel has its project file inside its package, and a checkout has it above.
fn of_library(dir: &Path) -> Packages {
    if let Some(name) = dir.file_name().filter(|_| is_package(dir)) {
        return Packages::from([(name.to_owned(), dir.to_owned())]);
    }
    let mut packages = packages_in(dir);
    packages.extend(packages_in(&dir.join("src")));
    packages.retain(|name, _| !["examples", "test", "tests"].iter().any(|it| name == it));
    packages
}

fn packages_in(folder: &Path) -> Packages {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let named = entries.map(|entry| (entry.file_name(), entry.path()));
    named.filter(|(_, path)| is_package(path)).collect()
}

fn is_package(folder: &Path) -> bool {
    folder.join("__init__.py").is_file()
}

fn replace_links(site: &Path, mut wanted: Packages) -> io::Result<()> {
    fs::create_dir_all(site)?;
    for entry in site.read_dir()? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        match path.read_link() {
            Ok(target) if wanted.get(&name) == Some(&target) => drop(wanted.remove(&name)),
            // Copying a project may turn its links into folders.
            Err(_) if path.is_dir() => fs::remove_dir_all(path)?,
            _ => fs::remove_file(path)?,
        }
    }
    (wanted.iter()).try_for_each(|(name, target)| symlink(target, site.join(name)))
}
