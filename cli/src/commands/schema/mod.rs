//! `pentaform schema`.

mod check;
mod diff;
mod import;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Report every problem in a schema
    Check(check::Args),
    /// Make a schema from another format
    #[command(subcommand)]
    Import(import::Format),
    /// List what a new version of a schema would break in programs, per language
    Diff(diff::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Check(args) => check::run(args),
            Command::Import(format) => format.run(),
            Command::Diff(args) => diff::run(args),
        }
    }
}
