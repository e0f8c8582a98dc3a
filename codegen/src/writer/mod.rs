//! Puts generated folders on disk, and touches nothing else.
//!
//! Each folder has a manifest of the files that were generated into it. Only those are ever
//! replaced or removed.

mod compare;
mod disk;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

pub use self::compare::compare;
pub(crate) use self::disk::read;
use self::disk::{Disk, failed};
use crate::{Error, Folder};

pub const MANIFEST: &str = ".pentaform-files";

/// How the disk differs from what was generated. Paths are inside the output folder.
#[derive(Debug, Default)]
pub struct Changes<'a> {
    /// Missing or different, with what they should hold.
    pub written: BTreeMap<PathBuf, Cow<'a, [u8]>>,
    /// Generated once, and no longer.
    pub removed: BTreeSet<PathBuf>,
}

impl Changes<'_> {
    pub fn is_empty(&self) -> bool {
        self.written.is_empty() && self.removed.is_empty()
    }
}

/// Makes `out` hold `folders`, and says what that changed. After a failure it is as it was.
pub fn write<'a>(out: &Path, folders: &'a [Folder]) -> Result<Changes<'a>, Error> {
    let changes = compare(out, folders)?;
    if changes.is_empty() {
        return Ok(changes);
    }
    fs::create_dir_all(out).map_err(failed("create", out))?;
    let staging = tempfile::Builder::new()
        .prefix(".pentaform-")
        .tempdir_in(out)
        .map_err(failed("write in", out))?;
    let staged = staging.path().join("new");
    stage(out, &staged, &changes)?;

    let mut disk = Disk::new(out);
    let mut arrivals = Vec::new();
    for path in changes.written.keys() {
        arrivals.push(disk.first_new_folder(path)?.unwrap_or(path));
    }
    arrivals.dedup();
    let leaving = (changes.removed.iter().map(PathBuf::as_path)).chain(arrivals.iter().copied());
    let leaving = leaving
        .map(|path| out.join(path))
        .filter(|path| path.exists());
    let mut moves = Vec::from_iter(leaving.zip((0..).map(|n| staging.path().join(format!("{n}")))));
    moves.extend(arrivals.iter().map(|it| (staged.join(it), out.join(it))));
    move_all(&moves, staging.path())?;
    for path in &changes.removed {
        remove_empty_parents(out, path);
    }
    Ok(changes)
}

/// Writes what is new under `staged`, as it will lie under `out`.
fn stage(out: &Path, staged: &Path, changes: &Changes) -> Result<(), Error> {
    let folders: HashSet<_> = changes
        .written
        .keys()
        .filter_map(|it| it.parent())
        .collect();
    for folder in folders {
        fs::create_dir_all(staged.join(folder)).map_err(failed("create", &out.join(folder)))?;
    }
    changes.written.par_iter().try_for_each(|(path, bytes)| {
        fs::write(staged.join(path), bytes).map_err(|error| failed("write", &out.join(path))(error))
    })
}

/// Makes every move, or takes back those that it made.
fn move_all(moves: &[(PathBuf, PathBuf)], staging: &Path) -> Result<(), Error> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(from, to) {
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
