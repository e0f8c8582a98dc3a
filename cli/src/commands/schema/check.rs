//! `pentaform schema check`.

use std::path::PathBuf;
use std::process::ExitCode;

use pentaform_codegen::examples;
use pentaform_schema::document::Document;
use pentaform_schema::{Decl, Diagnostic, Model, Severity, Source};

use crate::args;
use crate::report::{self, count};

#[derive(clap::Args)]
pub struct Args {
    /// A package schema, in JSON or YAML
    schema: PathBuf,
    #[command(flatten)]
    deps: args::Deps,
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let source = Source::read(&args.schema)?;
    let loaded = pentaform_schema::load(std::slice::from_ref(&source), &args.deps.folders);
    let mut diagnostics = loaded.diagnostics.clone();
    if let Ok(model) = loaded.into_model() {
        diagnostics.extend(broken_examples(&model, &source));
    }
    if args.strict {
        for diagnostic in &mut diagnostics {
            diagnostic.severity = Severity::Error;
        }
    }
    let errors = (diagnostics.iter())
        .filter(|diagnostic| diagnostic.severity == Severity::Error)
        .count();

    let listed = String::from_iter(diagnostics.iter().map(|it| format!("{it}\n\n")));
    let totals = [
        count(errors, "error"),
        count(diagnostics.len() - errors, "warning"),
    ]
    .join(", ");
    let file = args.schema.display();
    report::result(&diagnostics, format_args!("{listed}{file}: {totals}"))?;
    Ok(ExitCode::from(u8::from(errors > 0)))
}

fn broken_examples(model: &Model, source: &Source) -> Vec<Diagnostic> {
    let broken = examples::check(model);
    let Some(Ok(document)) = (!broken.is_empty()).then(|| Document::parse(source)) else {
        return Vec::new();
    };
    for fault in broken {
        let section = if matches!(fault.decl, Decl::Function(_)) {
            "functions"
        } else {
            "resources"
        };
        let owner = document
            .root
            .get(section)
            .and_then(|it| it.get(&model.header(fault.decl).token));
        let owner = owner
            .or_else(|| document.root.get("provider"))
            .unwrap_or(&document.root);
        let examples = ["language", "pentaform", "examples"]
            .iter()
            .try_fold(owner, |it, key| it.get(key));
        document.error(
            examples.unwrap_or(owner),
            fault.to_string(),
            "correct or remove it",
        );
    }
    document.diagnostics(Severity::Error)
}
