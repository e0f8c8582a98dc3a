//! JSON documents that carry the version of their format.

use serde::Deserialize;

use crate::state::StateError;

pub enum Unreadable {
    /// It has this format.
    Newer(u32),
    Malformed(serde_json::Error),
}

/// Reads `format` alone first, since a newer format may have changed the rest.
pub fn parse<'a, T: Deserialize<'a>>(json: &'a [u8], newest: u32) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Format {
        format: u32,
    }
    let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
    let Format { format } = serde_json::from_slice(json).map_err(Unreadable::Malformed)?;
    if format > newest {
        return Err(Unreadable::Newer(format));
    }
    serde_json::from_slice(json).map_err(Unreadable::Malformed)
}

impl Unreadable {
    /// For a part of the state at `location`. `preface` goes before the parser's own words.
    pub fn in_state(self, location: &str, preface: &str) -> StateError {
        let location = location.to_owned();
        match self {
            Unreadable::Newer(found) => StateError::Newer { location, found },
            Unreadable::Malformed(error) => StateError::Damaged {
                location,
                fault: format!("{preface} {error}"),
            },
        }
    }
}
