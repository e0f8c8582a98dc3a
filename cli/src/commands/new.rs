//! `pentaform new`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use pentaform_codegen::templates::{self, Templates};
use serde_json::json;

use super::install;
use crate::args::Global;
use crate::project::manifest::{FORMAT, MANIFEST, Manifest};
use crate::project::{PRIVATE, ProgramLanguage, Project, SDKS, files};
use crate::toolchain::write_if_changed;

#[derive(clap::Args)]
pub struct Args {
    /// rust, typescript, python, go, csharp or yaml
    #[arg(value_name = "LANG")]
    language: ProgramLanguage,
    /// The project's folder, which also gives its name
    dir: PathBuf,
}

pub fn run(Args { language, dir }: Args, global: &Global) -> Result<ExitCode> {
    let absolute = dir.canonicalize().or_else(|_| std::path::absolute(&dir))?;
    let name = project_name(&absolute);
    let mut ignored = format!("/{SDKS}/\n/{PRIVATE}/\n");
    let manifest = format!(
        "format = {FORMAT}\nname = \"{name}\"\nlanguage = \"{language}\"\n\n\
         [packages.host]\nsource = \"host\"\n"
    );
    let mut files = vec![(MANIFEST.to_owned(), manifest)];
    let folder = format!("new/{language}");
    let renderer = Templates::new(&folder)?;
    for file in templates::embedded(&format!("templates/{folder}")) {
        let template = file.path.trim_end_matches(".hbs");
        let text = renderer.render(template, &json!({"name": name}))?;
        match template {
            "gitignore" => ignored.push_str(&text),
            _ => files.push((template.replace("{{name}}", &name), text)),
        }
    }

    let paths = files.iter().map(|(path, _)| dir.join(path));
    if let Some(taken) = paths
        .into_iter()
        .find(|path| path.symlink_metadata().is_ok())
    {
        bail!(
            "{} already exists; choose another folder, or move it away",
            taken.display()
        );
    }
    for (path, text) in &files {
        write_if_changed(&dir.join(path), text)?;
    }
    add_lines(&dir.join(".gitignore"), &ignored)?;

    let absolute = dir.canonicalize()?;
    let project = Project::resolve(&absolute, Manifest::read(&absolute)?)?;
    let installed = project.install();
    installed
        .context("the project is written; run `pentaform install` in it once this is mended")?;
    let message = format!(
        "Made the project {name} in {}. Run `pentaform up` there.",
        dir.display()
    );
    install::finish(&project, global, &message)
}

/// The folder's name in a form that every language's tools take as a package's.
fn project_name(dir: &Path) -> String {
    let folder = dir.file_name().unwrap_or_default().to_string_lossy();
    let folder = deunicode::deunicode(&folder).to_lowercase();
    let mut words: Vec<_> = (folder.split(|c: char| !c.is_ascii_alphanumeric()))
        .filter(|word| !word.is_empty())
        .collect();
    // Names that start with ours belong to the core and the SDKs.
    let is_usable = |word: &&str| word.starts_with(char::is_alphabetic) && *word != "pentaform";
    if !words.first().is_some_and(is_usable) {
        words.insert(0, "project");
    }
    words.join("-")
}

/// Adds those of `lines` that the file does not have yet.
fn add_lines(path: &Path, lines: &str) -> Result<()> {
    let mut text = files::read(path)?.unwrap_or_default();
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    for line in lines.lines() {
        if !text.lines().any(|present| present == line) {
            text.extend([line, "\n"]);
        }
    }
    write_if_changed(path, &text)
}
