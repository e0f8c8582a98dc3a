//! `pentaform docs`.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use pentaform_codegen::docs::{self, Format};
use pentaform_codegen::writer;

use super::generate::{load, report};
use crate::args::Global;

#[derive(clap::Args)]
pub struct Args {
    /// A package schema, in JSON or YAML
    schema: PathBuf,
    /// Where to write the pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// html, a site that needs no server, or markdown
    #[arg(long, default_value = "html")]
    format: Format,
    /// Only these modules, resources and functions, and what they need: ec2,s3.Bucket
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// A folder of <name>-<version>.json files that serve external references
    #[arg(long, value_name = "DIR")]
    deps: Vec<PathBuf>,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<ExitCode> {
    let model = load(&args.schema, &args.deps)?;
    let package = model.package_ids().find(|&id| model[id].is_root);
    let package = package.context("the package was not bound")?;
    let site = docs::generate(&model, package, &args.only, args.format)?;
    report(&args.out, &writer::write(&args.out, &[site])?, global)?;
    if !global.json {
        writeln!(
            stdout(),
            "Open {}",
            args.out.join(args.format.index()).display()
        )?;
    }
    Ok(ExitCode::SUCCESS)
}
