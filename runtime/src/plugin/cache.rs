//! What is slow to learn about a plugin, kept on disk.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

/// Safe to share between processes, and to delete.
#[derive(Debug, Clone)]
pub struct Cache {
    pub folder: PathBuf,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl FileError {
    pub fn at(path: &Path) -> impl Fn(io::Error) -> FileError {
        move |cause| FileError {
            path: path.to_owned(),
            cause,
        }
    }
}

impl Cache {
    /// In hexadecimal. The file is read only if it has changed since it was last hashed.
    pub fn sha256(&self, path: &Path) -> Result<String, FileError> {
        let name = format!("hashes/{}", hex(&Sha256::digest(stamp(path)?)));
        let digest = self.entry(&name, || hash_file(path).map_err(FileError::at(path)))?;
        Ok(hex(&digest))
    }

    /// The entry with this relative path, made if it is not there.
    pub fn entry<E: From<FileError>>(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        let path = self.folder.join(name);
        if let Ok(bytes) = fs::read(&path) {
            return Ok(bytes);
        }
        // Processes that need the same entry wait for the first instead of repeating its work.
        let _lock = lock(&path).map_err(FileError::at(&path))?;
        if let Ok(bytes) = fs::read(&path) {
            return Ok(bytes);
        }
        let bytes = make()?;
        write_whole(&path, &bytes).map_err(FileError::at(&path))?;
        Ok(bytes)
    }

    pub fn damaged(&self, name: &str, cause: impl std::fmt::Display) -> FileError {
        let cause = format!("this cached file is damaged ({cause}); delete it");
        FileError::at(&self.folder.join(name))(io::Error::other(cause))
    }
}

/// Text that changes whenever the file does.
pub fn stamp(path: &Path) -> Result<String, FileError> {
    let file = fs::metadata(path).map_err(FileError::at(path))?;
    let modified = (file.mtime(), file.mtime_nsec());
    let changed = (file.ctime(), file.ctime_nsec());
    Ok(format!(
        "{:?}",
        (path, file.ino(), file.len(), modified, changed)
    ))
}

fn hash_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = BufReader::with_capacity(1 << 20, File::open(path)?);
    let mut hash = Sha256::new();
    loop {
        let chunk = file.fill_buf()?;
        if chunk.is_empty() {
            return Ok(hash.finalize().to_vec());
        }
        hash.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn lock(entry: &Path) -> io::Result<File> {
    fs::create_dir_all(entry.with_file_name(""))?;
    let file = File::create(entry.with_extension("lock"))?;
    file.lock()?;
    Ok(file)
}

/// A reader sees all of the file or none of it.
fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_extension("draft");
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    file.sync_data()?;
    fs::rename(draft, path)
}
