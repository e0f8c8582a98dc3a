//! `pentaform import`.

use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::Import;
use pentaform_runtime::state::Access;

use super::{Selection, Session};
use crate::args::Global;
use crate::commands::state::find;

#[derive(clap::Args)]
pub struct Args {
    /// The resource type: its token, or its name as a preview shows it
    #[arg(value_name = "TYPE")]
    kind: String,
    /// The logical name that the program will give it
    name: String,
    /// The provider's id of the object
    id: String,
    /// Its parent in state: a URN or a logical name
    #[arg(long, value_name = "RESOURCE")]
    parent: Option<String>,
    /// The explicit provider in state that reads it
    #[arg(long, value_name = "RESOURCE")]
    provider: Option<String>,
    /// Do not protect it against an `up` that does not declare it
    #[arg(long)]
    no_protect: bool,
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let mut session = Session::open(global, Access::Write)?;
    let urn =
        |selector: String| find(&session.state, &selector).map(|(_, record)| record.urn.clone());
    let import = Import {
        kind: args.kind,
        name: args.name,
        id: args.id,
        parent: args.parent.map(urn).transpose()?,
        provider: args.provider.map(urn).transpose()?,
        protect: !args.no_protect,
    };
    let result = session
        .engine(Selection::default())?
        .import(&mut session.state, import);
    Ok(session.close(result))
}
