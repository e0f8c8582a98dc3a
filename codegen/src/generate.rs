//! Asks each language's backend for its core and its SDKs.

use std::path::Path;
use std::sync::Arc;

use pentaform_schema::Model;
use rayon::prelude::*;

use crate::layout::{Only, Sdk, Selection, owner, part};
use crate::{Error, Folder, GoModules, Language, templates};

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
            let mut sdk = Sdk::holding(model, language, &selection);
            sdk.go_modules.clone_from(&options.go_modules);
            folders(&sdk)
        })
        .collect::<Result<_, _>>()?;
    Ok(folders.into_iter().flatten().collect())
}

fn folders(sdk: &Sdk) -> Result<Vec<Folder>, Error> {
    let language = sdk.language;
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
