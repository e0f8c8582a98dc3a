//! `pentaform schema`.

mod check;
mod diff;
mod import;

use std::process::ExitCode;

use crate::args::Global;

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
    pub fn run(self, global: &Global) -> anyhow::Result<ExitCode> {
        match self {
            Command::Check(args) => check::run(args, global),
            Command::Import(format) => format.run(global),
            Command::Diff(args) => diff::run(args, global),
        }
    }
}
