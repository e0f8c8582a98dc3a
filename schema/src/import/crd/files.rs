//! The files that a user's paths stand for.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::{Source, Unreadable};

/// Each file, and the JSON and YAML files in each folder at any depth, apart from hidden ones.
pub fn read(paths: &[PathBuf]) -> Result<Vec<Source>, Unreadable> {
    let mut sources = Vec::new();
    for path in paths {
        match path.is_dir() {
            true => gather(path, &mut sources)?,
            false => sources.push(Source::read(path)?),
        }
    }
    Ok(sources)
}

fn gather(folder: &Path, sources: &mut Vec<Source>) -> Result<(), Unreadable> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|cause| Unreadable {
        path: folder.to_owned(),
        cause,
    })?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        // A link to a folder is not followed, as it may lead back here.
        if entry.file_type().is_ok_and(|it| it.is_dir()) {
            gather(&path, sources)?;
        } else if matches!(extension.to_str(), Some("json" | "yaml" | "yml")) {
            sources.push(Source::read(&path)?);
        }
    }
    Ok(())
}
