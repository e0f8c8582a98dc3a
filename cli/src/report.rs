//! What a command tells the user: its result on standard output, and all else on standard error.
//! With `--json` standard output is JSON, one value a line.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;

use pentaform_codegen::declarative::Invalid;
use pentaform_runtime::Location;
use pentaform_runtime::report::Event;
use pentaform_schema::{Diagnostic, Printable, Rejected};
use serde::Serialize;

use crate::display::{RED, YELLOW, live, printable};

/// What standard output holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Text,
    /// The result, or else `error` events.
    Json,
    /// A run's events, warnings among them.
    Events,
}

static OUTPUT: OnceLock<Output> = OnceLock::new();

pub fn choose(output: Output) {
    if *OUTPUT.get_or_init(|| output) == Output::Text {
        live::turn_on();
    }
}

fn output() -> Output {
    OUTPUT.get().copied().unwrap_or(Output::Text)
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "error")]
struct ErrorEvent<'a> {
    #[serde(flatten)]
    diagnostic: &'a pentaform_runtime::Diagnostic,
}

/// Prints `error` and then each of its causes.
pub fn error(error: &anyhow::Error) {
    let of_schema = error.downcast_ref::<Rejected>().map(|it| &it.0);
    match of_schema.or(error.downcast_ref::<Invalid>().map(|it| &it.0)) {
        Some(faults) => faults.iter().for_each(|it| error_event(&located(it))),
        None => error_event(&pentaform_runtime::Diagnostic::new(format!("{error:#}"))),
    }
    let causes = Vec::from_iter(error.chain().map(|it| it.to_string().trim_end().to_owned()));
    error_text(&causes.join("\n  caused by: "));
}

/// Prints one of a run's errors.
pub fn diagnostic(diagnostic: &pentaform_runtime::Diagnostic) {
    error_event(diagnostic);
    error_text(&diagnostic.to_string().replace('\n', "\n  "));
}

/// Does nothing without `--json`.
pub fn error_event(diagnostic: &pentaform_runtime::Diagnostic) {
    if output() != Output::Text {
        event(&ErrorEvent { diagnostic });
    }
}

pub fn error_text(text: &str) {
    let (style, text) = (RED.bold(), text.replace("\r\n", "\n"));
    write_err(format_args!("{style}error:{style:#} {}", printable(&text)));
}

fn located(fault: &Diagnostic) -> pentaform_runtime::Diagnostic {
    pentaform_runtime::Diagnostic {
        at: Some(Location {
            file: fault.file.clone(),
            line: fault.line as u32,
        }),
        urn: None,
        message: format!("{}; {}", fault.message, fault.suggestion),
    }
}

pub fn warn(message: impl Display) {
    let message = message.to_string();
    match output() {
        Output::Events => event(&Event::Warning { message }),
        _ => write_err(format_args!(
            "{YELLOW}warning:{YELLOW:#} {}",
            printable(&message)
        )),
    }
}

/// Says, in a line each, what an importer passed over.
pub fn notes(notes: &[Diagnostic]) {
    for note in notes {
        let (file, line, message) = (&note.file, note.line, Printable(&note.message));
        tell(format_args!("note: {file}:{line}: {message}"));
    }
}

/// Prints a line that is no part of the command's result.
pub fn tell(line: impl Display) {
    write_err(printable(&line.to_string()));
}

fn write_err(line: impl Display) {
    _ = live::aside(|| writeln!(anstream::stderr().lock(), "{line}"));
}

/// Prints a line of a command's result. Unlike `println!` it does not panic on a closed pipe.
pub fn print(line: impl Display) -> io::Result<()> {
    let line = format!("{line}\n");
    match live::aside(|| io::stdout().write_all(line.as_bytes())) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

pub fn json(value: &impl Serialize) -> io::Result<()> {
    print(serde_json::to_string(value)?)
}

/// Prints a command's result in the form that was asked for. An empty text prints nothing.
pub fn result(value: &impl Serialize, text: impl Display) -> io::Result<()> {
    if output() != Output::Text {
        return json(value);
    }
    match text.to_string().trim_end() {
        "" => Ok(()),
        text => print(printable(text)),
    }
}

/// Prints one value for a script to take: without `--json`, a string is printed as it is.
pub fn value(value: &serde_json::Value) -> io::Result<()> {
    match (output(), value.as_str()) {
        (Output::Text, Some(text)) => print(text),
        (Output::Text, None) => print(format_args!("{value:#}")),
        _ => json(value),
    }
}

/// Prints a result that is a text in some format, such as a script. As JSON it is a string.
pub fn document(text: &str) -> io::Result<()> {
    match output() {
        Output::Text => print(text.trim_end()),
        _ => json(&text),
    }
}

/// A run goes on whether or not anyone is reading.
pub fn event(event: &impl Serialize) {
    _ = json(event);
}

/// An amount with its regular noun: `1 error`, `2 errors`.
pub fn count(amount: usize, noun: impl Display) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}
