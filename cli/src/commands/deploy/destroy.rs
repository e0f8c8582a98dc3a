//! `pentaform destroy`.

use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::state::Access;

use super::{Selection, Session};
use crate::args::Global;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Read every object first, and plan from what is there
    #[arg(long)]
    refresh: bool,
    /// After a failed deletion, go on with all that does not depend on it
    #[arg(long)]
    continue_on_error: bool,
    /// Run the program first, to configure its explicit providers again
    #[arg(long)]
    run_program: bool,
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let mut session = Session::open(global, Access::Write)?;
    let program = args.run_program.then(|| session.program()).transpose()?;
    let mut engine = session.engine(args.selection)?;
    engine.scope.refresh = args.refresh;
    engine.continue_on_error = args.continue_on_error;
    let result = engine.destroy(&mut session.state, program);
    Ok(session.close(result))
}
