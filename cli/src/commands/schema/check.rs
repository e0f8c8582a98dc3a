//! `pentaform schema check`.

use std::path::PathBuf;
use std::process::ExitCode;

use pentaform_schema::{Severity, Source};

use crate::args::Global;
use crate::report::{count, print};

#[derive(clap::Args)]
pub struct Args {
    /// A package schema, in JSON or YAML
    schema: PathBuf,
    /// A folder of <name>-<version>.json files that serve external references
    #[arg(long, value_name = "DIR")]
    deps: Vec<PathBuf>,
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<ExitCode> {
    let source = Source::read(&args.schema)?;
    let mut diagnostics = pentaform_schema::load(&[source], &args.deps).diagnostics;
    if args.strict {
        for diagnostic in &mut diagnostics {
            diagnostic.severity = Severity::Error;
        }
    }
    let errors = (diagnostics.iter())
        .filter(|diagnostic| diagnostic.severity == Severity::Error)
        .count();

    if global.json {
        print(serde_json::to_string_pretty(&diagnostics)?)?;
    } else {
        for diagnostic in &diagnostics {
            print(format_args!("{diagnostic}\n"))?;
        }
        let warnings = count(diagnostics.len() - errors, "warning");
        let file = args.schema.display();
        print(format_args!(
            "{file}: {}, {warnings}",
            count(errors, "error")
        ))?;
    }
    Ok(ExitCode::from(u8::from(errors > 0)))
}
