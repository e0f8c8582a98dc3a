//! The CEL rules that say that a field cannot change.

use crate::document::{Document, Node};

/// Names of properties, from the outermost.
pub(super) type Path = Vec<String>;

/// What the rules of `schema` freeze. The empty path is the value itself.
pub(super) fn frozen(document: &Document, schema: &Node) -> Vec<Path> {
    let rules = document.list(schema, "x-kubernetes-validations").iter();
    rules
        .filter_map(|rule| document.text(rule, "rule"))
        .flat_map(paths_in)
        .collect()
}

/// Only a plain conjunction is understood: elsewhere a comparison may have exceptions.
fn paths_in(rule: &str) -> Vec<Path> {
    let rule: String = rule.split_whitespace().collect();
    let inner = rule.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
    let rule = inner.unwrap_or(&rule);
    if rule.contains(['(', '|', '?', '"', '\'']) {
        return Vec::new();
    }
    rule.split("&&").filter_map(compared).collect()
}

/// The path in `self.a.b==oldSelf.a.b`, either way round.
fn compared(comparison: &str) -> Option<Path> {
    let (left, right) = comparison.split_once("==")?;
    let mut sides = [left, right].map(|side| side.split('.').map(str::to_owned).collect::<Path>());
    sides.sort();
    let [old, new] = sides;
    (old[0] == "oldSelf" && new[0] == "self" && old[1..] == new[1..]).then(|| new[1..].to_vec())
}
