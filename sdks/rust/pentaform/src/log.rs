//! Messages that the engine shows once a run, when their text is known. Secrets in them are masked.

use serde_json::json;

use crate::Input;
use crate::session::{self, checked};

/// Shows a note.
pub fn info(message: impl Input<String>) {
    log("info", message);
}

/// Shows a warning.
pub fn warning(message: impl Input<String>) {
    log("warning", message);
}

/// Shows an error, and fails the run.
pub fn error(message: impl Input<String>) {
    log("error", message);
}

fn log(level: &str, message: impl Input<String>) {
    let message = checked(message.into_expr());
    session::send(&json!({ "type": "log", "level": level, "message": message }));
}
