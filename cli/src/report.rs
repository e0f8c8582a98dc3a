//! Messages for the user, on standard error.

use std::fmt::Display;

use anstream::eprintln;
use anstyle::{AnsiColor, Style};

const ERROR: Style = AnsiColor::Red.on_default().bold();

/// Prints `error` and then each of its causes.
pub fn error(error: &anyhow::Error) {
    eprintln!("{ERROR}error:{ERROR:#} {error}");
    for cause in error.chain().skip(1) {
        eprintln!("  caused by: {cause}");
    }
}

/// An amount with its regular noun: `1 error`, `2 errors`.
pub fn count(amount: usize, noun: impl Display) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}
