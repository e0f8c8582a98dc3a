//! Which package a folder holds. Names such as `a_b` and `a-b` ask for the same folder.

use std::path::Path;

use crate::text::GENERATED;
use crate::{Error, File, Folder, writer};

const RECORD: &str = ".pentaform-package";

/// The package's name, unless its folder already tells it.
pub(crate) fn record(package: &str, folder: &str) -> Option<File> {
    (package != folder).then(|| File::new(RECORD, format!("# {GENERATED}\n{package}\n")))
}

/// Refuses to write a package's SDK over that of another.
pub(crate) fn check(out: &Path, folders: &[Folder]) -> Result<(), Error> {
    for folder in folders {
        let path = Path::new(&folder.path);
        if writer::read(out, &path.join(writer::MANIFEST))?.is_none() {
            continue;
        }
        let name = |record: Option<&[u8]>| {
            let record = String::from_utf8_lossy(record.unwrap_or_default());
            let name = record.lines().nth(1).or(folder.path.rsplit('/').next());
            name.unwrap_or_default().to_owned()
        };
        let ours = folder.files.iter().find(|file| file.path == RECORD);
        let package = name(ours.map(|file| file.bytes.as_slice()));
        let holder = name(writer::read(out, &path.join(RECORD))?.as_deref());
        if holder != package {
            return Err(Error::FolderTaken {
                folder: out.join(path),
                holder,
                package,
            });
        }
    }
    Ok(())
}
