//! Folders of links, through which a language's tools see the SDKs and the libraries.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Paths by the name that they have in a folder.
pub type Named = BTreeMap<OsString, PathBuf>;

/// Nothing, for what is not a readable folder.
pub fn children(folder: &Path) -> Named {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|it| (it.file_name(), it.path())).collect()
}

/// Fills `folder` with a link to each child of `original`, but for those that it has of its own.
pub fn mirror(original: &Path, folder: &Path, is_own: impl Fn(&OsStr) -> bool) -> Result<()> {
    let mut targets = children(original);
    targets.retain(|name, _| !is_own(name));
    fill(folder, &targets, is_own)
}

/// Leaves in `folder` only a link to each of `targets`, and what it has of its own. Copying a
/// project may have turned its links into files and folders, which would go stale.
pub fn fill(folder: &Path, targets: &Named, is_own: impl Fn(&OsStr) -> bool) -> Result<()> {
    let is_linked = |name: &OsStr| {
        let present = folder.join(name).read_link();
        present.is_ok_and(|present| targets.get(name) == Some(&present))
    };
    let write = || {
        make_folder(folder)?;
        retain(folder, |name| is_own(name) || is_linked(name))?;
        let mut missing = targets.iter().filter(|(name, _)| !is_linked(name));
        missing.try_for_each(|(name, target)| symlink(target, folder.join(name)))
    };
    write().with_context(|| format!("cannot make the links in {}", folder.display()))
}

/// Takes the place of a link too, so that nothing is written where that led.
pub fn make_folder(path: &Path) -> io::Result<()> {
    if path.symlink_metadata().is_ok_and(|it| it.is_dir()) {
        return Ok(());
    }
    remove(path)?;
    fs::create_dir_all(path)
}

/// Removes the other children of `folder`.
pub fn retain(folder: &Path, keeps: impl Fn(&OsStr) -> bool) -> io::Result<()> {
    let mut others = children(folder)
        .into_iter()
        .filter(|(name, _)| !keeps(name));
    others.try_for_each(|(_, path)| remove(&path))
}

/// Removes whatever is at `path`, and follows no link.
pub fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::files;

    #[test]
    fn a_mirror_replaces_copies_and_never_touches_the_original() {
        let dir = tempfile::tempdir().unwrap();
        let path = |file: &str| dir.path().join(file);
        for file in [
            "net/src/a",
            "net/obj/a",
            "copy/src/a",
            "copy/obj/b",
            "copy/gone",
        ] {
            files::update(&path(file), file).unwrap();
        }
        symlink(path("net"), path("linked")).unwrap();
        for (folder, names) in [("copy", &["obj", "src"][..]), ("linked", &["src"])] {
            mirror(&path("net"), &path(folder), |name| name == "obj").unwrap();
            assert_eq!(Vec::from_iter(children(&path(folder)).into_keys()), names);
            let linked = path(folder).join("src/a");
            assert_eq!(fs::read_to_string(linked).unwrap(), "net/src/a");
        }
        assert!(path("copy/obj/b").exists() && path("net/obj/a").exists());
    }
}
