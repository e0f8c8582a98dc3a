//! What a new version of a schema breaks in programs that were written against the old one.
//!
//! Each language is compared on its own, by its own names, and equal findings are then joined.

mod declarations;
mod properties;
#[cfg(test)]
mod tests;
mod types;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use pentaform_schema::{Decl, Model};
use serde::Serialize;

use crate::layout::{Only, Sdk, Selection};
use crate::names::Kind;
use crate::{Error, Language};

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Break {
    /// The old token of a declaration, or the package's name.
    pub subject: String,
    pub message: String,
    pub languages: Vec<Language>,
}

/// The breaks in `languages` from the root package of `old` to that of `new`, by subject.
pub fn breaks(
    old: &Arc<Model>,
    new: &Arc<Model>,
    languages: &[Language],
) -> Result<Vec<Break>, Error> {
    let whole = |model| Selection::new(model, &Only::new()).map(Arc::new);
    let (old_selection, new_selection) = (whole(old)?, whole(new)?);
    let mut joined: BTreeMap<(String, String), Vec<Language>> = BTreeMap::new();
    for language in Language::ALL
        .into_iter()
        .filter(|it| languages.contains(it))
    {
        let old = &Sdk::holding(old, language, &old_selection);
        let new = &Sdk::holding(new, language, &new_selection);
        let mut comparison = Comparison {
            old,
            new,
            language,
            successors: successors(old, new),
            subject: String::new(),
            found: Vec::new(),
        };
        comparison.compare_packages();
        comparison.found.sort();
        comparison.found.dedup();
        for finding in comparison.found {
            joined.entry(finding).or_default().push(language);
        }
    }
    let breaks = joined
        .into_iter()
        .map(|((subject, message), languages)| Break {
            subject,
            message,
            languages,
        });
    Ok(breaks.collect())
}

struct Comparison<'a> {
    old: &'a Sdk,
    new: &'a Sdk,
    language: Language,
    /// What each old declaration has become.
    successors: HashMap<Decl, Decl>,
    subject: String,
    found: Vec<(String, String)>,
}

impl Comparison<'_> {
    fn report(&mut self, message: impl Into<String>) {
        self.found.push((self.subject.clone(), message.into()));
    }

    /// `what` is followed by a space, or is empty for the subject itself.
    fn compare_names(&mut self, what: &str, old: &str, new: &str) {
        if old != new {
            self.report(format!("{what}`{old}` is now `{new}`"));
        }
    }

    /// Whether unions and optional values are the language's own, and not types with names.
    fn is_structural(&self) -> bool {
        matches!(self.language, Language::TypeScript | Language::Python)
    }
}

/// Pairs declarations of one kind by token or alias, or else by the name that a program uses.
fn successors(old: &Sdk, new: &Sdk) -> HashMap<Decl, Decl> {
    let (mut by_token, mut by_name) = (BTreeMap::new(), BTreeMap::new());
    for decl in new.model.declarations() {
        let kind = Kind::of(&new.model, decl);
        by_token.insert((kind, new.model.header(decl).token.as_str()), decl);
        if kind != Kind::Method {
            by_name.insert((kind, new.names.qualified(decl)), decl);
        }
        if let Decl::Resource(id) = decl {
            for alias in &new.model[id].aliases {
                by_token.entry((kind, alias)).or_insert(decl);
            }
        }
    }
    let successor = |decl| {
        let kind = Kind::of(&old.model, decl);
        let same_token = by_token.get(&(kind, old.model.header(decl).token.as_str()));
        let same_name = || match kind {
            Kind::Method => None,
            _ => by_name.get(&(kind, old.names.qualified(decl))),
        };
        Some((decl, *same_token.or_else(same_name)?))
    };
    old.model.declarations().filter_map(successor).collect()
}
