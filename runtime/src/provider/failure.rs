//! A call that failed.

use super::Object;
use crate::Path;

/// Why a call failed, and what it left behind.
#[derive(Debug, Default)]
pub struct Failure {
    pub problems: Vec<Problem>,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    /// The input at fault, by schema names; empty for none. The engine spells it for the user.
    pub path: Path,
    pub message: String,
}

#[derive(Debug, Default)]
pub enum Outcome {
    /// The object is as it was before the call.
    #[default]
    Unchanged,
    /// The call got part of the way, and left this.
    Partial(Box<Object>),
    /// The object was given its inputs, and was not seen to become ready with them. It is not
    /// tainted: the next run reads it and plans it again.
    Unready(Box<Object>),
    /// Nobody knows, as when a plugin dies during the call.
    Unknown,
}

impl Failure {
    pub fn new(message: impl ToString) -> Failure {
        Failure::at(Path::default(), message)
    }

    pub fn at(path: Path, message: impl ToString) -> Failure {
        let message = message.to_string();
        Failure {
            problems: vec![Problem { path, message }],
            outcome: Outcome::Unchanged,
        }
    }

    pub fn with_outcome(self, outcome: Outcome) -> Failure {
        Failure { outcome, ..self }
    }
}
