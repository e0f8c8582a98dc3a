//! The names of one module.
//!
//! Clashes between two imported types are settled here, with the whole module at hand. Left to
//! the naming pass, their outcome would depend on which types `only` keeps.

use std::collections::{HashMap, HashSet};

/// What SDKs add to a declared name to derive another.
const DERIVED: [&str; 2] = ["args", "output"];

/// Names are held in lower case, since file names are made from them.
#[derive(Default)]
pub(super) struct Scope {
    taken: HashSet<String>,
    /// Declared and derived names, with the resource or function that each comes from.
    owners: HashMap<String, String>,
}

impl Scope {
    /// Names a resource or function, which yields only to one of the same name.
    pub(super) fn name_item(&mut self, wanted: &str) -> String {
        let name = first_free(wanted, "", |name| !self.is_taken(name));
        self.take(&name, &name);
        name
    }

    /// Names a type nested in `owner`, which also yields where a derived name would clash.
    pub(super) fn name_nested(&mut self, wanted: &str, suffix: &str, owner: &str) -> String {
        let is_ours = |form: String| self.owners.get(&form).is_none_or(|other| other == owner);
        let is_free = |name: &str| !self.is_taken(name) && forms(name).all(is_ours);
        let name = first_free(wanted, suffix, is_free);
        self.take(&name, owner);
        name
    }

    pub(super) fn take(&mut self, name: &str, owner: &str) {
        self.taken.insert(name.to_lowercase());
        for form in forms(name) {
            self.owners.insert(form, owner.to_owned());
        }
    }

    fn is_taken(&self, name: &str) -> bool {
        self.taken.contains(&name.to_lowercase())
    }
}

/// `wanted` as it is, or else with `suffix`, or else with a number too.
fn first_free(wanted: &str, suffix: &str, is_free: impl Fn(&str) -> bool) -> String {
    let numbered = (2..).map(|number| format!("{wanted}{suffix}{number}"));
    let plain = [wanted.to_owned(), format!("{wanted}{suffix}")];
    let mut choices = plain.into_iter().chain(numbered);
    choices.find(|name| is_free(name)).unwrap_or_default()
}

fn forms(name: &str) -> impl Iterator<Item = String> {
    let name = name.to_lowercase();
    let endings = [""].into_iter().chain(DERIVED);
    endings.map(move |ending| format!("{name}{ending}"))
}
