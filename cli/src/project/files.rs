//! Reading and writing the project's own files.

use std::fs;
use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Error, Result, bail, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The text of a file, if it exists, without a byte order mark.
pub fn read(path: &Path) -> Result<Option<String>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        _ => read_existing(path).map(Some),
    }
}

/// The same, for a file that has to exist.
pub fn read_existing(path: &Path) -> Result<String> {
    let read = || {
        let bytes = fs::read(path)?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!is_malformed, "it is not UTF-8 text; save it as UTF-8");
        Ok(text.into_owned())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// What the lines of `text` end with.
pub fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

/// A string of several lines is the same whichever line ends the file was checked out with.
pub fn toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    let text = text.replace("\r\n", "\n");
    toml::from_str(&text).map_err(|error| syntax_error(&text, error.span(), error))
}

/// Names a character at `span` that only looks like the one that TOML wants.
pub(super) fn syntax_error(
    text: &str,
    span: Option<Range<usize>>,
    error: impl Into<Error>,
) -> Error {
    let at = span.and_then(|span| text.get(span.start..));
    let advice = match at.and_then(|rest| rest.chars().next()) {
        Some('\u{a0}') => {
            "it has a no-break space, as text from a web page may; type a space there"
        }
        Some('“' | '”' | '‘' | '’') => "it has a curly quote; type a straight one there",
        _ => return error.into(),
    };
    error.into().context(advice)
}

/// Looks at the `format` first, since a newer file may hold anything.
pub fn parse<T: DeserializeOwned>(text: &str, supported: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<u32>,
    }
    match toml::<Versioned>(text)?.format {
        Some(format) if format == supported => toml(text),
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
