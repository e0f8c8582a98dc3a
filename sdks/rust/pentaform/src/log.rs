//! Messages that the engine shows once a run, when their text is known. Secrets in them are masked.

use crate::Input;
use crate::message::Message;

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
    let log = Message::new("log").text("level", level);
    log.expr("message", message.into_expr()).send();
}
