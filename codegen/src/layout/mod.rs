//! What one language's SDKs hold, arranged as a backend walks it: packages, modules, declarations.

pub(crate) mod owner;
pub(crate) mod part;
mod selection;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use pentaform_schema::{Decl, Function, Literal, Model, ObjectId, Owner, PackageId, Property};

pub use self::selection::{Only, check_only, declaration_in};
pub(crate) use self::selection::{Selection, closure, references};
use crate::names::{ModuleId, Names};
use crate::program::{Frame, Program};
use crate::{Error, File, GoModules, Language};

pub struct Sdk {
    pub model: Arc<Model>,
    pub language: Language,
    pub names: Names,
    /// The root packages, and the others as far as they are referred to.
    pub packages: Vec<Package>,
    pub(crate) go_modules: Option<GoModules>,
    modules: BTreeMap<ModuleId, Module>,
    selection: Arc<Selection>,
}

#[derive(Debug)]
pub struct Package {
    pub id: PackageId,
    /// Sorted by path, so the root is first. A module that only holds others is among them.
    pub modules: Vec<ModuleId>,
    /// The other packages that it names.
    pub dependencies: Vec<PackageId>,
    /// Groups of two or more of its modules that all lead to each other.
    pub cycles: Vec<Vec<ModuleId>>,
}

#[derive(Debug, Default)]
pub struct Module {
    /// Sorted by name.
    pub children: Vec<ModuleId>,
    /// Resources, functions, objects, enums, then unions. Methods go with their resources.
    pub declarations: Vec<Decl>,
    /// The other modules that its declarations name, in any package.
    pub refers_to: BTreeSet<ModuleId>,
}

impl Sdk {
    /// What `only` names, and all that it needs.
    pub fn new(model: &Arc<Model>, language: Language, only: &Only) -> Result<Sdk, Error> {
        let selection = Arc::new(Selection::new(model, only)?);
        Ok(Sdk::holding(model, language, &selection))
    }

    /// For a selection that several languages share.
    pub(crate) fn holding(
        model: &Arc<Model>,
        language: Language,
        selection: &Arc<Selection>,
    ) -> Sdk {
        let names = Names::new(model, language);
        let mut modules: BTreeMap<ModuleId, Module> = BTreeMap::new();
        for &decl in &selection.declarations {
            let id = names.module_of(decl);
            let module = modules.entry(id).or_default();
            module.declarations.push(decl);
            let named = references(model, decl)
                .into_iter()
                .map(|it| names.module_of(it));
            module.refers_to.extend(named.filter(|&other| other != id));
        }
        let parent = |id: ModuleId| names.module(id).parent;
        let held = closure(modules.keys().copied().collect(), |id| {
            Vec::from_iter(parent(id))
        });
        let mut held = Vec::from_iter(held);
        held.sort_by_key(|&id| &names.module(id).path);
        let mut by_package: BTreeMap<PackageId, Vec<ModuleId>> = BTreeMap::new();
        for id in held {
            by_package
                .entry(names.module(id).package)
                .or_default()
                .push(id);
            modules.entry(id).or_default();
            if let Some(parent) = parent(id) {
                modules.entry(parent).or_default().children.push(id);
            }
        }
        let packages = by_package.into_iter().map(|(id, own)| {
            let named = own.iter().flat_map(|module| &modules[module].refers_to);
            let named: BTreeSet<_> = named.map(|&module| names.module(module).package).collect();
            Package {
                id,
                dependencies: named.into_iter().filter(|&other| other != id).collect(),
                cycles: cycles(&own, &modules),
                modules: own,
            }
        });
        Sdk {
            model: Arc::clone(model),
            language,
            packages: packages.collect(),
            go_modules: None,
            names,
            modules,
            selection: Arc::clone(selection),
        }
    }

    /// `program` as one source file, at its path in a project.
    pub fn program(&self, program: &Program, frame: Frame) -> File {
        self.language.backend().program(self, program, frame)
    }

    /// A project's main file, which runs each of `entries` in turn.
    pub fn main(&self, entries: &[String]) -> Result<File, Error> {
        self.language.backend().main(entries)
    }

    pub fn module(&self, id: ModuleId) -> &Module {
        &self.modules[&id]
    }

    /// An owner's properties, each with its name in the language.
    pub(crate) fn properties(&self, owner: Owner) -> impl Iterator<Item = (&str, &Property)> {
        let names = self.names.properties(owner).iter().map(String::as_str);
        names.zip(self.model.properties(owner))
    }

    /// Whether the type needs an input form: a resource or function takes it, at any depth, or
    /// another SDK might.
    pub fn is_input(&self, decl: Decl) -> bool {
        self.selection.inputs.contains(&decl)
    }

    /// Whether the type needs an output form: a resource, a function or the config gives it, at any
    /// depth, or another SDK might.
    pub fn is_output(&self, decl: Decl) -> bool {
        self.selection.outputs.contains(&decl)
    }

    /// Whether the object is a variant of a selected union.
    pub(crate) fn is_variant(&self, object: ObjectId) -> bool {
        self.selection.variants.contains(&object)
    }

    /// The constants that an object sends itself, so that the engine can tell which variant of a
    /// union it is. The engine fills in those of any other object.
    pub(crate) fn tags(&self, object: ObjectId) -> impl Iterator<Item = (&Property, &Literal)> {
        let is_variant = self.is_variant(object);
        let properties = self.model[object].properties.iter();
        let sent = properties.filter(move |it| is_variant && !it.output_only);
        sent.filter_map(|it| Some((it, it.constant.as_ref()?)))
    }
}

/// A function's positional parameters that have no default: all up to the last required one.
pub(crate) fn positions_without_default(function: &Function) -> &[usize] {
    let order = function.positional.as_deref().unwrap_or_default();
    let last = (order.iter()).rposition(|&at| function.inputs[at].must_be_given());
    &order[..last.map_or(0, |last| last + 1)]
}

fn cycles(own: &[ModuleId], modules: &BTreeMap<ModuleId, Module>) -> Vec<Vec<ModuleId>> {
    let next = |id| Vec::from_iter(modules[&id].refers_to.iter().copied());
    let reach: BTreeMap<_, _> = own
        .iter()
        .map(|&id| (id, closure(next(id), next)))
        .collect();
    let groups = own
        .iter()
        .filter(|id| reach[id].contains(id))
        .filter_map(|id| {
            let is_mutual =
                |other: &ModuleId| reach[id].contains(other) && reach[other].contains(id);
            let group: Vec<ModuleId> = own.iter().copied().filter(is_mutual).collect();
            (group.len() > 1 && group[0] == *id).then_some(group)
        });
    groups.collect()
}
