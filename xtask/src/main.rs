//! Project chores: tools, tests and the schema corpus.

mod shell;
mod test;
mod tools;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Install the pinned toolchains, providers and servers into .tools, and write .tools/env.sh
    Tools,
    /// Install what is missing, then run the linters, the type checkers and every test
    Test,
}

fn main() -> ExitCode {
    let done = match Chore::parse() {
        Chore::Tools => tools::install().map(|_| println!("To use them: . .tools/env.sh")),
        Chore::Test => test::run(),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// The repository's folder.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
