//! Puts generated folders on disk, and touches nothing else.
//!
//! Each folder has a manifest of the files that were generated into it. Only those are ever
//! replaced or removed.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::text::GENERATED;
use crate::{Error, File, Folder};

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

/// What [`write`] would change. Changes nothing.
pub fn compare<'a>(out: &Path, folders: &'a [Folder]) -> Result<Changes<'a>, Error> {
    let (mut changes, mut disk) = (Changes::default(), Disk::new(out));
    for folder in folders {
        compare_folder(&mut disk, folder, &mut changes)?;
    }
    Ok(changes)
}

fn compare_folder<'a>(
    disk: &mut Disk,
    folder: &'a Folder,
    changes: &mut Changes<'a>,
) -> Result<(), Error> {
    let out = disk.out;
    let inside = |path: &str| Path::new(&folder.path).join(path);
    let mut manifest = format!("# {GENERATED}\n");
    let mut distinct = HashSet::new();
    let mut files = Vec::new();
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
        let path = PathBuf::from(path);
        files.push((disk.first_new_folder(&path)?.is_none(), path, file));
    }

    let earlier = read(out, &inside(MANIFEST))?.unwrap_or_default();
    let earlier = String::from_utf8_lossy(&earlier);
    let mut ours: HashSet<&str> = earlier
        .lines()
        .skip(1)
        .filter(|it| is_contained(it))
        .collect();
    if !earlier.lines().eq(manifest.lines()) {
        let manifest = manifest.into_bytes().into();
        changes.written.insert(inside(MANIFEST), manifest);
    }
    let change = |(may_exist, path, file): (bool, PathBuf, &'a File)| {
        let present = may_exist.then(|| read_file(&out.join(&path)));
        match present.transpose()?.flatten() {
            Some(present) if present == file.bytes => Ok(None),
            Some(present) if !ours.contains(&*file.path) && !is_marked(&present) => {
                Err(Error::ForeignFile(out.join(path)))
            }
            _ => Ok(Some((path, Cow::from(&file.bytes)))),
        }
    };
    // In order, so that the same error is always the one reported.
    for change in files.into_par_iter().map(change).collect::<Vec<_>>() {
        changes.written.extend(change?);
    }
    folder
        .files
        .iter()
        .for_each(|file| _ = ours.remove(&*file.path));
    for stale in ours.into_iter().map(inside) {
        if read(out, &stale)?.is_some() {
            changes.removed.insert(stale);
        }
    }
    Ok(())
}

/// Which folders exist in `out`. Each is looked at once.
struct Disk<'a> {
    out: &'a Path,
    folders: HashMap<PathBuf, bool>,
}

impl<'a> Disk<'a> {
    fn new(out: &'a Path) -> Disk<'a> {
        let folders = HashMap::new();
        Disk { out, folders }
    }

    /// The outermost folder of `file` that is not there. A link on the way could lead out of `out`.
    fn first_new_folder<'p>(&mut self, file: &'p Path) -> Result<Option<&'p Path>, Error> {
        let folders = file.ancestors().skip(1);
        let folders = Vec::from_iter(folders.filter(|folder| !folder.as_os_str().is_empty()));
        for folder in folders.into_iter().rev() {
            if !self.folders.contains_key(folder) {
                let exists = exists(&self.out.join(folder))?;
                self.folders.insert(folder.to_owned(), exists);
            }
            if !self.folders[folder] {
                return Ok(Some(folder));
            }
        }
        Ok(None)
    }
}

fn exists(path: &Path) -> Result<bool, Error> {
    match path.symlink_metadata() {
        Ok(found) if found.is_symlink() => Err(Error::Link(path.to_owned())),
        Ok(_) => Ok(true),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(failed("read", path)(error)),
    }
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

/// A file's content, if it exists.
pub(crate) fn read(out: &Path, path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match Disk::new(out).first_new_folder(path)? {
        Some(_) => Ok(None),
        None => read_file(&out.join(path)),
    }
}

fn read_file(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let content = exists(path)?.then(|| fs::read(path));
    content.transpose().map_err(failed("read", path))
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

fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Io {
        action,
        path: path.to_owned(),
        source,
    }
}
