//! `pentaform state`: looking at a stack's records, and mending them.

mod edit;
mod list;
mod resolve;
mod show;

use std::process::ExitCode;

use anyhow::{Result, bail};
use pentaform_runtime::state::{Record, RecordId, State};
use pentaform_schema::did_you_mean;

use crate::args::Global;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the stack's resources
    #[command(alias = "ls")]
    List,
    /// Print what state holds about a resource
    Show(show::Args),
    /// Give a resource another name or parent, and take its children along
    #[command(aliases = ["mv", "rename"])]
    Move(edit::Move),
    /// Take resources out of state, and leave their objects as they are
    #[command(aliases = ["remove", "delete"])]
    Rm(edit::Rm),
    /// Refuse to delete or replace these resources
    Protect(edit::Resources),
    /// Allow these resources to be deleted or replaced
    Unprotect(edit::Resources),
    /// Have the next `up` replace these resources
    Taint(edit::Resources),
    /// Take back `taint`
    Untaint(edit::Resources),
    /// Adopt or forget a resource whose creation was interrupted
    Resolve(resolve::Args),
}

impl Command {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        match self {
            Command::List => list::run(global),
            Command::Show(args) => show::run(args, global),
            Command::Move(args) => edit::relocate(args, global),
            Command::Rm(args) => edit::remove(args, global),
            Command::Protect(all) => all.mark(global, State::set_protected, true, "Protected"),
            Command::Unprotect(all) => all.mark(global, State::set_protected, false, "Unprotected"),
            Command::Taint(all) => all.mark(global, State::set_tainted, true, "Tainted"),
            Command::Untaint(all) => all.mark(global, State::set_tainted, false, "Untainted"),
            Command::Resolve(args) => resolve::run(args, global),
        }
    }
}

/// The one resource that a URN or a logical name stands for.
pub fn find<'a>(state: &'a State, selector: &str) -> Result<(RecordId, &'a Record)> {
    match find_all(state, selector)?.as_slice() {
        [one] => Ok(*one),
        several => {
            let urns: String = several
                .iter()
                .map(|(_, record)| format!("\n  {}", record.urn))
                .collect();
            bail!("`{selector}` stands for several resources; give one of their URNs:{urns}")
        }
    }
}

/// At least one.
fn find_all<'a>(state: &'a State, selector: &str) -> Result<Vec<(RecordId, &'a Record)>> {
    let listed = || {
        let all = state.records().map(|(id, record)| (id, &**record));
        all.filter(|(_, record)| !record.is_vacant() && !record.superseded)
    };
    let found: Vec<_> = listed().filter(|(_, it)| it.urn.is(selector)).collect();
    if !found.is_empty() {
        return Ok(found);
    }
    let names = listed().map(|(_, record)| record.name.as_str());
    let hint = did_you_mean(selector, names, "see `pentaform state list`");
    bail!("no resource in state is `{selector}`; {hint}")
}
