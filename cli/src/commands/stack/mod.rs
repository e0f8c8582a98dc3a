//! `pentaform stack`: a project's stacks, and each one's state as a whole.

mod history;
mod remove;
mod transfer;

use std::process::ExitCode;

use anyhow::Result;
use serde_json::{Value, json};

use crate::args::Global;
use crate::display::printable;
use crate::report::print;
use crate::stack::Stack;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a stack
    New { name: String },
    /// List the project's stacks
    List,
    /// Choose the stack to work on when there is no --stack
    Select { name: String },
    /// Remove a stack: its state, its history and its file of settings
    Rm(remove::Args),
    /// List the runs that changed the stack, newest first
    History,
    /// Print the stack's state as JSON, with its secrets sealed
    Export,
    /// Replace the stack's state with an export or a recovery file
    Import(transfer::ImportArgs),
}

impl Command {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        match self {
            Command::New { name } => new(&name, global),
            Command::List => list(global),
            Command::Select { name } => select(&name, global),
            Command::Rm(args) => remove::run(args, global),
            Command::History => history::run(global),
            Command::Export => transfer::export(global),
            Command::Import(args) => transfer::import(args, global),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn say(global: &Global, json: Value, text: &str) -> Result<()> {
    if global.json {
        Ok(print(format_args!("{json:#}"))?)
    } else {
        Ok(print(printable(text))?)
    }
}

fn new(name: &str, global: &Global) -> Result<()> {
    Stack::create(name)?;
    let text = format!(
        "Made the stack `{name}`, with its settings in pentaform.{name}.toml.\n\
         To work on it, pass `--stack {name}` or run `pentaform stack select {name}`."
    );
    say(global, json!({"name": name}), &text)
}

fn select(name: &str, global: &Global) -> Result<()> {
    Stack::here(name)?.select()?;
    let text = format!("Selected the stack `{name}`.");
    say(global, json!({"name": name}), &text)
}

fn list(global: &Global) -> Result<()> {
    let stacks = Stack::all()?;
    let width = stacks.iter().map(|stack| stack.name.len()).max();
    let width = width.unwrap_or_default();
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    for stack in &stacks {
        let (name, store) = (&stack.name, stack.options()?.store);
        let selected = *name == global.stack;
        let mark = if selected { '*' } else { ' ' };
        let place = store.as_deref().unwrap_or("local");
        lines.push(format!("{mark} {name:width$}  {place}"));
        rows.push(json!({"name": name, "selected": selected, "store": store}));
    }
    say(global, rows.into(), &lines.join("\n"))
}
