//! Which of its three classes each object type gets. Leaving out the rest keeps SDKs small.

use std::collections::HashSet;

use pentaform_schema::Decl;

use crate::layout::{Sdk, references};

pub struct Forms {
    /// Types that no resource or function uses, and all that they lead to.
    unconstrained: HashSet<Decl>,
}

impl Forms {
    pub fn new(sdk: &Sdk) -> Forms {
        let modules = sdk.packages.iter().flat_map(|package| &package.modules);
        let declarations = modules.flat_map(|&module| &sdk.module(module).declarations);
        let is_type = |decl: &Decl| matches!(decl, Decl::Object(_) | Decl::Union(_));
        let is_unused = |&decl: &Decl| !sdk.is_input(decl) && !sdk.is_output(decl);
        let types = declarations.copied().filter(is_type);
        let mut pending: Vec<Decl> = types.filter(is_unused).collect();
        let mut unconstrained = HashSet::new();
        while let Some(decl) = pending.pop() {
            if unconstrained.insert(decl) {
                pending.extend(references(&sdk.model, decl).into_iter().filter(is_type));
            }
        }
        Forms { unconstrained }
    }

    /// Whether it has a TypedDict.
    pub fn has_args(&self, sdk: &Sdk, object: Decl) -> bool {
        sdk.is_input(object) || self.unconstrained.contains(&object)
    }

    /// Whether it has a class for its values and one for its outputs.
    pub fn has_values(&self, sdk: &Sdk, object: Decl) -> bool {
        sdk.is_output(object) || self.unconstrained.contains(&object)
    }
}
