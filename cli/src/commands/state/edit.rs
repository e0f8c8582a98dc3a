//! `pentaform state move`, `rm`, `protect` and `taint`, and their opposites.

use std::collections::BTreeSet;
use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::Urn;
use pentaform_runtime::state::{Access, EditError, RecordId, State};
use serde_json::json;

use super::{find, find_all};
use crate::args::Global;
use crate::display::require_approval;
use crate::report;
use crate::stack::Stack;

#[derive(clap::Args)]
// The generated usage would put the group before the resource.
#[command(override_usage = "pentaform state move [OPTIONS] <RESOURCE> [NAME]")]
#[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
pub struct Move {
    /// A URN or a logical name
    resource: String,
    /// Its new logical name
    #[arg(group = "change")]
    name: Option<String>,
    /// Its new parent: a URN or a logical name
    #[arg(long, group = "change", value_name = "RESOURCE")]
    parent: Option<String>,
    /// Put it at the top of the stack
    #[arg(long, group = "change", conflicts_with = "parent")]
    no_parent: bool,
}

#[derive(clap::Args)]
pub struct Resources {
    /// URNs or logical names, with `*` for any text
    #[arg(required = true, value_name = "RESOURCE")]
    selectors: Vec<String>,
}

#[derive(clap::Args)]
pub struct Rm {
    #[command(flatten)]
    resources: Resources,
    /// Even if it is protected, or others depend on it
    #[arg(long)]
    force: bool,
}

pub fn relocate(args: Move, global: &Global) -> Result<ExitCode> {
    let mut state = Stack::here(&global.stack)?.state(Access::Write)?;
    let record = find(&state, &args.resource)?.1.clone();
    let parent = match &args.parent {
        Some(selector) => Some(find(&state, selector)?.1.urn.clone()),
        None => record.parent.clone().filter(|_| !args.no_parent),
    };
    let name = args.name.as_ref().unwrap_or(&record.name);
    let moves = state.move_resource(&record, parent.as_ref(), name)?;
    let rows = (moves.iter()).map(|(from, to)| json!({"from": from, "to": to}));
    let lines = (moves.iter()).map(|(from, to)| format!("Moved {from} to {to}.\n"));
    report::result(&Vec::from_iter(rows), String::from_iter(lines))?;
    Ok(ExitCode::SUCCESS)
}

pub fn remove(args: Rm, global: &Global) -> Result<ExitCode> {
    let (mut state, ids, urns) = args.resources.open(global)?;
    state.check_forgetting(&ids, args.force)?;
    if !global.yes {
        report::tell("These leave state, and their objects stay as they are:");
        for urn in &urns {
            report::tell(format_args!("  {urn}"));
        }
    }
    require_approval(global.yes)?;
    state.forget(&ids, args.force)?;
    changed("Forgot", &urns)
}

type Mark = fn(&mut State, &BTreeSet<RecordId>, bool) -> Result<(), EditError>;

impl Resources {
    pub fn mark(self, global: &Global, mark: Mark, on: bool, verb: &str) -> Result<ExitCode> {
        let (mut state, ids, urns) = self.open(global)?;
        mark(&mut state, &ids, on)?;
        changed(verb, &urns)
    }

    fn open(&self, global: &Global) -> Result<(State, BTreeSet<RecordId>, BTreeSet<Urn>)> {
        let state = Stack::here(&global.stack)?.state(Access::Write)?;
        let (mut ids, mut urns) = (BTreeSet::new(), BTreeSet::new());
        for selector in &self.selectors {
            // Without a `*`, a name that several have is a mistake.
            let found = match selector.contains('*') {
                true => find_all(&state, selector)?,
                false => vec![find(&state, selector)?],
            };
            ids.extend(found.iter().map(|(id, _)| *id));
            urns.extend(found.iter().map(|(_, record)| record.urn.clone()));
        }
        Ok((state, ids, urns))
    }
}

pub fn changed(verb: &str, urns: &BTreeSet<Urn>) -> Result<ExitCode> {
    let lines = urns.iter().map(|urn| format!("{verb} {urn}.\n"));
    report::result(urns, String::from_iter(lines))?;
    Ok(ExitCode::SUCCESS)
}
