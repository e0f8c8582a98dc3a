//! Project chores: tools, tests, benchmarks and the schema corpus.

mod bench;
mod compiler_server;
mod lint;
mod product;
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
    /// Measure Pentaform and its peers on the same work
    Bench(bench::Args),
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
        Chore::Sdks => tools::install()
            .and_then(|tools| sdks::generate(&tools, &product::built(&tools)?, false)),
        Chore::Test { corpus, crds } => test::run(&corpus, &crds),
        Chore::Corpus { args } => corpus(&args).map(|code| status = code),
        Chore::Bench(args) => bench::run(args),
    };
    match done {
        Ok(()) => status,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Runs the `corpus` binary, whose source is in `corpus/`.
fn corpus(args: &[OsString]) -> anyhow::Result<ExitCode> {
    let tools = tools::install()?;
    let mut corpus = tools.command(product::built(&tools)?.join("corpus"));
    let status = corpus
        .current_dir(std::env::current_dir()?)
        .args(args)
        .status()?;
    Ok(ExitCode::from(status.code().map_or(1, |code| code as u8)))
}

/// The repository's folder.
fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
