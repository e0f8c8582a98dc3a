//! `pentaform generate`.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::bail;
use pentaform_codegen::writer::{self, Changes};
use pentaform_codegen::{Language, Options, text};
use pentaform_schema::{Model, Source};

use crate::args::Global;
use crate::report::count;

const PATHS_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// A package schema, in JSON or YAML
    schema: PathBuf,
    /// Where to write <language>/<package> and the core, <language>/pentaform
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Any of rust, typescript, python, go and csharp [default: all five]
    #[arg(long, value_name = "LANG,...", value_delimiter = ',')]
    lang: Vec<Language>,
    /// Only these modules, resources and functions, and what they need: ec2,s3.Bucket
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// A folder of <name>-<version>.json files that serve external references
    #[arg(long, value_name = "DIR")]
    deps: Vec<PathBuf>,
    /// Write nothing, and fail if the files in DIR are out of date
    #[arg(long)]
    check: bool,
}

/// Binds a schema file, and says how many warnings it has.
pub fn load(schema: &Path, deps: &[PathBuf]) -> anyhow::Result<Arc<Model>> {
    let loaded = pentaform_schema::load(&[Source::read(schema)?], deps);
    let warnings = loaded.diagnostics.len();
    let model = Arc::new(loaded.into_model()?);
    if warnings > 0 {
        let (schema, warnings) = (schema.display(), count(warnings, "warning"));
        eprintln!("{schema} has {warnings}; `pentaform schema check` lists them");
    }
    Ok(model)
}

pub fn run(args: Args, global: &Global) -> anyhow::Result<ExitCode> {
    let model = load(&args.schema, &args.deps)?;
    let mut options = Options::default();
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
        false => writer::write(&args.out, &folders)?,
    };

    if global.json || changes.is_empty() || !args.check {
        report(&args.out, &changes, global)?;
    }
    let out = args.out.display();
    if args.check && !changes.is_empty() {
        bail!(
            "{out} is out of date:\n{}refresh it with: {}",
            listed(&changes),
            refresh_command()
        );
    }
    Ok(ExitCode::SUCCESS)
}

/// Says what changed in `out`.
pub fn report(out: &Path, changes: &Changes, global: &Global) -> std::io::Result<()> {
    let out = out.display();
    if global.json {
        let written: Vec<_> = changes.written.keys().collect();
        let report = serde_json::json!({ "written": written, "removed": changes.removed });
        writeln!(stdout(), "{report:#}")
    } else if changes.is_empty() {
        writeln!(stdout(), "{out} is up to date")
    } else {
        let (written, removed) = (count(changes.written.len(), "file"), changes.removed.len());
        writeln!(stdout(), "{out}: {written} written, {removed} removed")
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
