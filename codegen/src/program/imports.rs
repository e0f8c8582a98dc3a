//! The imports of a program in a language that takes each package whole, under an alias.

use std::collections::{BTreeMap, BTreeSet};

use pentaform_schema::{Decl, EnumId, PackageId};

use super::code::Code;
use super::script::Script;
use super::{Action, Program, Step};
use crate::layout::Sdk;

const CORE: (&str, &str) = ("pentaform", "pf");

pub(crate) struct Imports<'a> {
    sdk: &'a Sdk,
    aliases: BTreeMap<PackageId, String>,
    /// The alias of each module that is used.
    used: BTreeMap<String, String>,
}

impl<'a> Imports<'a> {
    /// With the program's script, whose variables avoid the aliases and what else the file names.
    pub fn new(sdk: &'a Sdk, program: &Program, named: &[&str]) -> (Self, Script<'a>) {
        let declared = program.declarations().into_iter();
        let packages = BTreeSet::from_iter(declared.map(|decl| sdk.model.header(decl).package));
        let wishes = packages
            .iter()
            .map(|&id| sdk.names.package(id).name.as_str());
        let own = [named, &[CORE.1]].concat();
        let aliases = sdk.names.variables(wishes, &own);
        let taken = own.into_iter().map(String::from).chain(aliases.clone());
        let imports = Imports {
            sdk,
            aliases: packages.into_iter().zip(aliases).collect(),
            used: BTreeMap::new(),
        };
        (imports, Script::new(sdk, program, taken))
    }

    pub fn core(&mut self, name: &str) -> String {
        self.used.insert(CORE.0.to_owned(), CORE.1.to_owned());
        format!("{}.{name}", CORE.1)
    }

    /// A step's class, or its function by the pattern of the output form.
    pub fn callee(&mut self, step: &Step, output_form: &str) -> String {
        match step.action {
            Action::Call(_) => self.derived(step.decl(), output_form),
            _ => self.declared(step.decl()),
        }
    }

    pub fn enum_member(&mut self, id: EnumId, position: usize) -> String {
        self.declared(Decl::Enum(id)) + "." + &self.sdk.names.enum_members(id)[position]
    }

    pub fn derived(&mut self, decl: Decl, pattern: &str) -> String {
        self.path_to(decl, self.sdk.names.derived(decl, pattern))
    }

    fn declared(&mut self, decl: Decl) -> String {
        self.path_to(decl, self.sdk.names.declaration(decl))
    }

    /// The way to `name`, which is that of `decl` or one derived from it.
    fn path_to(&mut self, decl: Decl, name: &str) -> String {
        let names = &self.sdk.names;
        let module = names.module(names.module_of(decl));
        let alias = &self.aliases[&module.package];
        (self.used).insert(names.package(module.package).import.clone(), alias.clone());
        let parts = [alias].into_iter().chain(&module.path).map(String::as_str);
        Vec::from_iter(parts.chain([name])).join(".")
    }

    /// A line for each module that is used, from its path and its alias.
    pub fn lines(&self, line: fn(&str, &str) -> Code) -> Option<Code> {
        let lines = self.used.iter().map(|(path, alias)| line(path, alias));
        (!self.used.is_empty()).then(|| Code::lines(lines))
    }
}
