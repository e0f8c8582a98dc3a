//! A file per command, each with its `Args` and its `run`.

mod generate;
mod schema;

use std::process::ExitCode;

use crate::args::Global;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Generate SDKs from a schema
    Generate(generate::Args),
    /// Check, compare or import schemas
    #[command(subcommand)]
    Schema(schema::Command),
}

impl Command {
    pub fn run(self, global: &Global) -> anyhow::Result<ExitCode> {
        match self {
            Command::Generate(args) => generate::run(args, global),
            Command::Schema(command) => command.run(global),
        }
    }
}
