//! The files of a new project, for `new` and `convert`.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use heck::ToUpperCamelCase;
use pentaform_codegen::Language;
use pentaform_codegen::names::builtin_modules::{is_nodes, is_pythons};
use pentaform_codegen::templates::{self, Templates};

use super::manifest::{FORMAT, MANIFEST, Manifest, NO_YAML_LIBRARIES};
use super::{PRIVATE, ProgramLanguage, Project, SDKS, files};

/// The table of the built-in package, for the end of a project file.
pub const HOST: &str = "\n[packages.host]\nsource = \"host\"\n";

/// A project file with no packages.
pub fn manifest(name: &str, language: ProgramLanguage) -> String {
    format!("format = {FORMAT}\nname = \"{name}\"\nlanguage = \"{language}\"\n")
}

/// The files of a project that is yet to be written.
pub struct Scaffold {
    pub files: BTreeMap<String, String>,
    /// Lines for `.gitignore`.
    ignored: String,
}

impl Scaffold {
    /// All that the language needs, with a working program.
    pub fn new(language: ProgramLanguage, name: &str) -> Result<Scaffold> {
        Scaffold::render(&format!("new/{language}"), name)
    }

    /// All that the language needs, with a working component.
    pub fn library(language: ProgramLanguage, name: &str) -> Result<Scaffold> {
        let language = language.sdk().context(NO_YAML_LIBRARIES)?;
        ensure!(
            !is_reserved(language, name),
            "`{name}` has a meaning in {language}, so a program could not import a library of that \
             name; choose another folder, such as `{name}-components`"
        );
        Scaffold::render(&format!("new/{language}-library"), name)
    }

    fn render(folder: &str, name: &str) -> Result<Scaffold> {
        let name = project_name(Path::new(name));
        // For the templates, and for their paths.
        let spellings = BTreeMap::from([
            ("snake", name.replace('-', "_")),
            ("pascal", name.to_upper_camel_case()),
            ("flat", name.replace('-', "")),
            ("name", name),
        ]);
        let fill = |path: String, (key, text): (&&str, &String)| {
            path.replace(&format!("{{{{{key}}}}}"), text)
        };
        let renderer = Templates::new(folder)?;
        let (mut files, mut ignored) = (BTreeMap::new(), format!("/{SDKS}/\n/{PRIVATE}/\n"));
        for file in templates::embedded(&format!("templates/{folder}")) {
            let template = file.path.trim_end_matches(".hbs");
            let text = renderer.render(template, &spellings)?;
            match template {
                "gitignore" => ignored.push_str(&text),
                _ => drop(files.insert(spellings.iter().fold(template.to_owned(), fill), text)),
            }
        }
        Ok(Scaffold { files, ignored })
    }

    /// Writes nothing if any of the files is there.
    pub fn write(&self, dir: &Path) -> Result<()> {
        let manifest = self.files.get_key_value(MANIFEST);
        let mut paths = manifest
            .into_iter()
            .chain(&self.files)
            .map(|(path, _)| dir.join(path));
        if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
            bail!(
                "{} already exists; choose another folder, or move it away",
                taken.display()
            );
        }
        let gitignore = dir.join(".gitignore");
        let ignored = with_lines(files::read(&gitignore)?.unwrap_or_default(), &self.ignored);
        for (path, text) in &self.files {
            files::update(&dir.join(path), text)?;
        }
        files::update(&gitignore, &ignored)
    }
}

/// Whether a package of this name is a keyword, or one of the language's own.
fn is_reserved(language: Language, name: &str) -> bool {
    let is_keyword = language.rules().keywords.contains(&name);
    match language {
        Language::Python => is_keyword || is_pythons(name),
        Language::Rust => is_keyword || ["alloc", "core", "std"].contains(&name),
        Language::Go => is_keyword || ["init", "main"].contains(&name),
        Language::TypeScript => is_nodes(name),
        // Its namespace starts with a capital.
        Language::CSharp => false,
    }
}

/// Installs a project that has just been written.
pub fn install(dir: &Path) -> Result<Project> {
    let absolute = dir.canonicalize()?;
    let project = Project::resolve(&absolute, Manifest::read(&absolute)?)?;
    let installed = project.install();
    installed
        .context("the project is written; run `pentaform install` in it once this is mended")?;
    Ok(project)
}

/// The folder's name in a form that every language's tools take as a package's.
pub fn project_name(dir: &Path) -> String {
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

/// Adds those of `lines` that `text` does not have yet.
fn with_lines(mut text: String, lines: &str) -> String {
    let end = files::line_end(&text);
    if !text.is_empty() && !text.ends_with('\n') {
        text.push_str(end);
    }
    for line in lines.lines() {
        if !text.lines().any(|present| present == line) {
            text.extend([line, end]);
        }
    }
    text
}
