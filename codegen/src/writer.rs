//! Puts generated folders on disk, and touches nothing else.
//!
//! Each folder has a manifest of the files that were generated into it. Only those are ever
//! replaced or removed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::text::GENERATED;
use crate::{Error, Folder};

pub const MANIFEST: &str = ".pentaform-files";

/// How the disk differs from what was generated. Paths are inside the output folder.
#[derive(Debug, Default)]
pub struct Changes {
    /// Missing or different, with what they should hold.
    pub written: BTreeMap<PathBuf, Vec<u8>>,
    /// Generated once, and no longer.
    pub removed: BTreeSet<PathBuf>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.written.is_empty() && self.removed.is_empty()
    }
}

/// Makes `out` hold `folders`, and says what that changed. After a failure it is as it was.
pub fn write(out: &Path, folders: &[Folder]) -> Result<Changes, Error> {
    let changes = compare(out, folders)?;
    if changes.is_empty() {
        return Ok(changes);
    }
    fs::create_dir_all(out).map_err(failed("create", out))?;
    let staging = tempfile::Builder::new()
        .prefix(".pentaform-")
        .tempdir_in(out)
        .map_err(failed("write in", out))?;
    let mut moves = Vec::new();
    let aside = |moves: &Vec<_>| staging.path().join(moves.len().to_string());
    for path in changes.removed.iter().chain(changes.written.keys()) {
        if out.join(path).exists() {
            moves.push((out.join(path), aside(&moves)));
        }
    }
    for (path, bytes) in &changes.written {
        let staged = aside(&moves);
        fs::write(&staged, bytes).map_err(failed("write", &out.join(path)))?;
        moves.push((staged, out.join(path)));
    }
    let moved = move_all(&moves, staging.path());
    let emptied: Vec<&PathBuf> = match moved {
        Ok(()) => changes.removed.iter().collect(),
        Err(_) => changes.written.keys().collect(),
    };
    for path in emptied {
        remove_empty_parents(out, path);
    }
    moved.map(|()| changes)
}

/// What [`write`] would change. Changes nothing.
pub fn compare(out: &Path, folders: &[Folder]) -> Result<Changes, Error> {
    let mut changes = Changes::default();
    for folder in folders {
        compare_folder(out, folder, &mut changes)?;
    }
    Ok(changes)
}

fn compare_folder(out: &Path, folder: &Folder, changes: &mut Changes) -> Result<(), Error> {
    let inside = |path: &str| Path::new(&folder.path).join(path);
    let mut manifest = format!("# {GENERATED}\n");
    let mut distinct = BTreeSet::new();
    for file in &folder.files {
        let path = match folder.path.as_str() {
            "" => file.path.clone(),
            parent => format!("{parent}/{}", file.path),
        };
        if !is_contained(&path) || !distinct.insert(path.to_lowercase()) {
            return Err(Error::internal(format!(
                "the path {path:?} is unsafe or taken"
            )));
        }
        manifest.extend([&file.path, "\n"]);
    }

    let earlier = read(out, &inside(MANIFEST))?.unwrap_or_default();
    let earlier = String::from_utf8_lossy(&earlier);
    let mut ours: BTreeSet<&str> = earlier
        .lines()
        .skip(1)
        .filter(|it| is_contained(it))
        .collect();
    if !earlier.lines().eq(manifest.lines()) {
        changes
            .written
            .insert(inside(MANIFEST), manifest.into_bytes());
    }
    for file in &folder.files {
        let path = inside(&file.path);
        let is_ours = ours.remove(file.path.as_str());
        match read(out, &path)? {
            Some(present) if present == file.bytes => {}
            Some(present) if !is_ours && !is_marked(&present) => {
                return Err(Error::ForeignFile(out.join(path)));
            }
            _ => drop(changes.written.insert(path, file.bytes.clone())),
        }
    }
    for stale in ours.into_iter().map(inside) {
        if read(out, &stale)?.is_some() {
            changes.removed.insert(stale);
        }
    }
    Ok(())
}

/// Whether a path stays inside the folder that it is joined to, on any system.
fn is_contained(path: &str) -> bool {
    let is_name =
        |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':', '\n']);
    path.split('/').all(is_name)
}

fn is_marked(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    text.lines().take(2).any(|line| line.contains(GENERATED))
}

/// A file's content, if it exists. A link on the way to it could lead out of `out`.
pub(crate) fn read(out: &Path, path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let steps = path.ancestors().filter(|step| !step.as_os_str().is_empty());
    if let Some(link) = steps
        .map(|step| out.join(step))
        .find(|step| step.is_symlink())
    {
        return Err(Error::Link(link));
    }
    let path = out.join(path);
    match fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(failed("read", &path)),
    }
}

/// Makes every move, or takes back those that it made.
fn move_all(moves: &[(PathBuf, PathBuf)], staging: &Path) -> Result<(), Error> {
    for (done, (from, to)) in moves.iter().enumerate() {
        let parent = to.parent().expect("joined to a folder");
        if let Err(error) = fs::create_dir_all(parent).and_then(|()| fs::rename(from, to)) {
            for (from, to) in moves[..done].iter().rev() {
                fs::rename(to, from).map_err(failed("restore", from))?;
            }
            let path = if from.starts_with(staging) { to } else { from };
            return Err(failed("write", path)(error));
        }
    }
    Ok(())
}

fn remove_empty_parents(out: &Path, path: &Path) {
    let parents = path.ancestors().skip(1);
    for parent in parents.filter(|parent| !parent.as_os_str().is_empty()) {
        if fs::remove_dir(out.join(parent)).is_err() {
            break;
        }
    }
}

fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Io {
        action,
        path: path.to_owned(),
        source,
    }
}
