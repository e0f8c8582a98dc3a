//! The folder with a link to each package that Pentaform gives a program: the core, the SDKs and
//! those of component libraries. Nothing else of a library is on the module path, so its own SDKs
//! are never used.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use pentaform_codegen::names::builtin_modules::is_pythons;

use super::SITE;
use crate::toolchain::Workspace;
use crate::toolchain::links::{self, Named};

pub fn update(workspace: &Workspace) -> Result<()> {
    links::fill(&workspace.dir.join(SITE), &packages(workspace)?, |_| false)
}

/// The folder of each package, by the name that it is imported as.
fn packages(workspace: &Workspace) -> Result<Named> {
    let mut packages = Named::new();
    for folder in workspace.sdk_folders() {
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
            ensure!(
                !is_pythons(&name.to_string_lossy()),
                "the library `{}` has the package `{}`, which would hide Python's own; rename it",
                library.name,
                name.display()
            );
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
fn of_library(dir: &Path) -> Named {
    if let Some(name) = dir.file_name().filter(|_| is_package(dir)) {
        return Named::from([(name.to_owned(), dir.to_owned())]);
    }
    let mut packages = packages_in(dir);
    packages.extend(packages_in(&dir.join("src")));
    packages.retain(|name, _| !["examples", "test", "tests"].iter().any(|it| name == it));
    packages
}

fn packages_in(folder: &Path) -> Named {
    let mut packages = links::children(folder);
    packages.retain(|_, path| is_package(path));
    packages
}

fn is_package(folder: &Path) -> bool {
    folder.join("__init__.py").is_file()
}
