//! `pentaform state`: looking at a stack's records, and mending them.

mod list;
mod resolve;

use std::process::ExitCode;

use anyhow::{Result, bail};
use pentaform_runtime::state::{Record, RecordId, State};
use pentaform_schema::nearest;

use crate::args::Global;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the stack's resources
    List,
    /// Adopt or forget a resource whose creation was interrupted
    Resolve(resolve::Args),
}

impl Command {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        match self {
            Command::List => list::run(global),
            Command::Resolve(args) => resolve::run(args, global),
        }
    }
}

/// The one resource that a URN or a logical name stands for.
pub fn find<'a>(state: &'a State, selector: &str) -> Result<(RecordId, &'a Record)> {
    let listed = || {
        state
            .records()
            .filter(|(_, record)| !record.is_vacant() && !record.superseded)
    };
    let found: Vec<_> = listed()
        .filter(|(_, record)| record.urn.is(selector))
        .collect();
    match found.as_slice() {
        [(id, record)] => Ok((*id, record)),
        [] => match nearest(selector, listed().map(|(_, record)| record.name.as_str())) {
            Some(other) => bail!("no resource in state is `{selector}`; did you mean `{other}`?"),
            None => bail!("no resource in state is `{selector}`; see `pentaform state list`"),
        },
        several => {
            let urns: String = several
                .iter()
                .map(|(_, record)| format!("\n  {}", record.urn))
                .collect();
            bail!("`{selector}` stands for several resources; give one of their URNs:{urns}")
        }
    }
}
