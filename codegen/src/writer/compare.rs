//! How the disk differs from what was generated, and which files there are ours to change.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::disk::{Disk, read, read_file};
use super::{Changes, MANIFEST};
use crate::text::GENERATED;
use crate::{Error, File, Folder};

/// What [`write`](super::write) would change. Changes nothing.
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
