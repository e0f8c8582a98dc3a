//! A function's signature, which an SDK and its reference page both print.

use std::fmt;

use serde::{Serialize, Serializer};

/// A longer signature has a line for each parameter.
const WIDTH: usize = 88;

/// What is before a function's body. A template prints it on one line.
pub struct Signature {
    pub head: String,
    pub parameters: Vec<String>,
    pub tail: String,
}

impl Signature {
    /// Wrapped to fit a page. `last` follows the last parameter when that is on its own line.
    pub fn wrapped(&self, indent: &str, last: &str) -> String {
        let line = self.to_string();
        if line.len() <= WIDTH {
            return line;
        }
        let parameters = self.parameters.join(&format!(",\n{indent}"));
        format!("{}(\n{indent}{parameters}{last}\n){}", self.head, self.tail)
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let parameters = self.parameters.join(", ");
        write!(formatter, "{}({parameters}){}", self.head, self.tail)
    }
}

impl Serialize for Signature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
