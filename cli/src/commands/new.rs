//! `pentaform new`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use pentaform_codegen::Language;

use super::install;
use crate::args;
use crate::project::manifest::MANIFEST;
use crate::project::scaffold::{self, HOST, Scaffold};
use crate::project::{self, ProgramLanguage};

#[derive(clap::Args)]
pub struct Args {
    /// The language of the program
    #[arg(value_name = "LANG", value_parser = args::one_of::<ProgramLanguage>(Language::ALL.map(Language::name).into_iter().chain(["yaml"])))]
    language: ProgramLanguage,
    /// The project's folder, which also gives its name
    dir: PathBuf,
    /// Make a library of components for projects to use, in place of a program
    #[arg(long)]
    library: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (language, dir) = (args.language, args.dir);
    let absolute = dir.canonicalize().or_else(|_| std::path::absolute(&dir))?;
    let name = scaffold::project_name(&absolute);
    let (mut scaffold, flag, kind, next) = match args.library {
        true => (
            Scaffold::library(language, &name)?,
            "library = true\n",
            "library",
            "Use it in a project with `pentaform add library:PATH`",
        ),
        false => (
            Scaffold::new(language, &name)?,
            "",
            "project",
            "Run `pentaform up` there",
        ),
    };
    let manifest = scaffold::manifest(&name, language) + flag + HOST;
    scaffold.files.insert(MANIFEST.to_owned(), manifest);
    scaffold.write(&dir)?;
    let project = scaffold::install(&dir)?;
    let place = install::place(&dir, absolute == project::current_dir()?);
    let message = format!("Made the {kind} {name} in {place}. {next}.");
    install::finish(&project, &message)
}
