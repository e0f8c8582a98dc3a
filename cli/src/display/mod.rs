//! What a run looks like: text for people, a page of Markdown, or one JSON event a line.

mod differences;
pub mod download;
pub mod live;
pub mod markdown;
mod operations;
mod plan;
mod terminal;
mod value;

use std::borrow::Cow;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstyle::{AnsiColor, Style};
use pentaform_runtime::Value;

pub use plan::{Tense, totals};
pub use terminal::{Form, Terminal};

use crate::report;

const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
const DIM: Style = Style::new().dimmed();
const BOLD: Style = Style::new().bold();

/// For a command that changes nothing before it asks.
pub fn require_approval(yes: bool) -> anyhow::Result<()> {
    anyhow::ensure!(confirm(yes), "not approved; nothing was changed");
    Ok(())
}

/// Asks about the changes that have just been shown, unless `yes` has answered.
fn confirm(yes: bool) -> bool {
    if yes {
        return true;
    }
    if !io::stdin().is_terminal() {
        report::tell("There is no terminal to ask on: pass --yes to make these changes.");
        return false;
    }
    let mut answer = String::new();
    live::aside(|| {
        anstream::eprint!("{BOLD}Make these changes?{BOLD:#} [y/N] ");
        _ = io::stdin().read_line(&mut answer);
    });
    matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

pub fn shown(value: &Value, show_secrets: bool) -> serde_json::Value {
    match show_secrets {
        true => value.revealed().to_json(),
        false => value.to_json(),
    }
}

/// Names and messages come from programs and providers, and must not steer the terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_plain = |c: char| !c.is_control() || c == '\n' || c == '\t';
    if text.chars().all(is_plain) {
        return text.into();
    }
    let escaped = text.chars().map(|c| match is_plain(c) {
        true => c.to_string(),
        false => c.escape_default().to_string(),
    });
    escaped.collect()
}

/// A panic elsewhere is no reason to stop showing things.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
