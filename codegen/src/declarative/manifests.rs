//! Kubernetes manifests. All their text is data.

use std::collections::HashMap;

use pentaform_schema::document::{Document, Node};

use super::draft::{Action, Draft, Kind, Step, Term};
use super::lookup::{self, Lookup};
use crate::program::{Options, StepId};

const MANIFEST: &str = "kubernetes:index:Manifest";

struct Object<'d> {
    node: &'d Node,
    api_version: &'d str,
    kind: &'d str,
    name: &'d str,
    namespace: Option<&'d str>,
}

pub fn draft<'d>(document: &Document, lookup: &Lookup, roots: &'d [Node]) -> Draft<'d> {
    let listed = |root: &'d Node| match root.get("kind").and_then(Node::text) {
        Some(kind) if kind.ends_with("List") && root.get("items").is_some() => {
            document.list(root, "items")
        }
        _ => std::slice::from_ref(root),
    };
    let objects = roots.iter().flat_map(listed);
    let objects = Vec::from_iter(objects.filter_map(|node| Object::read(document, node)));
    let defined: HashMap<_, _> = (objects.iter().enumerate())
        .filter_map(|(position, object)| Some((object.defines()?, StepId(position))))
        .collect();
    let steps = objects.iter().filter_map(|object| {
        let needed = object.needs().into_iter().flatten();
        let depends_on = needed.filter_map(|it| defined.get(&it).copied()).collect();
        object.step(document, lookup, depends_on)
    });
    Draft {
        steps: steps.collect(),
        ..Draft::default()
    }
}

/// What one object must wait for, where another in the file makes it.
#[derive(PartialEq, Eq, Hash)]
enum Prerequisite<'d> {
    Namespace(&'d str),
    Kind { group: &'d str, kind: &'d str },
}

impl<'d> Object<'d> {
    fn read(document: &Document, node: &'d Node) -> Option<Object<'d>> {
        let metadata = node.get("metadata").unwrap_or(&Node::Null);
        let (Some(api_version), Some(kind), Some(name)) = (
            document.text(node, "apiVersion"),
            document.text(node, "kind"),
            document.text(metadata, "name"),
        ) else {
            let hint = "each needs `apiVersion`, `kind` and `metadata.name`";
            document.error(node, "this is not a Kubernetes object", hint);
            return None;
        };
        node.walk(&mut |_, inner| {
            if let [(tag, _)] = inner.entries()
                && tag.starts_with('!')
            {
                let message = format!("the tag `{tag}` means nothing in a manifest");
                document.error(inner, message, "put the value in quotes");
            }
        });
        Some(Object {
            node,
            api_version,
            kind,
            name,
            namespace: document.text(metadata, "namespace"),
        })
    }

    fn defines(&self) -> Option<Prerequisite<'d>> {
        match self.kind {
            "Namespace" if self.api_version == "v1" => Some(Prerequisite::Namespace(self.name)),
            "CustomResourceDefinition" => {
                let spec = self.node.get("spec")?;
                let group = spec.get("group")?.text()?;
                let kind = spec.get("names")?.get("kind")?.text()?;
                Some(Prerequisite::Kind { group, kind })
            }
            _ => None,
        }
    }

    fn needs(&self) -> [Option<Prerequisite<'d>>; 2] {
        let (group, kind) = (self.api_version.split_once('/'), self.kind);
        [
            self.namespace.map(Prerequisite::Namespace),
            group.map(|(group, _)| Prerequisite::Kind { group, kind }),
        ]
    }

    fn step(
        &self,
        document: &Document,
        lookup: &Lookup,
        depends_on: Vec<StepId>,
    ) -> Option<Step<'d>> {
        let without = |keys: &[&str]| {
            let entries = self.node.entries().iter();
            let kept = entries.filter(|(key, _)| !keys.contains(&&**key));
            let kept = kept.map(|(key, value)| (&**key, Term::data(value)));
            Term::new(self.node, Kind::Map(kept.collect()))
        };
        let name = Vec::from_iter(self.namespace.into_iter().chain([self.name])).join("/");
        let kind = lookup::kind_name(self.api_version, self.kind);
        let typed = lookup.find(&kind, lookup::resource);
        let (resource, name, inputs) = match (typed, lookup.find(MANIFEST, lookup::resource)) {
            (Some(typed), _) => (typed, name, without(&["apiVersion", "kind", "status"])),
            (None, Some(untyped)) => {
                let inputs = Kind::Map(vec![("manifest", without(&["status"]))]);
                let name = match self.api_version.split_once('/') {
                    Some((group, _)) => format!("{}.{group}/{name}", self.kind),
                    None => format!("{}/{name}", self.kind),
                };
                (untyped, name, Term::new(self.node, inputs))
            }
            (None, None) => {
                let message = format!("none of the packages has the kind `{kind}`");
                let hint = "run `pentaform add crd:FILE`, or `pentaform add kubernetes`";
                document.error(self.node, message, hint);
                return None;
            }
        };
        Some(Step {
            at: self.node,
            name,
            action: Action::Declare(resource),
            inputs,
            options: Options {
                depends_on,
                ..Options::default()
            },
            condition: None,
        })
    }
}
