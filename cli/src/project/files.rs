//! Reading and writing files: the user's own, and the records of a build.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::ops::Range;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Error, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The text of a file, if it exists, without a byte order mark. A broken link is an error.
pub fn read(path: &Path) -> Result<Option<String>> {
    match fs::symlink_metadata(path) {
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
/// stay. A pipe or a device, such as `/dev/stdout`, is written to.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        let earlier = path.metadata().ok();
        if earlier.as_ref().is_some_and(|it| !it.is_file()) {
            return fs::write(path, text);
        }
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let mut staged = (tempfile::Builder::new().permissions(Permissions::from_mode(0o666)))
            .tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
        if let Some(earlier) = earlier {
            // Those given at its creation have been narrowed by the umask.
            staged.as_file().set_permissions(earlier.permissions())?;
        }
        staged.write_all(text.as_bytes())?;
        staged.as_file().sync_all()?;
        staged.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Also makes the file's folder, and leaves an equal file alone, so that build tools do not take
/// it for a change.
pub fn update(path: &Path, text: &str) -> Result<()> {
    if path.is_file() && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    replace(path, text)
}

/// Keeps what lets a later run skip some work.
pub fn record(path: &Path, value: &impl Serialize) -> Result<()> {
    update(path, &serde_json::to_string(value)?)
}

/// `None` for a record that is missing or damaged, or that another release wrote in another form.
pub fn recall<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::{FileTypeExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_replaced_file_keeps_its_permissions_and_its_link() {
        let dir = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| dir.path().join(name));
        symlink(&file, &link).unwrap();
        assert!(read(&link).is_err());
        fs::write(&file, "old").unwrap();
        for mode in [0o777, 0o600] {
            fs::set_permissions(&file, Permissions::from_mode(mode)).unwrap();
            replace(&link, "new").unwrap();
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, mode);
        }
        assert!(link.is_symlink());
        assert_eq!(read_existing(&file).unwrap(), "new");
    }

    #[test]
    fn a_pipe_is_written_to_and_stays_a_pipe() {
        let dir = tempfile::tempdir().unwrap();
        let pipe = dir.path().join("pipe");
        Command::new("mkfifo").arg(&pipe).status().unwrap();
        let mut both_ends = (fs::File::options().read(true).write(true).open(&pipe)).unwrap();
        update(&pipe, "plan").unwrap();
        assert!(pipe.metadata().unwrap().file_type().is_fifo());
        let mut bytes = [0; 4];
        io::Read::read_exact(&mut both_ends, &mut bytes).unwrap();
        assert_eq!(&bytes, b"plan");
    }
}
