//! The Python backend.
//!
//! An SDK is annotated classes and functions in private files, which each module's `__init__`
//! loads on first use. The core reads the annotations, so the files hold no other description of
//! a type.

mod callable;
mod class;
mod docstring;
mod files;
mod manifest;
mod program;
mod reference;
mod rules;
mod source;
mod types;

use rayon::prelude::*;
use serde::Serialize;

use self::files::{Homes, SourceFile};
use crate::layout::{Package, Sdk};
use crate::names::{ModuleId, Rules};
use crate::program::{Frame, Program};
use crate::templates::Templates;
use crate::text::GENERATED;
use crate::{Backend, Error, File, Language, doc};

const PYTHON: Language = Language::Python;

pub struct Python;

impl Backend for Python {
    fn rules(&self) -> &'static Rules {
        &rules::RULES
    }

    fn package(&self, sdk: &Sdk, package: &Package) -> Result<Vec<File>, Error> {
        let templates = Templates::new("python")?;
        let homes = Homes::new(sdk, package);
        let modules: Vec<Vec<File>> = (package.modules.par_iter())
            .map(|&module| module_files(sdk, &homes, &templates, module))
            .collect::<Result<_, _>>()?;
        let import = &sdk.names.package(package.id).import;
        let mut files = vec![
            templates.file(
                "pyproject.toml",
                "pyproject",
                &manifest::lower(sdk, package),
            )?,
            File::new(format!("{import}/py.typed"), format!("# {GENERATED}\n")),
        ];
        files.extend(modules.into_iter().flatten());
        Ok(files)
    }

    fn program(&self, sdk: &Sdk, program: &Program, frame: Frame) -> File {
        program::print(sdk, program, frame)
    }

    fn main(&self, entries: &[String]) -> Result<File, Error> {
        program::main(entries)
    }
}

#[derive(Serialize)]
struct Init<'a> {
    generated: &'static str,
    doc: String,
    modules: Vec<&'a String>,
    /// In a root that has modules, the name that keeps mypy from reading them all.
    on_demand: Option<String>,
    files: Vec<Exports>,
}

#[derive(Serialize)]
struct Exports {
    stem: String,
    names: Vec<String>,
}

fn module_files(
    sdk: &Sdk,
    homes: &Homes,
    templates: &Templates,
    id: ModuleId,
) -> Result<Vec<File>, Error> {
    let module = sdk.names.module(id);
    let import = &sdk.names.package(module.package).import;
    let folder = format!("{import}/{}", module.directory);
    let render = |file: SourceFile| {
        let source = source::lower(sdk, homes, &file);
        let rendered = File::new(
            format!("{folder}{}.py", file.stem),
            source.render(templates)?,
        );
        let (stem, names) = (file.stem, source.exports);
        Ok((rendered, Exports { stem, names }))
    };
    let (mut files, exports): (Vec<File>, Vec<Exports>) = (homes.files(sdk, id).into_par_iter())
        .map(render)
        .collect::<Result<_, Error>>()?;

    let description = sdk.model[module.package].description.as_deref();
    let description = description.filter(|_| module.parent.is_none());
    let children = sdk.module(id).children.iter();
    let is_root_of_modules = module.parent.is_none() && children.len() > 0;
    let init = Init {
        generated: GENERATED,
        // On one line, since mypy takes a line that starts with `# mypy:` for its settings.
        doc: docstring::literal(&doc::line(description.unwrap_or_default(), PYTHON), 0),
        modules: children
            .filter_map(|&child| sdk.names.module(child).path.last())
            .collect(),
        on_demand: is_root_of_modules.then(|| format!("_{import}_on_demand")),
        files: exports,
    };
    files.push(templates.file(format!("{folder}__init__.py"), "init", &init)?);
    files.push(templates.file(format!("{folder}__init__.pyi"), "init_stub", &init)?);
    Ok(files)
}
