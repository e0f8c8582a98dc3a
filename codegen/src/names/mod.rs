//! The one naming pass: every name in every language. `docs/names.md` has the rules.
//!
//! Names come from the whole model, never from a selection. All are ASCII and final: keywords are
//! already escaped. Only packages and modules are named up front; the rest is worked out when it is
//! first asked for, so the engine pays only for the resources that a program uses.

pub mod builtin_modules;
mod case;
mod declarations;
mod members;
mod modules;
mod overrides;
mod packages;
mod rules;
mod scope;

use std::sync::{Arc, OnceLock};

use pentaform_schema::{Decl, EnumId, FunctionId, Model, Owner, PackageId, ResourceId, UnionId};

pub use self::case::Case;
use self::declarations::DeclName;
use self::members::ResourceMembers;
use self::modules::Tree;
pub use self::modules::{ModuleId, ModuleName};
pub use self::packages::PackageName;
pub(crate) use self::rules::{Cases, Derived, Reserved, Words, trailing_underscore};
pub use self::rules::{Kind, Rules};
pub use self::scope::unescaped;
use self::scope::{Claim, Scope};
use crate::Language;

/// A model's names in one language. Lists of names are in the order of the model's own lists.
pub struct Names {
    model: Arc<Model>,
    language: Language,
    rules: &'static Rules,
    packages: Vec<PackageName>,
    tree: Tree,
    by_module: Lazy<Vec<DeclName>>,
    resources: Lazy<ResourceMembers>,
    arguments: Lazy<Vec<String>>,
    objects: Lazy<Vec<String>>,
    configs: Lazy<Vec<String>>,
    enums: Lazy<Vec<String>>,
    unions: Lazy<Vec<String>>,
}

type Lazy<T> = Vec<OnceLock<T>>;

fn lazy<T, U>(items: &[U]) -> Lazy<T> {
    items.iter().map(|_| OnceLock::new()).collect()
}

impl Names {
    pub fn new(model: &Arc<Model>, language: Language) -> Names {
        let rules = language.rules();
        let packages = packages::name_packages(model, language, rules);
        let tree = Tree::new(model, language, rules, &packages);
        Names {
            model: Arc::clone(model),
            language,
            rules,
            packages,
            by_module: lazy(&tree.modules),
            tree,
            resources: lazy(&model.resources),
            arguments: lazy(&model.functions),
            objects: lazy(&model.objects),
            configs: lazy(&model.packages),
            enums: lazy(&model.enums),
            unions: lazy(&model.unions),
        }
    }

    pub fn package(&self, id: PackageId) -> &PackageName {
        &self.packages[id.0]
    }

    pub fn root(&self, package: PackageId) -> ModuleId {
        ModuleId(package.0)
    }

    pub fn module(&self, id: ModuleId) -> &ModuleName {
        &self.tree.modules[id.0]
    }

    pub fn module_of(&self, decl: Decl) -> ModuleId {
        self.tree.homes[&decl].0
    }

    /// Its name in its module.
    pub fn declaration(&self, decl: Decl) -> &str {
        &self.declaration_names(decl).own.name
    }

    /// The name made by one of the [`Rules::derived`] patterns for its kind.
    pub fn derived(&self, decl: Decl, pattern: &str) -> &str {
        self.derived_member(decl, pattern, 0)
    }

    /// The name made by a `{member}` pattern for the member or variant at `position`.
    pub fn derived_member(&self, decl: Decl, pattern: &str, position: usize) -> &str {
        let derived = &self.declaration_names(decl).derived;
        let first = derived.iter().position(|(made_by, _)| *made_by == pattern);
        let first = first.unwrap_or_else(|| panic!("the rules derive no `{pattern}` for {decl:?}"));
        &derived[first + position].1
    }

    /// A file stem that no other declaration or submodule in its module has, in any case.
    pub fn file(&self, decl: Decl) -> &str {
        &self.declaration_names(decl).file
    }

    /// Its name from the package down, for messages: `aws.ec2.Vpc`, `aws::ec2::Vpc`.
    pub fn qualified(&self, decl: Decl) -> String {
        let module = self.module(self.module_of(decl));
        let mut parts = vec![self.package(module.package).name.as_str()];
        parts.extend(module.path.iter().map(String::as_str));
        parts.push(self.declaration(decl));
        parts.join(if self.language == Language::Rust {
            "::"
        } else {
            "."
        })
    }

    pub fn properties(&self, owner: Owner) -> &[String] {
        let reserved = &self.rules.reserved;
        let (cell, decl, reserved) = match owner {
            Owner::Inputs(id) => return &self.resource_members(id).inputs,
            Owner::Outputs(id) => return &self.resource_members(id).outputs,
            Owner::Arguments(id) => (
                &self.arguments[id.0],
                Some(Decl::Function(id)),
                reserved.arguments,
            ),
            Owner::Object(id) => (&self.objects[id.0], Some(Decl::Object(id)), reserved.object),
            Owner::Config(id) => (&self.configs[id.0], None, reserved.config),
        };
        cell.get_or_init(|| self.name_properties(owner, decl, reserved))
    }

    /// The language's name for the property with this schema name.
    pub fn property(&self, owner: Owner, schema_name: &str) -> Option<&str> {
        Some(&self.properties(owner)[self.model.property_position(owner, schema_name)?])
    }

    pub fn methods(&self, resource: ResourceId) -> &[String] {
        &self.resource_members(resource).methods
    }

    /// What a function is called on its receiver, if it is a method.
    pub fn method(&self, id: FunctionId) -> Option<&str> {
        let resource = self.model[id].receiver?;
        let mut methods = self.model[resource].methods.iter();
        Some(&self.methods(resource)[methods.position(|it| it.function == id)?])
    }

    pub fn enum_members(&self, id: EnumId) -> &[String] {
        let (case, reserved) = (
            self.rules.cases.enum_member,
            self.rules.reserved.enum_members,
        );
        self.enums[id.0].get_or_init(|| self.name_choices(Decl::Enum(id), case, reserved))
    }

    pub fn variants(&self, id: UnionId) -> &[String] {
        let (case, reserved) = (self.rules.cases.variant, self.rules.reserved.variants);
        self.unions[id.0].get_or_init(|| self.name_choices(Decl::Union(id), case, reserved))
    }

    /// A function's inputs as parameters, in the order of its `inputs`.
    pub fn parameters(&self, function: FunctionId) -> Vec<String> {
        let inputs = self.model[function].inputs.iter();
        self.variables(inputs.map(|input| input.name.as_str()), &[])
    }

    /// Distinct variables made from `texts`, none of them in `taken`.
    pub fn variables<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
        taken: &[&str],
    ) -> Vec<String> {
        let case = self.rules.cases.variable;
        let claims = texts
            .into_iter()
            .map(|text| Claim::new(text, members::member_wishes(text, case), case));
        let mut scope = Scope::identifiers(self.rules)
            .without(self.rules.reserved.variables)
            .without(taken);
        scope::names(scope.grant(&claims.collect::<Vec<_>>()))
    }

    fn declaration_names(&self, decl: Decl) -> &DeclName {
        let (module, position) = self.tree.homes[&decl];
        let name_all = || self.name_declarations(self.module(module));
        &self.by_module[module.0].get_or_init(name_all)[position]
    }

    fn resource_members(&self, id: ResourceId) -> &ResourceMembers {
        self.resources[id.0].get_or_init(|| self.name_resource_members(id))
    }
}
