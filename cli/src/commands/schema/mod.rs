//! `pentaform schema`.

mod check;

use std::process::ExitCode;

use crate::args::Global;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Report every problem in a schema
    Check(check::Args),
}

impl Command {
    pub fn run(self, global: &Global) -> anyhow::Result<ExitCode> {
        match self {
            Command::Check(args) => check::run(args, global),
        }
    }
}
