//! `pentaform preview`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::SavedPlan;
use pentaform_runtime::state::Access;

use super::{Look, Planning, Session};
use crate::args::Global;
use crate::display::{Form, live, markdown};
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

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let is_page = args.format == Format::Markdown;
    // A pull request is told of a program that does not build, too.
    preview(args, global).inspect_err(|error| {
        if is_page {
            let page = markdown::failure(&global.stack, &format!("{error:#}"), &[]);
            live::scroll(&page);
        }
    })
}

fn preview(args: Args, global: &Global) -> Result<ExitCode> {
    let mut terminal = args.look.terminal(global);
    terminal.is_preview = true;
    if args.format == Format::Markdown {
        terminal.form = Form::Markdown(global.stack.clone());
    }
    let mut session = Session::open_with(global, Access::Read, terminal)?;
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
            session.project.fingerprints(&session.settings),
            scope,
        );
        files::replace(&path, &serde_json::to_string_pretty(&saved)?)?;
    }
    session.terminal.done(&plan);
    Ok(if args.expect_no_changes && plan.has_changes() {
        ExitCode::from(HAS_CHANGES)
    } else {
        ExitCode::SUCCESS
    })
}
