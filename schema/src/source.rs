//! A schema's bytes, and the name that diagnostics give them.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Rejected;
use crate::document::Document;

/// The largest schema that is read, in bytes.
pub const MAX_SIZE: u64 = 512 << 20;

#[derive(Debug, Clone)]
pub struct Source {
    /// A name that ends in `.yaml` or `.yml` marks YAML; anything else is JSON.
    pub label: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot read the schema {}", path.display())]
pub struct Unreadable {
    pub path: PathBuf,
    #[source]
    pub cause: io::Error,
}

impl Source {
    pub fn new(label: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Source {
        Source {
            label: label.into(),
            bytes: bytes.into(),
        }
    }

    pub fn read(path: &Path) -> Result<Source, Unreadable> {
        match read_within_limit(path) {
            Ok(bytes) => Ok(Source::new(path.display().to_string(), bytes)),
            Err(cause) => Err(Unreadable {
                path: path.to_owned(),
                cause,
            }),
        }
    }

    /// The document as plain JSON, whatever its syntax and encoding. It is not checked.
    pub fn to_json(&self) -> Result<serde_json::Value, Rejected> {
        let document = Document::parse(self).map_err(|error| Rejected(vec![error]))?;
        Ok(document.root.to_json())
    }
}

fn read_within_limit(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("it is over the limit of {} MiB", MAX_SIZE >> 20));
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    if size > MAX_SIZE {
        return Err(too_large());
    }
    // A pipe has no size to ask for.
    let mut bytes = Vec::with_capacity(size as usize);
    if file.take(MAX_SIZE + 1).read_to_end(&mut bytes)? as u64 > MAX_SIZE {
        return Err(too_large());
    }
    Ok(bytes)
}
