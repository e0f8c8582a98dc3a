//! `pentaform stack`: a project's stacks, and each one's state as a whole.

mod history;
mod remove;
mod transfer;

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use super::output;
use crate::args::Global;
use crate::report;
use crate::stack::Stack;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a stack
    #[command(alias = "init")]
    New {
        /// Letters, digits, `-` and `_`
        name: String,
    },
    /// List the project's stacks
    #[command(alias = "ls")]
    List,
    /// Choose the stack to work on when there is no --stack
    Select {
        /// One from `stack list`
        name: String,
    },
    /// Remove a stack: its state, its history and its file of settings
    #[command(alias = "remove")]
    Rm(remove::Args),
    /// List the runs that changed the stack, newest first
    History,
    /// Print the stack's state as JSON, with its secrets sealed
    Export,
    /// Replace the stack's state with an export or a recovery file
    Import(transfer::ImportArgs),
    /// The same as `pentaform output`, where users of Pulumi look for it
    #[command(hide = true)]
    Output(output::Args),
}

impl Command {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        match self {
            Command::New { name } => new(&name),
            Command::List => list(global),
            Command::Select { name } => select(&name),
            Command::Rm(args) => remove::run(args, global),
            Command::History => history::run(global),
            Command::Export => transfer::export(global),
            Command::Import(args) => transfer::import(args, global),
            Command::Output(args) => return output::run(args, global),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

fn new(name: &str) -> Result<()> {
    Stack::create(name)?;
    let text = format!(
        "Made the stack `{name}`, with its settings in pentaform.{name}.toml.\n\
         To work on it, pass `--stack {name}` or run `pentaform stack select {name}`."
    );
    Ok(report::result(&json!({"name": name}), text)?)
}

fn select(name: &str) -> Result<()> {
    Stack::here(name)?.select()?;
    let text = format!("Selected the stack `{name}`.");
    Ok(report::result(&json!({"name": name}), text)?)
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
    Ok(report::result(&rows, lines.join("\n"))?)
}
