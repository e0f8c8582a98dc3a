//! `cargo xtask corpus`: checks the SDKs of any schemas, and sends values through them.
//!
//! It is a binary of its own so that the other chores do not wait for the product to compile.

mod batch;
mod blame;
mod case;
mod checks;
#[path = "../compiler_server.rs"]
mod compiler_server;
mod project;
mod rename;
#[cfg(test)]
mod tests;
mod trial;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use pentaform_codegen::Language;
use rayon::prelude::*;

use crate::blame::Verdict;
use crate::case::Case;
use crate::project::{Project, Site};

/// How much of a failure's explanation is shown.
const LINES_SHOWN: usize = 30;
const LINE_WIDTH: usize = 400;

/// Generate and check the SDKs of schemas, and run a program against each
#[derive(Parser)]
#[command(bin_name = "cargo xtask corpus")]
struct Args {
    /// Schema or CRD files, or folders of them; a `deps` folder serves external references
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Any of rust, typescript, python, go and csharp [default: all five]
    #[arg(long, value_name = "LANG,...", value_delimiter = ',')]
    lang: Vec<Language>,
    /// Keep the generated projects, and say where they are
    #[arg(long)]
    keep: bool,
}

fn main() -> ExitCode {
    match run(Args::parse()) {
        Ok(code) => code,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: Args) -> Result<ExitCode> {
    let mut languages = Language::ALL.to_vec();
    languages.retain(|language| args.lang.is_empty() || args.lang.contains(language));
    let paths = case::find(&args.paths)?;
    let scratch = tempfile::Builder::new()
        .prefix("pentaform-corpus-")
        .disable_cleanup(args.keep)
        .tempdir()?;
    if args.keep {
        eprintln!("The projects are in {}", scratch.path().display());
    }
    let site = Site {
        dir: scratch.path().canonicalize()?,
        pentaform: std::env::current_exe()?.with_file_name("pentaform"),
    };

    let mut tally = Tally::default();
    let mut cases = Vec::new();
    for (number, path) in paths.iter().enumerate() {
        match Case::read(number, path) {
            Ok(case) => cases.push(case),
            Err(error) => (languages.iter())
                .for_each(|&language| tally.add(path, language, &Err(format!("{error:#}")))),
        }
    }
    for (number, mut batch) in batch::split(cases).into_iter().enumerate() {
        rename::set_apart(&mut batch).context("cannot put the schemas in one build")?;
        let batch = Vec::from_iter(&batch);
        // C# takes longest and uses one core, so it starts first.
        let verdicts = languages.iter().rev().par_bridge().map(|&language| {
            let (start, project) = (Instant::now(), Project::at(&site, language, number));
            let verdicts = blame::isolate(&batch, &|cases| project.attempt(cases));
            let seconds = start.elapsed().as_secs();
            eprintln!("==> {language}, {} in the batch: {seconds} s", batch.len());
            (language, verdicts)
        });
        let mut verdicts: Vec<_> = verdicts.collect();
        verdicts.sort_by_key(|(language, _)| *language);
        for case in &batch {
            for (language, verdicts) in &verdicts {
                tally.add(&case.path, *language, &verdicts[&case.tag]);
            }
        }
    }
    println!("{} passed, {} failed", tally.passed, tally.failed);
    Ok(ExitCode::from(u8::from(tally.failed > 0)))
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

impl Tally {
    fn add(&mut self, schema: &Path, language: Language, verdict: &Verdict) {
        let schema = schema.display();
        match verdict {
            Ok(summary) => {
                self.passed += 1;
                println!("ok    {language:10} {schema} ({summary})");
            }
            Err(reason) => {
                self.failed += 1;
                println!("FAIL  {language:10} {schema}");
                for line in reason.lines().take(LINES_SHOWN) {
                    println!("      {line:.LINE_WIDTH$}");
                }
                if let Some(more @ 1..) = reason.lines().count().checked_sub(LINES_SHOWN) {
                    println!("      and {more} more lines");
                }
            }
        }
    }
}
