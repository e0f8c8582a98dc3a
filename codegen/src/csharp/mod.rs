//! C# SDKs: a project per package, a namespace per module and a file per declaration.

mod callables;
mod classes;
mod comment;
mod manifest;
mod program;
mod reference;
mod rules;
mod signatures;
mod types;

use pentaform_schema::{Decl, Literal};
use rayon::prelude::*;
use serde_json::Value as Json;

use self::types::Namespace;
use crate::layout::{Package, Sdk};
use crate::names::Rules;
use crate::program::{Frame, Program};
use crate::templates::Templates;
use crate::{Backend, Error, File, Language, text};

pub struct CSharp;

impl Backend for CSharp {
    fn rules(&self) -> &'static Rules {
        &rules::RULES
    }

    fn package(&self, sdk: &Sdk, package: &Package) -> Result<Vec<File>, Error> {
        let templates = Templates::new("csharp")?;
        let source = |place: Namespace, stem: &str, template, mut context: Json| {
            context["namespace"] = types::namespace(sdk, place.module).into();
            let directory = &sdk.names.module(place.module).directory;
            let text = templates.render_in(template, &context.into());
            text.map(|text| File::new(format!("{directory}{stem}.cs"), text))
        };
        let modules = package.modules.par_iter();
        let declarations = modules.flat_map(|&module| &sdk.module(module).declarations);
        let sources = declarations.map(|&decl| {
            let place = Namespace::new(sdk, sdk.names.module_of(decl));
            let (template, context) = match decl {
                Decl::Resource(id) => ("resource", place.resource(id)),
                Decl::Function(id) => ("function", place.function(id)),
                Decl::Object(id) => ("object", place.object(id)),
                Decl::Enum(id) => ("enum", place.enumeration(id)),
                Decl::Union(id) => ("union", place.union(id)),
            };
            source(place, sdk.names.file(decl), template, context)
        });
        let mut files = sources.collect::<Result<Vec<File>, Error>>()?;
        if !sdk.model[package.id].config.is_empty() {
            let root = Namespace::new(sdk, sdk.names.root(package.id));
            files.push(source(root, "_Config", "config", root.config(package.id))?);
        }
        files.extend(manifest::files(sdk, package, &templates)?);
        Ok(files)
    }

    fn program(&self, sdk: &Sdk, program: &Program, frame: Frame) -> File {
        program::print(sdk, program, frame)
    }

    fn main(&self, entries: &[String]) -> Result<File, Error> {
        program::main(entries)
    }
}

fn quoted(value: &str) -> String {
    text::quoted(value, Language::CSharp)
}

fn literal(value: &Literal) -> String {
    text::literal(value, Language::CSharp)
}
