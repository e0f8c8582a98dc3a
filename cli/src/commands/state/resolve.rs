//! `pentaform state resolve`.

use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::Resolution;
use pentaform_runtime::state::{Access, RunResult};

use crate::args::Global;
use crate::commands::deploy::{Selection, Session};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("outcome").required(true))]
pub struct Args {
    /// A URN or a logical name
    resource: String,
    /// The object exists, with this id
    #[arg(long, group = "outcome")]
    id: Option<String>,
    /// The object does not exist
    #[arg(long, group = "outcome")]
    forget: bool,
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let mut session = Session::open(global, Access::Write)?;
    let urn = super::find(&session.state, &args.resource)?.1.urn.clone();
    let done = if args.forget { "Forgot" } else { "Adopted" };
    let resolution = args.id.map_or(Resolution::Forget, Resolution::Adopt);
    let engine = session.engine(Selection::default())?;
    if let Err(error) = engine.resolve(&mut session.state, &urn, resolution) {
        return Ok(session.fail(error));
    }
    session.end_run(RunResult::Succeeded, Default::default());
    super::edit::changed(done, &[urn].into())
}
