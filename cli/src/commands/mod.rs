//! A file per command, each with its `Args` and its `run`.

mod schema;

use std::process::ExitCode;

use crate::args::Global;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check, compare or import schemas
    #[command(subcommand)]
    Schema(schema::Command),
}

impl Command {
    pub fn run(self, global: &Global) -> anyhow::Result<ExitCode> {
        match self {
            Command::Schema(command) => command.run(global),
        }
    }
}
