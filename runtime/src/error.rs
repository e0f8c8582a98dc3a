//! What goes wrong in a run, and where.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Urn;

/// A place in the user's program.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    pub line: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Diagnostic {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Location>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub urn: Option<Urn>,
    pub message: String,
}

impl Diagnostic {
    pub fn new(message: impl ToString) -> Diagnostic {
        Diagnostic {
            at: None,
            urn: None,
            message: message.to_string(),
        }
    }

    /// Adds the place, unless a more exact one is there.
    pub(crate) fn at(mut self, at: &Option<Location>) -> Diagnostic {
        self.at = self.at.or_else(|| at.clone());
        self
    }

    pub(crate) fn about(mut self, urn: &Urn) -> Diagnostic {
        self.urn = Some(urn.clone());
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Location { file, line }) = &self.at {
            write!(out, "{file}:{line}: ")?;
        }
        write!(out, "{}", self.message)
    }
}

/// A failed run: every problem that it met, with secrets masked.
#[derive(Debug)]
pub struct Error(pub Vec<Diagnostic>);

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<String> = self.0.iter().map(Diagnostic::to_string).collect();
        write!(out, "{}", lines.join("\n"))
    }
}

impl std::error::Error for Error {}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Error {
        Error(vec![diagnostic])
    }
}
