//! `pentaform generate`.

use std::path::PathBuf;
use std::process::ExitCode;

use pentaform_codegen::writer::{self, Changes};
use pentaform_codegen::{GoModules, Language, Options, text};

use super::generated::{as_json, load, summary, write};
use crate::args::{self, Global};
use crate::display::live;
use crate::report;

const PATHS_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A package schema, in JSON or YAML
    schema: PathBuf,
    /// Where to write <language>/<package> and the core, <language>/pentaform
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The languages to generate [default: all five]
    #[arg(long, value_name = "LANG,...", value_delimiter = ',', value_parser = args::language())]
    lang: Vec<Language>,
    #[command(flatten)]
    only: args::Only,
    #[command(flatten)]
    deps: args::Deps,
    /// The module path at which DIR/go is to be published, and its version [default: local paths]
    #[arg(long, value_name = "PATH[@VERSION]")]
    go_modules: Option<GoModules>,
    /// Write nothing, and fail if the files in DIR are out of date
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<ExitCode> {
    let model = load(&args.schema, &args.deps.folders)?;
    let _busy = live::busy("Generating the SDKs");
    let mut options = Options {
        go_modules: args.go_modules,
        ..Options::default()
    };
    if !args.lang.is_empty() {
        options.languages = args.lang;
    }
    options.only = model
        .package_ids()
        .map(|id| (id, args.only.names.clone()))
        .collect();
    let folders = pentaform_codegen::generate_for(&args.out, &model, &options)?;
    let changes = match args.check {
        true => writer::compare(&args.out, &folders)?,
        false => write(&args.out, &folders)?,
    };

    if global.json || changes.is_empty() || !args.check {
        report::result(&as_json(&changes), summary(&args.out, &changes))?;
    }
    let out = args.out.display();
    if args.check && !changes.is_empty() {
        let (files, command) = (listed(&changes), refresh_command());
        report::error_text(&format!(
            "{out} is out of date:\n{files}refresh it with: {command}"
        ));
        return Ok(ExitCode::FAILURE);
    }
    Ok(ExitCode::SUCCESS)
}

fn listed(changes: &Changes) -> String {
    let paths: Vec<_> = changes.written.keys().chain(&changes.removed).collect();
    let shown = paths.iter().take(PATHS_SHOWN);
    let mut list: String = shown
        .map(|path| format!("  {}\n", path.display()))
        .collect();
    if paths.len() > PATHS_SHOWN {
        list += &format!("  and {} more\n", paths.len() - PATHS_SHOWN);
    }
    list
}

/// This command without `--check`, as a shell takes it.
fn refresh_command() -> String {
    let mut command = String::from("pentaform");
    for argument in std::env::args_os().skip(1).filter(|it| it != "--check") {
        command += &format!(" {}", text::shell_word(&argument.to_string_lossy()));
    }
    command
}
