//! The pentaform command.

mod args;
mod commands;
mod declarative;
mod display;
mod project;
mod report;
mod stack;
mod toolchain;

use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;

use args::Cli;

/// Generation makes millions of small strings on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // Wrong usage ends here, with status 2.
    let cli = Cli::parse();
    run(cli).unwrap_or_else(|error| {
        report::error(&error);
        ExitCode::FAILURE
    })
}

fn run(mut cli: Cli) -> anyhow::Result<ExitCode> {
    if let Some(directory) = &cli.global.directory {
        std::env::set_current_dir(directory)
            .with_context(|| format!("cannot enter the folder {}", directory.display()))?;
    }
    cli.global.stack = match &cli.global.named_stack {
        Some(name) => name.clone(),
        None => stack::selected()?,
    };
    cli.command.run(&cli.global)
}
