//! Folders of files.

use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use anyhow::Result;

/// Every file below `folder`, sorted, without Python's compiled ones.
pub fn files(folder: &Path) -> Result<Vec<(PathBuf, Metadata)>> {
    let (mut found, mut pending) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            match entry.metadata()? {
                it if !it.is_dir() => found.push((entry.path(), it)),
                _ if entry.file_name() == "__pycache__" => {}
                _ => pending.push(entry.path()),
            }
        }
    }
    found.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(found)
}

/// Its megabytes, and its number of files.
pub fn size(folder: &Path) -> Result<(f64, usize)> {
    let files = files(folder)?;
    let bytes: u64 = files.iter().map(|(_, metadata)| metadata.len()).sum();
    Ok((bytes as f64 / 1e6, files.len()))
}

/// Copies the files of one flat folder.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to)?;
    for (file, _) in files(from)? {
        fs::copy(&file, to.join(file.strip_prefix(from)?))?;
    }
    Ok(())
}
