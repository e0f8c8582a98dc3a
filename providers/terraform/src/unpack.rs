//! Unpacks a provider's zip archive, which is trusted with nothing outside its folder.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufReader, BufWriter, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use crate::locate::{BINARY_PREFIX, binary_in};

/// Of an archive, and of what it holds. The AWS provider takes a third of it.
pub(crate) const MAX_SIZE: u64 = 4 << 30;
const MAX_FILES: usize = 10_000;
const BUFFER: usize = 1 << 20;

/// Fills the new `folder`, and gives the provider's binary in it.
pub(crate) fn unpack(archive: File, folder: &Path) -> io::Result<PathBuf> {
    let mut archive = ZipArchive::new(BufReader::with_capacity(BUFFER, archive))?;
    check(&archive)?;
    fs::create_dir(folder)?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let name = entry.name()?.into_owned();
        let path = folder.join(&name);
        if entry.is_dir() {
            fs::create_dir_all(path)?;
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        // An archive made on Windows has no modes.
        let is_program = name.trim_start_matches("./").starts_with(BINARY_PREFIX)
            || entry.unix_mode().is_some_and(|mode| mode & 0o111 != 0);
        let file = (OpenOptions::new().write(true).create_new(true))
            .mode(if is_program { 0o755 } else { 0o644 })
            .open(path)?;
        let (size, mut file) = (entry.size(), BufWriter::with_capacity(BUFFER, file));
        if io::copy(&mut entry.take(size + 1), &mut file)? != size {
            return Err(refusal(format!("{name:?} is not of the size it claims")));
        }
        file.into_inner()?.sync_data()?;
    }
    binary_in(folder).ok_or_else(|| refusal(format!("it holds no file `{BINARY_PREFIX}*`")))
}

/// Looks at the whole list of entries before anything is written.
fn check(archive: &ZipArchive<BufReader<File>>) -> io::Result<()> {
    if archive.len() > MAX_FILES {
        let cause = format!("it is over the limit of {MAX_FILES} files");
        return Err(refusal(cause));
    }
    let mut total = 0_u64;
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index)?;
        let name = entry.name()?;
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(&*name).components().all(stays) {
            return Err(refusal(format!("{name:?} leads out of its folder")));
        }
        if entry.is_symlink() {
            return Err(refusal(format!("{name:?} is a link")));
        }
        total = total.saturating_add(entry.size());
    }
    match total > MAX_SIZE {
        true => Err(too_large()),
        false => Ok(()),
    }
}

pub(crate) fn too_large() -> io::Error {
    refusal(format!("it is over the limit of {} GiB", MAX_SIZE >> 30))
}

fn refusal(cause: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause)
}
