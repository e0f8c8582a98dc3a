//! The tree of modules as one language sees it.

use std::collections::{BTreeMap, HashMap};

use pentaform_schema::{Decl, Model, PackageId};

use super::packages::PackageName;
use super::rules::Rules;
use super::scope::{Claim, Scope, UNDERSCORE, unescaped};
use super::{Case, overrides};
use crate::Language;

/// A module of one language's SDKs. Schema modules that the language spells alike are one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModuleId(pub(super) usize);

impl ModuleId {
    /// Equal to no module's id.
    pub(crate) const NONE: ModuleId = ModuleId(usize::MAX);
}

#[derive(Debug)]
pub struct ModuleName {
    pub package: PackageId,
    /// `None` for a package's root.
    pub parent: Option<ModuleId>,
    /// Identifiers from the package down; empty for its root.
    pub path: Vec<String>,
    /// The path as folders, each followed by `/`, so that a file name can follow: `core/v1/`.
    pub directory: String,
    /// A snake_case name that no other module of any package has, for imports: `aws_ec2`.
    pub alias: String,
    /// By their spelling before clashes are settled.
    pub(super) children: BTreeMap<String, ModuleId>,
    /// All of the model's, methods too.
    pub(super) declarations: Vec<Decl>,
}

impl ModuleName {
    fn new(package: PackageId, parent: Option<ModuleId>) -> ModuleName {
        ModuleName {
            package,
            parent,
            path: Vec::new(),
            directory: String::new(),
            alias: String::new(),
            children: BTreeMap::new(),
            declarations: Vec::new(),
        }
    }
}

pub(super) struct Tree {
    /// Each package's root is at the package's position, and a parent is before its children.
    pub modules: Vec<ModuleName>,
    /// A declaration's module, and its position among the module's declarations.
    pub homes: HashMap<Decl, (ModuleId, usize)>,
}

impl Tree {
    pub fn new(model: &Model, language: Language, rules: &Rules, packages: &[PackageName]) -> Tree {
        let roots = model.package_ids().map(|id| ModuleName::new(id, None));
        let mut tree = Tree {
            modules: roots.collect(),
            homes: HashMap::new(),
        };
        let mut found = HashMap::new();
        for decl in model.declarations() {
            let header = match decl {
                Decl::Function(id) => model.header(model[id].receiver.map_or(decl, Decl::Resource)),
                _ => model.header(decl),
            };
            let module = *found
                .entry((header.package, &header.module))
                .or_insert_with(|| {
                    let path = overrides::module(&model[header.package], language, &header.module);
                    path.into_iter()
                        .fold(ModuleId(header.package.0), |parent, part| {
                            tree.child(parent, rules.cases.module.apply(part))
                        })
                });
            let siblings = &mut tree.modules[module.0].declarations;
            tree.homes.insert(decl, (module, siblings.len()));
            siblings.push(decl);
        }
        for parent in 0..tree.modules.len() {
            tree.name_children(parent, rules);
        }
        tree.name_aliases(rules, packages);
        tree
    }

    fn child(&mut self, parent: ModuleId, spelling: String) -> ModuleId {
        let next = ModuleId(self.modules.len());
        let package = self.modules[parent.0].package;
        let child = *self.modules[parent.0]
            .children
            .entry(spelling)
            .or_insert(next);
        if child == next {
            self.modules.push(ModuleName::new(package, Some(parent)));
        }
        child
    }

    fn name_children(&mut self, parent: usize, rules: &Rules) {
        let parent = &self.modules[parent];
        let case = rules.cases.module;
        let mut scope = Scope::on_disk(rules).without(rules.reserved.modules);
        if parent.parent.is_none() {
            scope = scope.without(rules.reserved.root_modules);
        }
        let claims = parent.children.keys().map(|spelling| match case {
            Case::Pascal | Case::Camel | Case::Schema => {
                Claim::or_with(spelling, spelling, "module", case)
            }
            _ => Claim::new(
                spelling,
                vec![spelling.clone(), spelling.clone() + UNDERSCORE],
                case,
            ),
        });
        // The provider keeps its name in a root that it shares with modules.
        let is_shared_root = rules.modules_share_scope && parent.parent.is_none();
        let allowed = |_: &Claim, name: &str| !(is_shared_root && name == "Provider");
        let granted = scope.grant_if(&claims.collect::<Vec<_>>(), allowed);
        let children: Vec<ModuleId> = parent.children.values().copied().collect();
        let (path, directory) = (parent.path.clone(), parent.directory.clone());
        for (child, granted) in children.into_iter().zip(granted) {
            let child = &mut self.modules[child.0];
            child.directory = format!("{directory}{}/", unescaped(&granted.name));
            child.path = path.iter().cloned().chain([granted.name]).collect();
        }
    }

    fn name_aliases(&mut self, rules: &Rules, packages: &[PackageName]) {
        let claims = self.modules.iter().map(|module| {
            let place = format!("{}/{}", packages[module.package.0].folder, module.directory);
            Claim::new(&place, vec![place.clone()], Case::Snake).ranked(module.path.len())
        });
        let granted = Scope::identifiers(rules).grant(&claims.collect::<Vec<_>>());
        for (module, granted) in self.modules.iter_mut().zip(granted) {
            module.alias = granted.name;
        }
    }
}
