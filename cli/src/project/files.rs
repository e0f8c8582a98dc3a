//! Reading and writing the project's own TOML files.

use std::fs;
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The text of a file, if it exists.
pub fn read(path: &Path) -> Result<Option<String>> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => (read.map(Some)).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Looks at the `format` first, since a newer file may hold anything.
pub fn parse<T: DeserializeOwned>(text: &str, supported: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<u32>,
    }
    match toml::from_str::<Versioned>(text)?.format {
        Some(format) if format == supported => Ok(toml::from_str(text)?),
        Some(format) if format > supported => {
            bail!(
                "it has format {format}, and this pentaform reads format {supported}; upgrade pentaform"
            )
        }
        _ => bail!("it needs the line `format = {supported}` at the top"),
    }
}

/// Replaces a file in one step, so that a failure loses nothing. Its permissions and a link to it
/// stay.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let permissions = match path.metadata() {
            Ok(metadata) => metadata.permissions(),
            Err(_) => fs::Permissions::from_mode(0o666),
        };
        let mut staged = (tempfile::Builder::new().permissions(permissions))
            .tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
        staged.write_all(text.as_bytes())?;
        staged.as_file().sync_all()?;
        staged.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
