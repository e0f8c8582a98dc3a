//! `pentaform completions`.

use std::process::ExitCode;

use anyhow::Result;
use clap_complete::Shell;

use crate::{args, report};

#[derive(clap::Args)]
pub struct Args {
    /// The shell that is to load the script
    shell: Shell,
}

pub fn run(args: Args) -> Result<ExitCode> {
    // The generator would offer hidden commands too.
    let all = args::command();
    let mut offered = clap::Command::new("pentaform")
        .version(env!("CARGO_PKG_VERSION"))
        .args(all.get_arguments())
        .subcommands(all.get_subcommands().filter(|it| !it.is_hide_set()));
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut offered, "pentaform", &mut script);
    report::document(&String::from_utf8(script)?)?;
    Ok(ExitCode::SUCCESS)
}
