//! What is wrong with a schema, and where.

use std::fmt;

use serde::Serialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    /// The schema still binds.
    Warning,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// A JSON pointer; empty for the whole document.
    pub pointer: String,
    pub message: String,
    pub suggestion: String,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (file, line, severity) = (&self.file, self.line, self.severity);
        write!(f, "{file}:{line}: {severity}: {}", Printable(&self.message))?;
        if !self.pointer.is_empty() {
            write!(f, "\n  at: {}", Printable(&self.pointer))?;
        }
        write!(f, "\n  hint: {}", Printable(&self.suggestion))
    }
}

/// Keeps control characters in a schema's text from acting on a terminal.
pub struct Printable<'a>(pub &'a str);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c.is_control() {
            true => c.escape_default().fmt(f),
            false => c.fmt(f),
        })
    }
}

/// The errors that kept schemas from binding.
#[derive(Debug, thiserror::Error)]
pub struct Rejected(pub Vec<Diagnostic>);

impl fmt::Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the schema is not valid")?;
        self.0.iter().try_for_each(|error| write!(f, "\n{error}"))
    }
}
