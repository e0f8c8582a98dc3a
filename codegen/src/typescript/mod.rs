//! TypeScript: for each module, ready JavaScript and its declarations.

mod declarations;
mod module;
mod program;
mod reference;
mod resources;
mod rules;
mod signatures;
mod syntax;
mod types;

use rayon::prelude::*;
use serde_json::{Map, json};

use crate::layout::{Package, Sdk};
use crate::names::Rules;
use crate::program::{Frame, Program};
use crate::templates::Templates;
use crate::text::GENERATED;
use crate::{Backend, Error, File, Language, doc};

const TYPESCRIPT: Language = Language::TypeScript;

pub struct TypeScript;

impl Backend for TypeScript {
    fn rules(&self) -> &'static Rules {
        &rules::RULES
    }

    fn package(&self, sdk: &Sdk, package: &Package) -> Result<Vec<File>, Error> {
        let templates = Templates::new("typescript")?;
        let modules = package.modules.par_iter();
        let modules = modules.map(|&id| module::files(sdk, &templates, id));
        let modules = modules.collect::<Result<Vec<_>, _>>()?;
        let mut files = Vec::from_iter(modules.into_iter().flatten());
        files.push(manifest(sdk, package, &templates)?);
        Ok(files)
    }

    fn program(&self, sdk: &Sdk, program: &Program, frame: Frame) -> File {
        program::print(sdk, program, frame)
    }

    fn main(&self, entries: &[String]) -> Result<File, Error> {
        program::main(entries)
    }
}

/// What an SDK needs are peers, so that a project has one of each, and optional ones, so that npm
/// never looks them up. Its paths are for development, which a packed SDK's users do not get.
fn manifest(sdk: &Sdk, package: &Package, templates: &Templates) -> Result<File, Error> {
    let schema = &sdk.model[package.id];
    let description = schema.description.as_deref();
    let description = description.map(|text| doc::line(text, TYPESCRIPT));
    let about = [
        ("name", Some(&sdk.names.package(package.id).import)),
        ("version", Some(&schema.version)),
        ("description", description.as_ref()),
        ("license", schema.license.as_ref()),
        ("homepage", schema.homepage.as_ref()),
        ("repository", schema.repository.as_ref()),
    ];
    let about = about
        .into_iter()
        .filter_map(|(key, value)| Some(json!({"key": key, "value": json!(value?).to_string()})));
    let dependencies = package.dependencies.iter().map(|&id| sdk.names.package(id));
    let dependencies = dependencies.map(|it| (it.import.clone(), json!(it.folder)));
    let context = json!({
        "generated": GENERATED,
        "core_version": env!("CARGO_PKG_VERSION"),
        "about": Vec::from_iter(about),
        "dependencies": Map::from_iter(dependencies),
    });
    templates.file("package.json", "package.json", &context)
}
