//! `pentaform mock`: the engine's side of one unit test (`docs/protocol.md`).

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use pentaform_runtime::report::{Event, Frontend, Plan};
use pentaform_runtime::{Program, Settings, Value};

use crate::args::Global;
use crate::project::Project;
use crate::{report, stack};

#[derive(clap::Args)]
pub struct Args {
    /// A setting for the program
    #[arg(long, value_name = "KEY=VALUE", value_parser = setting)]
    config: Vec<(String, String)>,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.to_owned(), value.to_owned()))
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let project = Project::open()?;
    let settings = Settings {
        project: project.name.clone(),
        // A unit test does not depend on what happens to be selected.
        stack: (global.named_stack.as_deref().unwrap_or(stack::DEFAULT)).to_owned(),
        values: args
            .config
            .into_iter()
            .map(|(key, text)| (key, Value::String(text)))
            .collect(),
        ..Settings::default()
    };
    let announce = Box::new(|address: &str| drop(report::print(address)));
    // The test has the errors, in its report, and decides whether they are failures.
    let _ = stack::engine(&project, settings, Arc::new(Quiet)).mock(Program::Awaited(announce));
    Ok(ExitCode::SUCCESS)
}

struct Quiet;

impl Frontend for Quiet {
    fn event(&self, _event: Event) {}

    fn approve(&self, _plan: &Plan) -> bool {
        true
    }
}
