//! What both dialects that have functions ask of a document.

use pentaform_schema::did_you_mean;
use pentaform_schema::document::{Document, Node};

use super::draft::Check;

pub trait Shapes {
    /// Whether `node` is an object. Any key but the `known` is an error: none may go unheeded.
    fn has_only(&self, node: &Node, known: &[&str]) -> bool;

    /// Read as a program with no resources, a file that was cut short would delete them all.
    fn require_resources(&self, root: &Node, sections: [&str; 2]);

    /// A function's arguments, when it takes a list of `N`.
    fn arguments<'d, const N: usize>(&self, node: &'d Node, usage: &str) -> Option<&'d [Node; N]>;

    /// The position of the condition that `node` names.
    fn condition<'d>(&self, names: &[&str], node: &'d Node) -> Check<'d>;
}

impl Shapes for Document<'_> {
    fn has_only(&self, node: &Node, known: &[&str]) -> bool {
        let Node::Map(entries) = node else {
            self.wrong_kind(node, "an object");
            return false;
        };
        for (key, value) in entries.iter().filter(|(key, _)| !known.contains(&&**key)) {
            let keys = format!("the keys here are {}", known.join(", "));
            let hint = did_you_mean(key, known.iter().copied(), &keys);
            self.error(value, format!("`{key}` is not supported here"), hint);
        }
        true
    }

    fn require_resources(&self, root: &Node, [resources, outputs]: [&str; 2]) {
        let is_named = root.entries().iter().any(|(key, _)| &**key == resources);
        if root.get(resources).is_none() && (is_named || root.get(outputs).is_none()) {
            let hint = format!("write `{resources}: {{}}` if that is meant");
            self.error(root, "the program has no resources", hint);
        }
    }

    fn arguments<'d, const N: usize>(&self, node: &'d Node, usage: &str) -> Option<&'d [Node; N]> {
        let arguments = match node {
            Node::List(items) => (&**items).try_into().ok(),
            _ => None,
        };
        if arguments.is_none() {
            let message = format!("expected a list of {N} arguments");
            self.error(node, message, format!("write {usage}"));
        }
        arguments
    }

    fn condition<'d>(&self, names: &[&str], node: &'d Node) -> Check<'d> {
        let name = self.as_text(node).unwrap_or_default();
        match names.binary_search(&name) {
            Ok(position) => Check::Named(position, node),
            Err(_) => {
                let hint = did_you_mean(name, names.iter().copied(), "declare it");
                self.error(node, format!("there is no condition `{name}`"), hint);
                Check::All(Vec::new())
            }
        }
    }
}
