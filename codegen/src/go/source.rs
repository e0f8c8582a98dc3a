//! One source file's view of the model: how it spells types, and what it has to import for them.

use std::collections::BTreeMap;

use pentaform_schema::{Decl, Type};
use serde::Serialize;

use super::cycles::{Cycles, Member, SHARED};
use super::modules::{core_path, module_path};
use super::rules::{LOCALS, OUTPUT};
use crate::layout::Sdk;
use crate::names::ModuleId;

/// The package that a file is in.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Module(ModuleId),
    /// The internal package of this module's cycle.
    Shared(ModuleId),
    Program,
}

pub struct Source<'a> {
    pub sdk: &'a Sdk,
    pub cycles: &'a Cycles,
    pub place: Place,
    /// Variables that would hide an import of the same name.
    variables: Vec<String>,
    /// Local names by import path.
    imports: BTreeMap<String, String>,
    uses_core: bool,
    uses_raw: bool,
}

#[derive(Serialize)]
pub struct Import {
    /// Followed by a space, or empty where it is the path's last part.
    pub name: String,
    pub path: String,
}

pub fn package_name(sdk: &Sdk, module: ModuleId) -> &str {
    let module = sdk.names.module(module);
    let root = &sdk.names.package(module.package).name;
    module.path.last().unwrap_or(root)
}

impl<'a> Source<'a> {
    pub fn new(sdk: &'a Sdk, cycles: &'a Cycles, place: Place, variables: Vec<String>) -> Self {
        Source {
            sdk,
            cycles,
            place,
            variables,
            imports: BTreeMap::new(),
            uses_core: false,
            uses_raw: false,
        }
    }

    /// Sorted by path, as `gofmt` has them.
    pub fn imports(&self) -> Vec<Import> {
        let import = |(path, name): (&String, &String)| Import {
            name: match path.rsplit('/').next() == Some(name) {
                true => String::new(),
                false => format!("{name} "),
            },
            path: path.clone(),
        };
        let (mut imports, core) = (self.imports.clone(), core_path(self.sdk));
        imports.extend((self.uses_raw).then(|| (format!("{core}/raw"), "raw".to_owned())));
        imports.extend(self.uses_core.then(|| (core, "pf".to_owned())));
        imports.iter().map(import).collect()
    }

    /// Notes that the file names the core.
    pub fn use_core(&mut self) {
        self.uses_core = true;
    }

    /// Notes that the file names the core and its untyped base.
    pub fn use_raw(&mut self) {
        self.use_core();
        self.uses_raw = true;
    }

    fn import_as(&mut self, path: &str, name: &str) {
        if !self.imports.contains_key(path) {
            self.imports.insert(path.to_owned(), name.to_owned());
        }
    }

    pub fn import_path(&self, module: ModuleId, directory: &str) -> String {
        let root = module_path(self.sdk, self.sdk.names.module(module).package);
        let path = format!("{root}/{directory}");
        path.trim_end_matches('/').to_owned()
    }

    /// Imports a module, and gives its local name.
    pub fn import(&mut self, module: ModuleId) -> String {
        let names = self.sdk.names.module(module);
        let path = self.import_path(module, &names.directory);
        if let Some(name) = self.imports.get(&path) {
            return name.clone();
        }
        let is_taken = |name: &String| {
            LOCALS.contains(&name.as_str())
                || self.variables.contains(name)
                || self.imports.values().any(|taken| taken == name)
        };
        let mut name = package_name(self.sdk, module).to_owned();
        if is_taken(&name) {
            name.clone_from(&names.alias);
        }
        while is_taken(&name) {
            name.push('_');
        }
        self.import_as(&path, &name);
        name
    }

    /// A name in the internal package of the module's cycle.
    pub fn shared(&mut self, module: ModuleId, name: &str) -> String {
        let Member { directory, prefix } = self.cycles.member(module).expect("it is in a cycle");
        if matches!(self.place, Place::Shared(_)) {
            return format!("{prefix}_{name}");
        }
        self.import_as(&self.import_path(module, directory), SHARED);
        format!("{SHARED}.{prefix}_{name}")
    }

    fn qualify(&mut self, decl: Decl, name: &str) -> String {
        let home = self.sdk.names.module_of(decl);
        let cycle = |module| self.cycles.member(module).map(|it| &it.directory);
        match self.place {
            Place::Module(here) if here == home => name.to_owned(),
            Place::Module(here) | Place::Shared(here)
                if cycle(here).is_some() && cycle(here) == cycle(home) =>
            {
                self.shared(home, name)
            }
            _ => format!("{}.{name}", self.import(home)),
        }
    }

    pub fn name(&mut self, decl: Decl) -> String {
        self.qualify(decl, self.sdk.names.declaration(decl))
    }

    pub fn derived(&mut self, decl: Decl, pattern: &str) -> String {
        self.derived_member(decl, pattern, 0)
    }

    pub fn derived_member(&mut self, decl: Decl, pattern: &str, position: usize) -> String {
        self.qualify(decl, self.sdk.names.derived_member(decl, pattern, position))
    }

    fn core(&mut self, name: &str) -> String {
        self.use_core();
        format!("pf.{name}")
    }

    /// The type of a plain value.
    pub fn plain(&mut self, ty: &Type) -> String {
        match ty {
            Type::Bool => "bool".to_owned(),
            Type::Int => "int".to_owned(),
            Type::Number => "float64".to_owned(),
            Type::String => "string".to_owned(),
            Type::Any => "any".to_owned(),
            Type::Asset => self.core("Asset"),
            Type::Archive => self.core("Archive"),
            Type::List(element) => format!("[]{}", self.plain(element)),
            Type::Map(entry) => format!("map[string]{}", self.plain(entry)),
            Type::Object(id) => self.name(Decl::Object(*id)),
            Type::Enum(id) => self.name(Decl::Enum(*id)),
            Type::Union(id) => self.name(Decl::Union(*id)),
            Type::Resource(id) => {
                let resource = self.name(Decl::Resource(*id));
                self.core(&format!("Reference[{resource}]"))
            }
        }
    }

    /// The type of a plain value that is nil when absent.
    pub fn nullable(&mut self, ty: &Type) -> String {
        match ty {
            Type::Any | Type::List(_) | Type::Map(_) => self.plain(ty),
            _ => format!("*{}", self.plain(ty)),
        }
    }

    pub fn input(&mut self, ty: &Type) -> String {
        let plain = self.plain(ty);
        match ty {
            Type::Any => plain,
            _ => self.core(&format!("Input[{plain}]")),
        }
    }

    pub fn output(&mut self, ty: &Type, optional: bool) -> String {
        let generic = match ty {
            Type::Object(id) => return self.derived(Decl::Object(*id), OUTPUT),
            Type::List(element) => {
                let (plain, output) = (self.plain(element), self.output(element, false));
                format!("ListOutput[{plain}, {output}]")
            }
            Type::Map(entry) => {
                let (plain, output) = (self.plain(entry), self.output(entry, true));
                format!("MapOutput[{plain}, {output}]")
            }
            Type::Resource(id) => format!("ReferenceOutput[{}]", self.name(Decl::Resource(*id))),
            _ if optional && shows_absence(ty) => format!("OptionalOutput[{}]", self.plain(ty)),
            _ => format!("Output[{}]", self.plain(ty)),
        };
        self.core(&generic)
    }
}

/// Whether an optional output of this type is an `OptionalOutput`. The others keep their getters.
pub fn shows_absence(ty: &Type) -> bool {
    !matches!(
        ty,
        Type::Any | Type::List(_) | Type::Map(_) | Type::Object(_) | Type::Resource(_)
    )
}
