//! `pentaform output`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use pentaform_runtime::Value;
use pentaform_runtime::state::Access;
use pentaform_schema::did_you_mean;

use crate::args::Global;
use crate::display::shown;
use crate::report;
use crate::stack::Stack;

#[derive(clap::Args)]
pub struct Args {
    /// Print only this output; a string is printed as it is
    name: Option<String>,
    /// Print secrets too
    #[arg(long)]
    show_secrets: bool,
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let state = Stack::here(&global.stack)?.state(Access::Read)?;
    let outputs = state.outputs();
    let shown = |value: &Value| shown(value, args.show_secrets);
    match &args.name {
        Some(name) => {
            let value = outputs.get(name).with_context(|| {
                let names = outputs.keys().map(String::as_str);
                let hint = did_you_mean(name, names, "`pentaform output` lists them");
                format!("the stack has no output `{name}`; {hint}")
            })?;
            report::value(&shown(value))?;
        }
        None => {
            let line = |(name, value)| format!("{name}: {}\n", shown(value));
            let text = String::from_iter(outputs.iter().map(line));
            report::result(&shown(&Value::Object(outputs.clone())), text)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}
