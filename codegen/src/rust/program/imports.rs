//! The paths that a Rust program names, and the `use` lines that they need.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use pentaform_schema::{Decl, Type};

use crate::layout::Sdk;
use crate::names::{ModuleId, unescaped};
use crate::program::code::{Code, code};
use crate::program::print::spaced;

/// Crates that a program names, and what it may import from the core.
const TAKEN: [&str; 4] = ["core", "pentaform", "serde_json", "std"];

pub struct Imports<'a> {
    sdk: &'a Sdk,
    /// What is imported from each path.
    items: RefCell<BTreeMap<String, BTreeSet<String>>>,
    /// The module that each short name stands for.
    modules: RefCell<BTreeMap<&'a str, ModuleId>>,
    uses_deprecated: Cell<bool>,
}

impl<'a> Imports<'a> {
    pub fn new(sdk: &'a Sdk) -> Self {
        Imports {
            sdk,
            items: RefCell::default(),
            modules: RefCell::default(),
            uses_deprecated: Cell::default(),
        }
    }

    fn add(&self, path: &str, name: &str) {
        let mut items = self.items.borrow_mut();
        items
            .entry(path.to_owned())
            .or_default()
            .insert(name.to_owned());
    }

    pub fn core(&self, name: &'static str) -> &'static str {
        self.add("pentaform", name);
        name
    }

    pub fn standard(&self, module: &str, name: &'static str) -> &'static str {
        self.add(&format!("std::{module}"), name);
        name
    }

    pub fn note(&self, deprecation: &Option<String>) {
        self.uses_deprecated
            .update(|it| it || deprecation.is_some());
    }

    /// Its last name, if no other module has that, and otherwise its whole path.
    fn module(&self, id: ModuleId) -> String {
        let module = self.sdk.names.module(id);
        let package = self.sdk.names.package(module.package);
        let path = Vec::from_iter([&package.import].into_iter().chain(&module.path).cloned());
        let short = module.path.last().unwrap_or(&package.name);
        let is_crate = TAKEN.contains(&short.as_str()) || short.starts_with("pentaform_");
        if is_crate || *self.modules.borrow_mut().entry(short).or_insert(id) != id {
            return path.join("::");
        }
        match module.path.is_empty() {
            true => self.add(&package.import, &format!("self as {short}")),
            false => self.add(&path[..path.len() - 1].join("::"), short),
        }
        short.clone()
    }

    pub fn path(&self, decl: Decl, name: &str) -> String {
        self.note(&self.sdk.model.header(decl).deprecation);
        format!("{}::{name}", self.module(self.sdk.names.module_of(decl)))
    }

    pub fn declared(&self, decl: Decl) -> String {
        self.path(decl, self.sdk.names.declaration(decl))
    }

    /// The type of a known value.
    pub fn ty(&self, ty: &Type) -> String {
        match ty {
            Type::Bool => "bool".to_owned(),
            Type::Int => "i64".to_owned(),
            Type::Number => "f64".to_owned(),
            Type::String => "String".to_owned(),
            Type::Any => self.core("Value").to_owned(),
            Type::Asset => self.core("Asset").to_owned(),
            Type::Archive => self.core("Archive").to_owned(),
            Type::List(element) => format!("Vec<{}>", self.ty(element)),
            Type::Map(entry) => {
                format!(
                    "{}<String, {}>",
                    self.standard("collections", "BTreeMap"),
                    self.ty(entry)
                )
            }
            Type::Object(id) => self.declared(Decl::Object(*id)),
            Type::Enum(id) => self.declared(Decl::Enum(*id)),
            Type::Union(id) => self.declared(Decl::Union(*id)),
            Type::Resource(id) => {
                format!(
                    "{}<{}>",
                    self.core("Reference"),
                    self.declared(Decl::Resource(*id))
                )
            }
        }
    }

    /// What goes at the top, if anything.
    pub fn header(&self, is_whole_file: bool) -> Option<Code> {
        let items = self.items.borrow();
        let line = |(path, names): (&String, &BTreeSet<String>)| {
            let mut names = Vec::from_iter(names.iter().map(String::as_str));
            names.sort_by_key(|&name| (!name.starts_with("self "), unescaped(name)));
            match names[..] {
                [only] => match only.strip_prefix("self ") {
                    Some(alias) => code!["use ", path, " ", alias, ";"],
                    None => code!["use ", path, "::", only, ";"],
                },
                _ => {
                    let names = Code::join(
                        names.into_iter().map(Code::from),
                        code![",", Code::line(" ").group()],
                    );
                    let inside = code![Code::line(""), names, Code::if_broken(",")];
                    code!["use ", path, "::{", inside.indent(), Code::line(""), "};"].group()
                }
            }
        };
        let (standard, ours): (Vec<_>, Vec<_>) =
            items.iter().partition(|it| it.0.starts_with("std::"));
        let allow =
            (is_whole_file && self.uses_deprecated.get()).then(|| code!["#![allow(deprecated)]"]);
        let groups = [standard, ours]
            .into_iter()
            .filter(|group| !group.is_empty());
        let groups = groups.map(|group| Code::lines(group.into_iter().map(line)));
        (!items.is_empty()).then(|| spaced(allow.into_iter().chain(groups)))
    }
}
