//! `pentaform refresh`.

use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::state::Access;

use super::{Look, Selection, Session};
use crate::args::Global;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Run the program first, to configure its explicit providers again
    #[arg(long)]
    run_program: bool,
    #[command(flatten)]
    look: Look,
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let mut session = Session::open_with(global, Access::Write, args.look.terminal(global))?;
    let program = args.run_program.then(|| session.program()).transpose()?;
    let result = session
        .engine(args.selection)?
        .refresh(&mut session.state, program);
    Ok(session.close(result))
}
