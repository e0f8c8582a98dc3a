//! What every command takes. A command's own arguments are in its file under `commands/`.

use std::path::PathBuf;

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
    /// The stack to work on
    #[arg(long, global = true, value_name = "NAME", default_value = "dev")]
    pub stack: String,
    /// Print the result as JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Make changes without asking
    #[arg(long, global = true)]
    pub yes: bool,
}
