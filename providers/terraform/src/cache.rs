//! What is slow to learn about a provider binary, kept on disk under the binary's hash.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use pentaform_schema::import::terraform::{Options, import};
use prost::Message;
use sha2::{Digest, Sha256};

use crate::plugin::{Plugin, Schemas};
use crate::{Binary, Error};

/// Safe to share between processes, and to delete.
#[derive(Debug, Clone)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    pub fn new(folder: impl Into<PathBuf>) -> Cache {
        let folder = folder.into();
        Cache { folder }
    }

    /// In hexadecimal. The binary is read only if it has changed since it was last hashed.
    pub fn sha256(&self, binary: &Binary) -> Result<String, Error> {
        let path = &binary.path;
        let name = format!("hashes/{}", hex(&Sha256::digest(stamp(path)?)));
        let digest = self.entry(&name, || hash_file(path).map_err(Error::file(path)))?;
        Ok(hex(&digest))
    }

    /// The text of the canonical schema, with just what `only` keeps.
    pub fn package(&self, binary: &Binary, name: &str, only: &[String]) -> Result<String, Error> {
        let options = Options {
            name,
            address: &binary.address,
            version: &binary.version,
            only,
        };
        // Another build of the importer may give another result.
        let importer = std::env::current_exe().map_err(Error::file(Path::new("this program")))?;
        let key = Sha256::digest(format!("{options:?} {}", stamp(&importer)?));
        let name = format!("{}/package-{}.json", self.sha256(binary)?, hex(&key[..16]));
        let text = self.entry(&name, || {
            Ok(import(&self.schemas(binary)?.decode_all()?, options)?.into_bytes())
        })?;
        String::from_utf8(text).map_err(|cause| self.damaged(&name, cause))
    }

    pub(crate) fn schemas(&self, binary: &Binary) -> Result<Schemas, Error> {
        let name = format!("{}/schemas.pb", self.sha256(binary)?);
        let bytes = self.entry(&name, || {
            let plugin = Plugin::start(binary, &self.folder)?;
            Ok(Schemas::fetch(&plugin)?.encode_to_vec())
        })?;
        Schemas::decode(bytes.as_slice()).map_err(|cause| self.damaged(&name, cause))
    }

    fn entry(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<Vec<u8>, Error>,
    ) -> Result<Vec<u8>, Error> {
        let path = self.folder.join(name);
        if let Ok(bytes) = fs::read(&path) {
            return Ok(bytes);
        }
        // Processes that need the same entry wait for the first instead of repeating its work.
        let _lock = lock(&path).map_err(Error::file(&path))?;
        if let Ok(bytes) = fs::read(&path) {
            return Ok(bytes);
        }
        let bytes = make()?;
        write_whole(&path, &bytes).map_err(Error::file(&path))?;
        Ok(bytes)
    }

    fn damaged(&self, name: &str, cause: impl std::fmt::Display) -> Error {
        let cause = format!("this cached file is damaged ({cause}); delete it");
        Error::file(&self.folder.join(name))(io::Error::other(cause))
    }
}

/// Text that changes whenever the file does.
fn stamp(path: &Path) -> Result<String, Error> {
    let file = fs::metadata(path).map_err(Error::file(path))?;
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

fn hex(bytes: &[u8]) -> String {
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
