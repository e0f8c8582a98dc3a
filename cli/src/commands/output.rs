//! `pentaform output`.

use std::process::ExitCode;

use anyhow::{Context, Result};
use pentaform_runtime::Value;
use pentaform_runtime::state::Access;
use pentaform_schema::did_you_mean;

use crate::args::Global;
use crate::display::{printable, shown};
use crate::report::print;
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
            match shown(value) {
                serde_json::Value::String(text) if !global.json => print(text)?,
                json => print(format_args!("{json:#}"))?,
            }
        }
        None if global.json => print(format_args!("{:#}", shown(&Value::Object(outputs.clone()))))?,
        None => {
            for (name, value) in outputs {
                print(format_args!("{}: {}", printable(name), shown(value)))?;
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}
