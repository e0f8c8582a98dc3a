//! Project chores: tools, tests, benchmarks, the schema corpus and release archives.

mod bench;
mod compiler_server;
mod dist;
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
    /// Build a release archive in target/dist, and run the quickstart from it
    Dist,
    /// Generate and check the SDKs of schemas, and run a program against each
    #[command(disable_help_flag = true)]
    Corpus {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
}

fn main() -> ExitCode {
    forget_own_package();
    let mut status = ExitCode::SUCCESS;
    let done = match Chore::parse() {
        Chore::Tools => tools::install().map(|_| println!("To use them: . .tools/env.sh")),
        Chore::Lint => tools::install().and_then(|tools| lint::all(&tools)),
        Chore::Sdks => tools::install()
            .and_then(|tools| sdks::generate(&tools, &product::built(&tools)?, false)),
        Chore::Test { corpus, crds } => test::run(&corpus, &crds),
        Chore::Corpus { args } => corpus(&args).map(|code| status = code),
        Chore::Bench(args) => bench::run(args),
        Chore::Dist => dist::run(),
    };
    match done {
        Ok(()) => status,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// `cargo run` describes this package in variables, and ring is built again whenever they change.
fn forget_own_package() {
    let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    for name in names.filter(|it| it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_"))
    {
        // SAFETY: no other thread has started.
        unsafe { std::env::remove_var(name) };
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
