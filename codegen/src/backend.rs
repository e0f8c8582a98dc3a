//! What a language provides, and the run that asks it.

use std::path::Path;
use std::sync::Arc;

use pentaform_schema::Model;
use rayon::prelude::*;

use crate::layout::{Only, Package, Sdk, Selection, owner, part};
use crate::names::Rules;
use crate::program::{Frame, Program};
use crate::reference::Reference;
use crate::{Error, GoModules, Language, templates};

pub trait Backend: Reference + Sync {
    fn rules(&self) -> &'static Rules;

    /// The hand-written core, as it goes beside `sdk`.
    fn core(&self, _sdk: &Sdk, files: Vec<File>) -> Vec<File> {
        files
    }

    /// One package's SDK, with paths inside its folder. The core is in `../pentaform`, and another
    /// package in `../<its folder>`.
    fn package(&self, sdk: &Sdk, package: &Package) -> Result<Vec<File>, Error>;

    /// `program` as one source file, at its path in a project.
    fn program(&self, sdk: &Sdk, program: &Program, frame: Frame) -> File;

    /// A project's main file, which runs each of `entries` in turn.
    fn main(&self, entries: &[String]) -> Result<File, Error>;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    /// Relative, with `/` between its parts.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> File {
        File {
            path: path.into(),
            bytes: bytes.into(),
        }
    }
}

/// One language's core, or its SDK of one package.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folder {
    /// `<language>/<package>`, or empty for the output folder itself.
    pub path: String,
    /// Sorted by path.
    pub files: Vec<File>,
}

impl Folder {
    pub fn new(path: String, mut files: Vec<File>) -> Folder {
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Folder { path, files }
    }
}

#[derive(Debug, Clone)]
pub struct Options {
    pub languages: Vec<Language>,
    pub only: Only,
    /// Without it, the module paths are local ones, under `pentaform.local`.
    pub go_modules: Option<GoModules>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            languages: Language::ALL.to_vec(),
            only: Only::new(),
            go_modules: None,
        }
    }
}

/// For each language, its core and the SDKs of the model's root packages and of what they refer to.
pub fn generate(model: &Arc<Model>, options: &Options) -> Result<Vec<Folder>, Error> {
    generate_selection(model, options, Selection::new(model, &options.only)?)
}

/// [`generate`] for a folder that may hold other SDKs. A package that is only referred to keeps
/// what it already has there, since those may need it.
pub fn generate_for(
    out: &Path,
    model: &Arc<Model>,
    options: &Options,
) -> Result<Vec<Folder>, Error> {
    let present = part::present(out, model, &options.languages)?;
    let selection = Selection::with(model, &options.only, present)?;
    let folders = generate_selection(model, options, selection)?;
    owner::check(out, &folders)?;
    Ok(folders)
}

fn generate_selection(
    model: &Arc<Model>,
    options: &Options,
    selection: Selection,
) -> Result<Vec<Folder>, Error> {
    let selection = Arc::new(selection);
    let languages = Language::ALL
        .into_par_iter()
        .filter(|language| options.languages.contains(language));
    let folders: Vec<Vec<Folder>> = languages
        .map(|language| {
            let mut sdk = Sdk::new(model, language, &selection);
            sdk.go_modules.clone_from(&options.go_modules);
            folders(&sdk, language)
        })
        .collect::<Result<_, _>>()?;
    Ok(folders.into_iter().flatten().collect())
}

fn folders(sdk: &Sdk, language: Language) -> Result<Vec<Folder>, Error> {
    let core = templates::embedded(&format!("sdks/{language}/pentaform"));
    let core = language.backend().core(sdk, core);
    let mut folders = vec![Folder::new(format!("{language}/pentaform"), core)];
    for package in &sdk.packages {
        let folder = &sdk.names.package(package.id).folder;
        let path = format!("{language}/{folder}");
        let mut files = language.backend().package(sdk, package)?;
        files.extend(part::record(sdk, package.id));
        files.extend(owner::record(&sdk.model[package.id].name, folder));
        folders.push(Folder::new(path, files));
    }
    Ok(folders)
}
