//! `pentaform docs`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use pentaform_codegen::docs::{self, Format};

use super::generate::{as_json, load, summary, write};
use crate::display::live;
use crate::{args, report};

#[derive(clap::Args)]
pub struct Args {
    /// A package schema, in JSON or YAML
    schema: PathBuf,
    /// Where to write the pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A site that needs no server, or pages for a repository
    #[arg(long, default_value = "html", value_parser = args::one_of::<Format>(["html", "markdown"]))]
    format: Format,
    /// Only these modules, resources and functions, and what they need: ec2,s3.Bucket
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// A folder of <name>-<version>.json files that serve external references
    #[arg(long, value_name = "DIR")]
    deps: Vec<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let model = load(&args.schema, &args.deps)?;
    let package = model.package_ids().find(|&id| model[id].is_root);
    let package = package.context("the package was not bound")?;
    let _busy = live::busy("Generating the pages");
    let site = [docs::generate(&model, package, &args.only, args.format)?];
    let changes = write(&args.out, &site)?;
    let (summary, index) = (
        summary(&args.out, &changes),
        args.out.join(args.format.index()),
    );
    report::result(
        &as_json(&changes),
        format_args!("{summary}\nOpen {}", index.display()),
    )?;
    Ok(ExitCode::SUCCESS)
}
