//! Reads an output folder without following a link out of it.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::Error;

/// Which folders exist in `out`. Each is looked at once.
pub(super) struct Disk<'a> {
    pub(super) out: &'a Path,
    folders: HashMap<PathBuf, bool>,
}

impl<'a> Disk<'a> {
    pub(super) fn new(out: &'a Path) -> Disk<'a> {
        let folders = HashMap::new();
        Disk { out, folders }
    }

    /// The outermost folder of `file` that is not there. A link on the way could lead out of `out`.
    pub(super) fn first_new_folder<'p>(
        &mut self,
        file: &'p Path,
    ) -> Result<Option<&'p Path>, Error> {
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

/// A file's content, if it exists.
pub(crate) fn read(out: &Path, path: &Path) -> Result<Option<Vec<u8>>, Error> {
    match Disk::new(out).first_new_folder(path)? {
        Some(_) => Ok(None),
        None => read_file(&out.join(path)),
    }
}

pub(super) fn read_file(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let content = exists(path)?.then(|| fs::read(path));
    content.transpose().map_err(failed("read", path))
}

pub(super) fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |source| Error::Io {
        action,
        path: path.to_owned(),
        source,
    }
}
