//! Runs a declarative program. It speaks the wire protocol as a core does, from a thread.

mod lowering;
mod parameters;

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, BufWriter, Write};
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
    thread::spawn(move || script.play(&ours));
    Ok(Program::Connected(engines))
}

/// All that the program has to say.
#[derive(Default)]
struct Script {
    messages: Vec<Value>,
    /// The separator of each `apply` node, all of which join a list.
    joins: HashMap<u64, String>,
}

impl Script {
    fn play(self, socket: &UnixStream) -> io::Result<()> {
        let mut out = BufWriter::new(socket);
        let hello = json!({"type": "hello", "protocol": 1});
        for message in [&hello].into_iter().chain(&self.messages) {
            writeln!(out, "{message}")?;
        }
        writeln!(out, "{}", json!({"type": "done"}))?;
        out.flush()?;
        for line in BufReader::new(socket).lines() {
            let message: Value = serde_json::from_str(&line?)?;
            let Some(separator) = message["node"].as_u64().and_then(|it| self.joins.get(&it))
            else {
                continue;
            };
            writeln!(out, "{}", joined(&message, separator))?;
            out.flush()?;
        }
        Ok(())
    }
}

/// The answer to a `call`. The engine makes the text, so that it follows the one rule for that.
fn joined(call: &Value, separator: &str) -> String {
    let node = call["node"].as_u64().unwrap_or_default();
    let Some(items) = call["value"].as_array() else {
        return json!({"type": "fail", "message": "only a list can be joined"}).to_string();
    };
    let separator = Value::from(separator);
    let parts = Vec::from_iter(items.iter().flat_map(|item| [&separator, item]).skip(1));
    // The lowering leaves the id after each `apply` free for this.
    let text = json!({"type": "node", "id": node + 1, "op": "concat", "of": parts});
    let answer = json!({"type": "return", "node": node, "value": {"node": node + 1}});
    format!("{text}\n{answer}")
}
