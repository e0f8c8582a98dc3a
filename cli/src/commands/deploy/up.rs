//! `pentaform up`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use pentaform_runtime::SavedPlan;
use pentaform_runtime::state::Access;

use super::{Look, Planning, Session};
use crate::args::Global;
use crate::project::files;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    planning: Planning,
    /// After a failed step, go on with all that does not depend on it
    #[arg(long)]
    continue_on_error: bool,
    /// Do what a plan from `preview --save-plan` says, without asking, and refuse anything else
    #[arg(long, value_name = "FILE", conflicts_with_all = ["targets", "excludes", "replace", "refresh"])]
    plan: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let mut session = Session::open_with(global, Access::Write, args.look.terminal(global))?;
    let read = |path: PathBuf| {
        let text = files::read_existing(&path)?;
        read_plan(&text, &session).with_context(|| format!("cannot use {}", path.display()))
    };
    let saved = args.plan.map(read).transpose()?;
    let program = session.program()?;
    let mut engine = args.planning.engine(&session)?;
    engine.continue_on_error = args.continue_on_error;
    if let Some(saved) = &saved {
        engine.scope = saved.scope.clone();
    }
    let result = engine.up(&mut session.state, program, saved);
    Ok(session.close(result))
}

fn read_plan(text: &str, session: &Session) -> Result<SavedPlan> {
    let saved = SavedPlan::parse(text).map_err(anyhow::Error::msg)?;
    let current = saved.check_current(
        &session.state.version(),
        &session.project.fingerprints(&session.settings),
    );
    current.map_err(anyhow::Error::msg)?;
    Ok(saved)
}
