//! What all pages share: the five SDKs that they describe, and where each page is.

use std::collections::HashSet;
use std::sync::Arc;

use pentaform_schema::{Decl, Model, Owner, PackageId, Type};
use rayon::prelude::*;
use serde::Serialize;

use super::each::Each;
use super::html::Html;
use super::markdown::Markdown;
use super::markup::Markup;
use super::{Format, prose};
use crate::layout::{Only, Sdk, Selection, closure, references};
use crate::names::{ModuleId, Names, unescaped};
use crate::reference::Direction;
use crate::templates::Templates;
use crate::{Backend, Error, Language};

pub struct Site<'a> {
    pub model: &'a Model,
    pub package: PackageId,
    pub sdks: Each<Sdk>,
    pub markup: &'static dyn Markup,
    /// The root, and then each module that has something to show.
    pub modules: Vec<Module>,
    templates: Templates,
}

pub struct Module {
    pub id: ModuleId,
    /// Its resources and functions, which each have a page.
    pub callables: Vec<Decl>,
    /// Its types that none of the package's pages would show.
    pub unused_types: Vec<Decl>,
}

impl<'a> Site<'a> {
    pub fn new(
        model: &'a Arc<Model>,
        package: PackageId,
        shown: &Selection,
        format: Format,
    ) -> Result<Site<'a>, Error> {
        let (markup, templates): (&dyn Markup, _) = match format {
            Format::Html => (&Html, "docs/html"),
            Format::Markdown => (&Markdown, "docs/markdown"),
        };
        // Whole, since an example may use what has no page.
        let selection = &Arc::new(Selection::new(model, &Only::new())?);
        let sdks = Language::ALL
            .par_iter()
            .map(|&it| Sdk::holding(model, it, selection));
        let mut sdks = sdks.collect::<Vec<_>>().into_iter();
        let sdks = Each::new(|_| sdks.next().expect("one for each language"));
        Ok(Site {
            modules: modules(&sdks[Language::Rust], package, shown),
            model,
            package,
            sdks,
            markup,
            templates: Templates::new(templates)?,
        })
    }

    pub fn render(&self, template: &str, context: &impl Serialize) -> Result<String, Error> {
        self.templates.render(template, context)
    }

    /// Markdown that names no property.
    pub fn prose(&self, text: &str) -> String {
        prose::render(self.markup, text, &|_| None)
    }

    /// What each language's backend answers.
    pub fn ask(&self, question: impl Fn(&dyn Backend, &Sdk) -> String) -> Each<String> {
        Each::new(|language| question(language.backend(), &self.sdks[language]))
    }

    pub fn name(&self, decl: Decl) -> Each<String> {
        self.ask(|_, sdk| sdk.names.declaration(decl).to_owned())
    }

    pub fn property(&self, owner: Owner, position: usize) -> Each<String> {
        match owner {
            Owner::Arguments(id) if self.model[id].positional.is_some() => {
                self.ask(|backend, sdk| backend.parameter(sdk, id, position))
            }
            _ => self.ask(|_, sdk| sdk.names.properties(owner)[position].clone()),
        }
    }

    pub fn ty(&self, ty: &Type, direction: Direction) -> Each<String> {
        self.ask(|backend, sdk| backend.ty(sdk, ty, direction))
    }

    /// The names that paths and anchors are made of. They are lower-case and have no hyphen.
    pub fn slugs(&self) -> &Names {
        &self.sdks[Language::Rust].names
    }

    pub fn property_slug(&self, owner: Owner, position: usize) -> &str {
        unescaped(&self.slugs().properties(owner)[position])
    }

    /// The page of a resource or function.
    pub fn path(&self, decl: Decl) -> String {
        let directory = &self.slugs().module(self.slugs().module_of(decl)).directory;
        let stem = match self.slugs().file(decl) {
            // That is the module's own page, and no stem has a dot.
            "index" => "index.page".to_owned(),
            keyword if keyword.ends_with('_') => keyword.to_owned(),
            stem => stem.replace('_', "-"),
        };
        format!("{directory}{stem}.{}", self.markup.extension())
    }

    pub fn module_path(&self, module: ModuleId) -> String {
        let directory = &self.slugs().module(module).directory;
        format!("{directory}index.{}", self.markup.extension())
    }

    /// From a module's folder to the site's.
    pub fn root(&self, module: ModuleId) -> String {
        "../".repeat(self.slugs().module(module).path.len())
    }

    /// As the schema and `--only` spell it. It is empty for the root.
    pub fn module_title(&self, module: ModuleId) -> String {
        let first = self.sdks[Language::Rust]
            .module(module)
            .declarations
            .first();
        let first = first.filter(|_| self.slugs().module(module).parent.is_some());
        first.map_or(String::new(), |&it| self.model.header(it).module.join("/"))
    }

    pub fn provider(&self) -> Decl {
        Decl::Resource(self.model[self.package].provider)
    }

    /// The kind of provider that serves the package, if its schema says.
    pub fn provider_kind(&self) -> Option<&'a str> {
        let package = &self.model[self.package];
        let built_in = (package.name == "host").then_some("host");
        package.provider_kind().or(built_in)
    }
}

fn modules(sdk: &Sdk, package: PackageId, shown: &Selection) -> Vec<Module> {
    let own = sdk.packages.iter().filter(|it| it.id == package);
    let ids = Vec::from_iter(own.flat_map(|it| &it.modules).copied());
    let declared = |id| {
        let all = sdk.module(id).declarations.iter().copied();
        all.filter(|it| shown.declarations.contains(it))
    };
    let callables = ids
        .iter()
        .flat_map(|&id| declared(id))
        .filter(|&it| it.is_callable());
    let types_of = |decl| {
        references(&sdk.model, decl)
            .into_iter()
            .filter(|&it| !it.is_callable())
    };
    let used: HashSet<Decl> = closure(callables.collect(), |decl| types_of(decl).collect())
        .into_iter()
        .collect();
    let modules = ids.iter().map(|&id| {
        let mut callables = Vec::from_iter(declared(id).filter(|&it| it.is_callable()));
        callables.sort_by_key(|&it| sdk.names.file(it));
        Module {
            id,
            callables,
            unused_types: declared(id).filter(|it| !used.contains(it)).collect(),
        }
    });
    modules
        .filter(|it| !(it.callables.is_empty() && it.unused_types.is_empty()))
        .collect()
}
