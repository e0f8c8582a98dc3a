//! What every command takes. A command's own arguments are in its file under `commands/`.

use std::path::PathBuf;

use clap::CommandFactory;

use crate::commands::Command;

/// Generates SDKs in five languages from one schema, and provisions what their programs declare.
#[derive(clap::Parser)]
#[command(name = "pentaform", version, after_help = EXIT_STATUS)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: Global,
}

const EXIT_STATUS: &str = "Exit status: 0 success, 1 failure, 2 wrong usage, \
    3 changes under `preview --expect-no-changes`.";

#[derive(clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// Run as if started in this folder
    #[arg(short = 'C', global = true, value_name = "DIR")]
    pub directory: Option<PathBuf>,
    /// The stack to work on [default: the one from `stack select`, or dev]
    #[arg(long = "stack", global = true, value_name = "NAME")]
    pub named_stack: Option<String>,
    /// The named stack, or else the selected one.
    #[arg(skip)]
    pub stack: String,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Make changes without asking
    #[arg(long, global = true)]
    pub yes: bool,
}

/// The running command, such as `state rm`, without its arguments, which may be secret.
pub fn command_name() -> String {
    let matches = Cli::command().get_matches();
    let levels = std::iter::successors(matches.subcommand(), |(_, inner)| inner.subcommand());
    levels.map(|(name, _)| name).collect::<Vec<_>>().join(" ")
}
