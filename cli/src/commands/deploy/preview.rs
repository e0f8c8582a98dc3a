//! `pentaform preview`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::SavedPlan;
use pentaform_runtime::state::Access;

use super::{Planning, Session};
use crate::args::Global;
use crate::display::Look;
use crate::project::files;

const HAS_CHANGES: u8 = 3;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    planning: Planning,
    /// Exit with status 3 if anything would change
    #[arg(long)]
    expect_no_changes: bool,
    /// Write the plan to a file, for `up --plan`
    #[arg(long, value_name = "FILE")]
    save_plan: Option<PathBuf>,
    #[command(flatten)]
    look: Look,
    /// How to print the plan
    #[arg(long, value_enum, default_value = "text", conflicts_with = "json")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    /// A comment for a pull request
    Markdown,
}

pub fn run(mut args: Args, global: &Global) -> Result<ExitCode> {
    args.look.markdown = (args.format == Format::Markdown).then(|| global.stack.clone());
    let mut session = Session::open_with(global, Access::Read, args.look)?;
    let program = session.program()?;
    let engine = args.planning.engine(&session)?;
    let scope = engine.scope.clone();
    let plan = match engine.preview(&mut session.state, program) {
        Ok(plan) => plan,
        Err(error) => return Ok(session.fail(error)),
    };
    if let Some(path) = args.save_plan {
        let saved = SavedPlan::new(
            &plan,
            session.state.version(),
            session.stack.fingerprints(&session.project)?,
            scope,
        );
        files::replace(
            &std::path::absolute(path)?,
            &serde_json::to_string_pretty(&saved)?,
        )?;
    }
    Ok(if args.expect_no_changes && plan.has_changes() {
        ExitCode::from(HAS_CHANGES)
    } else {
        ExitCode::SUCCESS
    })
}
