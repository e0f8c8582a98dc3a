//! Pentaform YAML: a resource's or a call's `options`.

use pentaform_schema::document::Node;

use super::Reader;
use crate::declarative::draft::Kind;
use crate::declarative::shapes::Shapes;
use crate::program::{Options, StepId};

pub const OF_CALLS: [&str; 3] = ["parent", "provider", "dependsOn"];
pub const OF_RESOURCES: [&str; 13] = [
    "parent",
    "provider",
    "dependsOn",
    "deletedWith",
    "protect",
    "createBeforeDelete",
    "retainOnDelete",
    "import",
    "ignoreChanges",
    "replaceOnChanges",
    "additionalSecretOutputs",
    "aliases",
    "timeouts",
];

impl<'d> Reader<'_, 'd> {
    pub(super) fn options(&self, owner: &'d Node, known: &[&str]) -> Options {
        let document = self.document;
        let Some(node) = (owner.get("options")).filter(|node| document.has_only(node, known))
        else {
            return Options::default();
        };
        let step = |key| self.step_named(node.get(key)?);
        let texts = |key| {
            let texts = document.texts(node, key).into_iter();
            texts
                .filter_map(|(_, node)| self.plain_text(node))
                .collect()
        };
        Options {
            parent: step("parent"),
            provider: step("provider"),
            depends_on: (document.list(node, "dependsOn").iter())
                .filter_map(|node| self.step_named(node))
                .collect(),
            deleted_with: step("deletedWith"),
            protect: node.get("protect").map(|_| document.flag(node, "protect")),
            create_before_delete: document.flag(node, "createBeforeDelete"),
            retain_on_delete: document.flag(node, "retainOnDelete"),
            import: node.get("import").and_then(|node| self.plain_text(node)),
            ignore_changes: texts("ignoreChanges"),
            replace_on_changes: texts("replaceOnChanges"),
            additional_secret_outputs: texts("additionalSecretOutputs"),
            aliases: texts("aliases"),
            timeouts: self.timeouts(node),
        }
    }

    fn step_named(&self, node: &'d Node) -> Option<StepId> {
        match self.term(node).kind {
            Kind::Step(step) if step < self.resources => return Some(StepId(step)),
            // A name that is not declared, which has been reported.
            Kind::Absent => {}
            _ => (self.document).error(node, "expected a resource", "write `${name}`"),
        }
        None
    }

    fn timeouts(&self, options: &Node) -> [Option<u64>; 3] {
        const OPERATIONS: [&str; 3] = ["create", "update", "delete"];
        let timeouts = options.get("timeouts");
        let timeouts = timeouts.filter(|node| self.document.has_only(node, &OPERATIONS));
        OPERATIONS.map(|operation| match timeouts?.get(operation)? {
            Node::Int(seconds @ 1..) => Some(seconds.unsigned_abs()),
            other => {
                self.document.wrong_kind(other, "a whole number of seconds");
                None
            }
        })
    }
}
