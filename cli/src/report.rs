//! Messages for the user.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::eprintln;
use anstyle::{AnsiColor, Style};
use pentaform_schema::{Diagnostic, Printable};

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default();

/// Prints `error` and then each of its causes.
pub fn error(error: &anyhow::Error) {
    eprintln!("{ERROR}error:{ERROR:#} {error}");
    for cause in error.chain().skip(1) {
        eprintln!("  caused by: {}", cause.to_string().trim_end());
    }
}

pub fn warn(message: impl Display) {
    eprintln!("{WARNING}warning:{WARNING:#} {message}");
}

/// Says, in a line each, what an importer passed over.
pub fn notes(notes: &[Diagnostic]) {
    for note in notes {
        let (file, line) = (&note.file, note.line);
        eprintln!("note: {file}:{line}: {}", Printable(&note.message));
    }
}

/// Prints a line of a command's result. Unlike `println!` it does not panic on a closed pipe.
pub fn print(line: impl Display) -> io::Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// An amount with its regular noun: `1 error`, `2 errors`.
pub fn count(amount: usize, noun: impl Display) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}
