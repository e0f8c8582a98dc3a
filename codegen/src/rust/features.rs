//! A Cargo feature for each top-level module, which turns on all that the module names.

use std::collections::{BTreeMap, BTreeSet};

use pentaform_schema::PackageId;

use crate::layout::{Package, Sdk, closure};
use crate::names::{ModuleId, Names, unescaped};

pub struct Features {
    /// For the root and each top-level module, the others that it or a module inside it names, in
    /// any package.
    pub needs: BTreeMap<ModuleId, BTreeSet<ModuleId>>,
    /// The root and what it needs, which is built whatever the features.
    always: BTreeSet<ModuleId>,
}

impl Features {
    pub fn new(sdk: &Sdk, package: &Package) -> Features {
        let mut needs: BTreeMap<ModuleId, BTreeSet<ModuleId>> = BTreeMap::new();
        for &module in &package.modules {
            let top = top_level(&sdk.names, module);
            let named = sdk.module(module).refers_to.iter();
            let named = named.map(|&other| top_level(&sdk.names, other));
            let named = named.filter(|&other| other != top);
            needs.entry(top).or_default().extend(named);
        }
        let always = closure(vec![sdk.names.root(package.id)], |module| {
            needs.get(&module).into_iter().flatten().copied().collect()
        });
        Features { needs, always }
    }

    /// For an SDK that is part of another crate, and so has no features to leave a module out.
    pub fn none(package: &Package) -> Features {
        Features {
            needs: BTreeMap::new(),
            always: package.modules.iter().copied().collect(),
        }
    }

    /// The feature without which `module` is left out.
    pub fn gate<'a>(&self, names: &'a Names, module: ModuleId) -> Option<&'a str> {
        feature(names, module).filter(|_| !self.always.contains(&module))
    }

    /// The features of `dependency` that are needed whatever this package's own are.
    pub fn always_of<'a>(&self, names: &'a Names, dependency: PackageId) -> Vec<&'a str> {
        let theirs = (self.always.iter()).filter(|&&id| names.module(id).package == dependency);
        theirs.filter_map(|&id| feature(names, id)).collect()
    }
}

/// The feature of a top-level module.
pub fn feature(names: &Names, module: ModuleId) -> Option<&str> {
    match names.module(module).path.as_slice() {
        [name] => Some(unescaped(name)),
        _ => None,
    }
}

fn top_level(names: &Names, mut module: ModuleId) -> ModuleId {
    while let Some(parent) = names.module(module).parent
        && names.module(module).path.len() > 1
    {
        module = parent;
    }
    module
}
