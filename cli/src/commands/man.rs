//! `pentaform man`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use pentaform_schema::did_you_mean;
use serde_json::json;

use crate::report::{self, count};
use crate::{args, help};

#[derive(clap::Args)]
pub struct Args {
    /// Print this command's page, and not the main one
    #[arg(conflicts_with = "out")]
    command: Vec<String>,
    /// Write a page for every command into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let mut root = args::command().disable_help_subcommand(true);
    root.build();
    let commands = help::commands(&root);
    let Some(out) = args.out else {
        let wanted = format!("pentaform {}", args.command.join(" "));
        let wanted = wanted.trim_end();
        let found = commands.iter().find(|(path, _)| path == wanted);
        let (path, command) = found.with_context(|| {
            let paths = commands.iter().map(|(path, _)| path.as_str());
            let hint = did_you_mean(wanted, paths, "see `pentaform --help`");
            format!("there is no command `{wanted}`; {hint}")
        })?;
        report::document(&page(path, command)?)?;
        return Ok(ExitCode::SUCCESS);
    };
    let mut written = Vec::new();
    for (path, command) in &commands {
        let (name, page) = (
            format!("{}.1", path.replace(' ', "-")),
            page(path, command)?,
        );
        (fs::create_dir_all(&out).and_then(|()| fs::write(out.join(&name), page)))
            .with_context(|| format!("cannot write {}", out.join(&name).display()))?;
        written.push(name);
    }
    let text = format!(
        "Wrote {} in {}.",
        count(written.len(), "page"),
        out.display()
    );
    report::result(&json!({"written": written}), text)?;
    Ok(ExitCode::SUCCESS)
}

fn page(path: &str, command: &clap::Command) -> Result<String> {
    let man = Man::new(command.clone())
        .date("\"\"")
        .source(concat!("pentaform ", env!("CARGO_PKG_VERSION")))
        .manual("Pentaform Manual");
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    synopsis(command).to_writer(&mut page)?;
    if command.has_subcommands() {
        man.render_subcommands_section(&mut page)?;
    }
    man.render_options_section(&mut page)?;

    let mut rest = Roff::new();
    rest.control("SH", ["EXAMPLES"]);
    for (purpose, line) in help::examples(command, path) {
        rest.control("TP", []).text([roman(purpose)]);
        rest.text([bold(line)]);
    }
    rest.control("SH", ["EXIT STATUS"]);
    rest.text([roman(help::EXIT_STATUS)]);
    rest.to_writer(&mut page)?;
    Ok(String::from_utf8(page)?)
}

/// The usage that `--help` gives, which is shorter than the generator's.
fn synopsis(command: &clap::Command) -> Roff {
    let usage = command.clone().render_usage().to_string();
    let mut section = Roff::new();
    // From here on, no flag is hyphenated or stretched.
    section.control("nh", []).control("ad", ["l"]);
    section.control("SH", ["SYNOPSIS"]);
    for line in usage.trim_start_matches("Usage:").lines() {
        section.text([bold(line.trim())]).control("br", []);
    }
    section
}
