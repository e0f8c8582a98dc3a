//! Runs a declarative program. It speaks the wire protocol as a core does, from a thread.

mod lowering;
mod parameters;

use std::io::{self, BufWriter, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::thread;

use anyhow::{Context, Result};
use pentaform_codegen::declarative::{Parameter, Template};
use pentaform_runtime::{Program, Settings};
use pentaform_schema::{Model, STACK_SETTING, Source};
use serde_json::{Value, json};

/// The file at `path` in `dir`, named as the user knows it.
pub fn source(dir: &Path, path: &Path) -> Result<Source> {
    let read = Source::read(&dir.join(path)).map_err(|unreadable| unreadable.cause);
    let read = read.with_context(|| format!("cannot read the program {}", path.display()))?;
    Ok(Source::new(path.display().to_string(), read.bytes))
}

/// `file` is where `template` was read from, for messages.
pub fn program(
    model: &Model,
    mut template: Template,
    file: &str,
    settings: &Settings,
) -> Result<Program> {
    template
        .parameters
        .push(Parameter::text(STACK_SETTING.to_owned()));
    let given = parameters::given(&template.parameters, settings)?;
    let script = lowering::script(model, &template, file, settings, &given)?;
    let (ours, engines) = UnixStream::pair().context("cannot open a socket for the program")?;
    // The engine reports a program that goes quiet, so a failed write needs no report here.
    thread::spawn(move || play(&script, &ours));
    Ok(Program::Connected(engines))
}

/// Says all that the program has to say, and waits for the engine to end the run.
fn play(script: &[Value], mut socket: &UnixStream) -> io::Result<u64> {
    let mut out = BufWriter::new(socket);
    let hello = json!({"type": "hello", "protocol": 1});
    for message in [&hello].into_iter().chain(script) {
        writeln!(out, "{message}")?;
    }
    writeln!(out, "{}", json!({"type": "done"}))?;
    out.flush()?;
    io::copy(&mut socket, &mut io::sink())
}
