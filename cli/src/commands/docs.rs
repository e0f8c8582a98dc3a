//! `pentaform docs`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use pentaform_codegen::docs::{self, Format};

use super::generated::{as_json, load, summary, write};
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
    #[command(flatten)]
    only: args::Only,
    #[command(flatten)]
    deps: args::Deps,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let model = load(&args.schema, &args.deps.folders)?;
    let package = model.package_ids().find(|&id| model[id].is_root);
    let package = package.context("the package was not bound")?;
    let _busy = live::busy("Generating the pages");
    let site = [docs::generate(
        &model,
        package,
        &args.only.names,
        args.format,
    )?];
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
