//! Go forbids import cycles, but modules may refer to each other.
//!
//! The types that such modules take from each other are defined in one internal package, and each
//! module has aliases of its own. So a type's import path and name are the same either way.

use std::collections::{BTreeMap, BTreeSet};

use pentaform_schema::Decl;

use crate::layout::{Package, Sdk, closure, references};
use crate::names::{Case, ModuleId};

/// The name of every such internal package.
pub const SHARED: &str = "shared";

#[derive(Default)]
pub struct Cycles {
    members: BTreeMap<ModuleId, Member>,
    moved: BTreeSet<Decl>,
}

/// A module that is in a cycle.
pub struct Member {
    /// The cycle's internal package, followed by `/`.
    pub directory: String,
    /// What the module's names start with there. It has no underscore, so names stay distinct.
    pub prefix: String,
}

impl Cycles {
    pub fn new(sdk: &Sdk, package: &Package) -> Cycles {
        let mut cycles = Cycles::default();
        for (number, group) in package.cycles.iter().enumerate() {
            let mut prefixes = BTreeSet::new();
            for &module in group {
                let path = sdk.names.module(module).path.last();
                let stem = Case::Pascal.apply(path.map_or("root", String::as_str));
                let stem = stem.replace('_', "");
                let prefix = (1..)
                    .map(|n| match n {
                        1 => stem.clone(),
                        _ => format!("{stem}{n}"),
                    })
                    .find(|prefix| prefixes.insert(prefix.to_lowercase()))
                    .expect("some number is free");
                let directory = format!("internal/cycle{}/", number + 1);
                cycles.members.insert(module, Member { directory, prefix });
            }
            cycles.moved.extend(moved(sdk, group));
        }
        cycles
    }

    pub fn member(&self, module: ModuleId) -> Option<&Member> {
        self.members.get(&module)
    }

    /// Whether the declaration's types are defined in an internal package.
    pub fn is_moved(&self, decl: Decl) -> bool {
        self.moved.contains(&decl)
    }
}

/// What one of the group's modules takes from another, and what that needs within the group.
fn moved(sdk: &Sdk, group: &[ModuleId]) -> BTreeSet<Decl> {
    let home = |decl| sdk.names.module_of(decl);
    let needs = |decl| {
        let mut needed = references(&sdk.model, decl);
        needed.retain(|&other| group.contains(&home(other)));
        needed
    };
    let declarations = group.iter().flat_map(|&id| &sdk.module(id).declarations);
    let taken = declarations.flat_map(|&decl| {
        let needed = needs(decl).into_iter();
        needed.filter(move |&other| home(other) != home(decl))
    });
    closure(taken.collect(), needs)
}
