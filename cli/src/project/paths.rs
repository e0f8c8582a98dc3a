//! Which project a command is about, and paths as they are written from another folder.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};

use super::manifest::MANIFEST;

/// The folder that the command runs in, with no link in it. Paths in arguments start there.
pub fn current_dir() -> Result<PathBuf> {
    std::env::current_dir().context("cannot tell which folder this is")
}

/// The folder of the nearest project: the current one, or one above it.
pub fn find() -> Result<PathBuf> {
    let here = current_dir()?;
    let found = here.ancestors().find(|dir| dir.join(MANIFEST).exists());
    let found = found.with_context(|| {
        format!(
            "there is no {MANIFEST} in {} or above it; name a project's folder with -C DIR, or \
             make one with `pentaform new LANG DIR`",
            here.display()
        )
    })?;
    Ok(found.to_owned())
}

/// From one folder to another. Both are absolute, with no link in them.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub from: &'a Path,
    pub to: &'a Path,
}

impl Move<'_> {
    /// What names the same file from the other folder.
    pub fn path(self, path: &Path) -> PathBuf {
        if path.is_absolute() || self.from == self.to {
            return path.to_owned();
        }
        let (mut start, mut rest) = (self.from, path.components().peekable());
        while let Some(step) = rest.next_if(|it| !matches!(it, Component::Normal(_))) {
            let above = start.parent().filter(|_| step == Component::ParentDir);
            start = above.unwrap_or(start);
        }
        relative(&start.join(PathBuf::from_iter(rest)), self.to)
    }
}

/// The way to `target` from a folder. Both are absolute, and the folder has no link in it.
pub fn relative(target: &Path, from: &Path) -> PathBuf {
    let shared = target.iter().zip(from).take_while(|(a, b)| a == b).count();
    let up = from.iter().skip(shared).map(|_| "..".as_ref());
    let way = PathBuf::from_iter(up.chain(target.iter().skip(shared)));
    match way.as_os_str().is_empty() {
        true => ".".into(),
        false => way,
    }
}
