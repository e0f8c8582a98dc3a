//! The pentaform command.

mod args;
mod commands;
mod declarative;
mod display;
mod help;
mod project;
mod report;
mod stack;
mod toolchain;

use std::process::ExitCode;

use anyhow::Context;
use pentaform_runtime::Diagnostic;

use args::Cli;
use report::Output;

/// Generation makes millions of small strings on several threads.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = args::parse().unwrap_or_else(|error| refuse(&error));
    report::choose(match cli.global.json {
        false => Output::Text,
        true if cli.command.is_run() => Output::Events,
        true => Output::Json,
    });
    run(cli).unwrap_or_else(|error| {
        report::error(&error);
        ExitCode::FAILURE
    })
}

/// Ends with help, the version, or wrong usage and status 2.
fn refuse(error: &clap::Error) -> ! {
    let mut flags = std::env::args_os().take_while(|word| word != "--");
    if error.use_stderr() && flags.any(|word| word == "--json") {
        report::choose(Output::Json);
        let message = error.to_string();
        let message = message.trim_start_matches("error: ").trim_end();
        report::error_event(&Diagnostic::new(message));
    }
    error.exit()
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
