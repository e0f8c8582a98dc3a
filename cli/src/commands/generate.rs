//! `pentaform generate`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use pentaform_codegen::writer::{self, Changes};
use pentaform_codegen::{Folder, GoModules, Language, Options, text};
use pentaform_schema::{Model, Source};

use crate::args::{self, Global};
use crate::display::live;
use crate::report::{self, count};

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
    /// Only these modules, resources and functions, and what they need: ec2,s3.Bucket
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// A folder of <name>-<version>.json files that serve external references
    #[arg(long, value_name = "DIR")]
    deps: Vec<PathBuf>,
    /// The module path at which DIR/go is to be published, and its version [default: local paths]
    #[arg(long, value_name = "PATH[@VERSION]")]
    go_modules: Option<GoModules>,
    /// Write nothing, and fail if the files in DIR are out of date
    #[arg(long)]
    check: bool,
}

/// Binds a schema file, and says how many warnings it has.
pub fn load(schema: &Path, deps: &[PathBuf]) -> anyhow::Result<Arc<Model>> {
    let _busy = live::busy(format!("Reading {}", schema.display()));
    let loaded = pentaform_schema::load(&[Source::read(schema)?], deps);
    let warnings = loaded.diagnostics.len();
    let model = Arc::new(loaded.into_model()?);
    if warnings > 0 {
        let (schema, warnings) = (schema.display(), count(warnings, "warning"));
        report::tell(format_args!(
            "{schema} has {warnings}; `pentaform schema check` lists them"
        ));
    }
    Ok(model)
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<ExitCode> {
    let model = load(&args.schema, &args.deps)?;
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
        .map(|id| (id, args.only.clone()))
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

pub fn write<'a>(out: &Path, folders: &'a [Folder]) -> anyhow::Result<Changes<'a>> {
    let _busy = live::busy(format!("Writing the files in {}", out.display()));
    Ok(writer::write(out, folders)?)
}

pub fn as_json(changes: &Changes) -> serde_json::Value {
    let written = Vec::from_iter(changes.written.keys());
    serde_json::json!({"written": written, "removed": changes.removed})
}

/// Says what changed in `out`.
pub fn summary(out: &Path, changes: &Changes) -> String {
    let (written, removed) = (count(changes.written.len(), "file"), changes.removed.len());
    match changes.is_empty() {
        true => format!("{} is up to date", out.display()),
        false => format!("{}: {written} written, {removed} removed", out.display()),
    }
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
