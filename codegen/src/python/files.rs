//! Which file each declaration is in.
//!
//! A resource or function has a file, with the types that it alone uses, so that a program loads
//! little more than it names. A module's other types share a file.

use std::collections::{BTreeMap, HashMap, HashSet};

use pentaform_schema::{Decl, PackageId};

use crate::layout::{Package, Sdk, references};
use crate::names::ModuleId;

pub struct SourceFile {
    pub module: ModuleId,
    pub stem: String,
    pub declarations: Vec<Decl>,
    /// The package whose configuration it declares.
    pub config: Option<PackageId>,
}

/// For each declaration, the resource or function whose file it is in, or `None` if it is shared.
pub struct Homes(HashMap<Decl, Option<Decl>>);

impl Homes {
    /// Covers a package and those that it names.
    pub fn new(sdk: &Sdk, package: &Package) -> Homes {
        let mut homes = Homes(HashMap::new());
        let is_wanted =
            |it: &&Package| it.id == package.id || package.dependencies.contains(&it.id);
        let modules = sdk
            .packages
            .iter()
            .filter(is_wanted)
            .flat_map(|it| &it.modules);
        for &module in modules {
            for &decl in &sdk.module(module).declarations {
                match decl {
                    Decl::Resource(_) | Decl::Function(_) => homes.claim(sdk, decl, Some(decl)),
                    Decl::Union(_) => {}
                    // Types come after all that could have claimed them.
                    _ if !homes.0.contains_key(&decl) => homes.claim(sdk, decl, None),
                    _ => {}
                }
            }
        }
        homes
    }

    /// Gives `home` to `start` and the types of its module that it leads to. A second claim shares.
    fn claim(&mut self, sdk: &Sdk, start: Decl, home: Option<Decl>) {
        let module = sdk.names.module_of(start);
        let mut pending = vec![(start, home)];
        while let Some((decl, wanted)) = pending.pop() {
            let granted = match self.0.get(&decl) {
                None => wanted,
                Some(&held) if held.is_none() || held == wanted => continue,
                Some(_) => None,
            };
            self.0.insert(decl, granted);
            let is_own_type = |it: &Decl| !it.is_callable() && sdk.names.module_of(*it) == module;
            let next = references(&sdk.model, decl).into_iter().filter(is_own_type);
            pending.extend(next.map(|it| (it, granted)));
        }
    }

    pub fn stem(&self, sdk: &Sdk, decl: Decl) -> String {
        let home = self.0.get(&decl).copied().flatten();
        format!("_{}", home.map_or("types", |home| sdk.names.file(home)))
    }

    pub fn files(&self, sdk: &Sdk, module: ModuleId) -> Vec<SourceFile> {
        let mut by_stem: BTreeMap<String, Vec<Decl>> = BTreeMap::new();
        for &decl in &sdk.module(module).declarations {
            // A union is written out wherever it is used.
            if !matches!(decl, Decl::Union(_)) {
                by_stem.entry(self.stem(sdk, decl)).or_default().push(decl);
            }
        }
        let file = |stem, declarations, config| SourceFile {
            module,
            stem,
            declarations,
            config,
        };
        let mut files: Vec<SourceFile> = (by_stem.into_iter())
            .map(|(stem, declarations)| file(stem, in_order_of_use(sdk, &declarations), None))
            .collect();
        let name = sdk.names.module(module);
        if name.parent.is_none() && !sdk.model[name.package].config.is_empty() {
            files.push(file("_config".to_owned(), Vec::new(), Some(name.package)));
        }
        files
    }
}

/// Each declaration after those that it names, cycles aside: mypy analyses a whole file again for
/// each round of forward references.
fn in_order_of_use(sdk: &Sdk, declarations: &[Decl]) -> Vec<Decl> {
    let members: HashSet<Decl> = declarations.iter().copied().collect();
    let (mut entered, mut ordered) = (HashSet::new(), Vec::new());
    let mut pending: Vec<(Decl, bool)> = declarations.iter().rev().map(|&it| (it, false)).collect();
    while let Some((decl, is_ready)) = pending.pop() {
        if is_ready {
            ordered.extend(members.get(&decl));
        } else if entered.insert(decl) {
            pending.push((decl, true));
            let named = references(&sdk.model, decl).into_iter().rev();
            let here = named.filter(|it| members.contains(it) || matches!(it, Decl::Union(_)));
            pending.extend(here.map(|it| (it, false)));
        }
    }
    ordered
}
