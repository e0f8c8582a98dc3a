//! A file per command, each with its `Args` and its `run`.

mod add;
mod generate;
mod install;
mod new;
mod schema;

use std::process::ExitCode;

use crate::args::Global;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Generate SDKs from a schema
    Generate(generate::Args),
    /// Make a project with a working program
    New(new::Args),
    /// Add a package to the project, or change one
    Add(add::Args),
    /// Generate the project's SDKs, and make its own tools see them
    Install,
    /// Check, compare or import schemas
    #[command(subcommand)]
    Schema(schema::Command),
}

impl Command {
    pub fn run(self, global: &Global) -> anyhow::Result<ExitCode> {
        match self {
            Command::Generate(args) => generate::run(args, global),
            Command::New(args) => new::run(args, global),
            Command::Add(args) => add::run(args, global),
            Command::Install => install::run(global),
            Command::Schema(command) => command.run(global),
        }
    }
}
