//! `pentaform schema diff`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use pentaform_codegen::Language;
use pentaform_codegen::diff::{Break, breaks};
use pentaform_schema::{Printable, Source};

use crate::args;
use crate::report::{self, count};

#[derive(clap::Args)]
pub struct Args {
    /// The schema that programs were written against
    old: PathBuf,
    /// The schema that is to take its place
    new: PathBuf,
    /// The languages to compare in [default: all five]
    #[arg(long, value_name = "LANG,...", value_delimiter = ',', value_parser = args::language(), default_values_t = Language::ALL, hide_default_value = true)]
    lang: Vec<Language>,
    #[command(flatten)]
    deps: args::Deps,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let bind = |path: &PathBuf| {
        let loaded = pentaform_schema::load(&[Source::read(path)?], &args.deps.folders);
        anyhow::Ok(Arc::new(loaded.into_model()?))
    };
    let breaks = breaks(&bind(&args.old)?, &bind(&args.new)?, &args.lang)?;
    report::result(&breaks, by_languages(&breaks))?;
    Ok(ExitCode::from(u8::from(!breaks.is_empty())))
}

/// What breaks the most languages comes first.
fn by_languages(breaks: &[Break]) -> String {
    let mut groups: BTreeMap<_, String> = BTreeMap::new();
    for found in breaks {
        let line = format!(
            "  {}: {}\n",
            Printable(&found.subject),
            Printable(&found.message)
        );
        let rank = std::cmp::Reverse(found.languages.len());
        groups
            .entry((rank, &found.languages))
            .or_default()
            .push_str(&line);
    }
    let mut text = String::new();
    for ((_, languages), lines) in groups {
        let names: Vec<_> = languages.iter().map(|language| language.name()).collect();
        text += &format!("In {}:\n{lines}\n", names.join(", "));
    }
    text + &count(breaks.len(), "breaking change")
}
