//! A project's `node_modules`.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::toolchain::links::remove;

pub const MODULES: &str = "node_modules";

/// The real path of what Node would find under this name, for code in `dir`.
pub fn find(dir: &Path, name: &str) -> Option<PathBuf> {
    (dir.ancestors()).find_map(|folder| folder.join(MODULES).join(name).canonicalize().ok())
}

/// A package manager's copy of the folder would go stale, so it is replaced too.
pub fn link(project: &Path, name: &str, folder: &str) -> Result<()> {
    let link = project.join(MODULES).join(name);
    let make = || {
        let real = project.join(folder).canonicalize()?;
        let leads_there = |path: &Path| path.canonicalize().is_ok_and(|it| it == real);
        if leads_there(&link) {
            return Ok(());
        }
        remove(&link)?;
        let parent = link.parent().expect("it is in node_modules");
        fs::create_dir_all(parent)?;
        // A relative link survives a move of the project, unless node_modules is itself a link.
        let relative = PathBuf::from("../".repeat(name.split('/').count()) + folder);
        match leads_there(&parent.join(&relative)) {
            true => symlink(relative, &link),
            false => symlink(&real, &link),
        }
    };
    make().with_context(|| format!("cannot link {}", link.display()))
}

/// Removes the link to a folder that is gone.
pub fn unlink(project: &Path, name: &str) -> Result<()> {
    let link = project.join(MODULES).join(name);
    if link.is_symlink() && !link.exists() {
        remove(&link).with_context(|| format!("cannot remove {}", link.display()))?;
    }
    Ok(())
}
