//! Project chores: tools, tests and the schema corpus.

mod corpus_launch;
mod lint;
mod sdks;
mod shell;
mod test;
mod tools;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Install the pinned toolchains, providers and servers into .tools, and write .tools/env.sh
    Tools,
    /// Install what is missing, then run the linters, the type checkers and every test
    Test {
        /// Also run the corpus check on these schemas, from the repository's folder
        #[arg(long, value_name = "PATH")]
        corpus: Vec<PathBuf>,
        /// Also import these CRDs and check their schema, without compiling its SDKs
        #[arg(long, value_name = "PATH")]
        crds: Vec<PathBuf>,
    },
    /// Run only the formatters, linters and type checkers
    Lint,
    /// Generate the committed SDKs of the bundled schemas again
    Sdks,
    /// Generate and check the SDKs of schemas, and run a program against each
    #[command(disable_help_flag = true)]
    Corpus {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    let done = match Chore::parse() {
        Chore::Tools => tools::install().map(|_| println!("To use them: . .tools/env.sh")),
        Chore::Lint => tools::install().and_then(|tools| lint::all(&tools)),
        Chore::Sdks => tools::install().and_then(|tools| sdks::generate(&tools, false)),
        Chore::Test { corpus, crds } => test::run(&corpus, &crds),
        Chore::Corpus { args } => corpus_launch::chore(&args).map(|code| status = code),
    };
    match done {
        Ok(()) => status,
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
