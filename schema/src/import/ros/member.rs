//! Reads properties and attributes, with the types nested in them.

use serde_json::{Map, Value as Json};

use super::{constraints, names};
use crate::document::{Document, Entry, Node};
use crate::import::nested::{Interner, Nested, Shape};

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Member {
    pub name: String,
    pub wire_name: String,
    pub shape: Shape,
    pub description: String,
    pub required: bool,
    pub secret: bool,
    /// ROS cannot change it in place.
    pub frozen: bool,
    pub default: Option<Json>,
    pub limits: Map<String, Json>,
}

pub(super) struct Reader<'a> {
    pub document: &'a Document<'a>,
    pub nested: Interner<Nested<Member>>,
}

impl Reader<'_> {
    /// `is_editable` says whether what holds them can be changed in place.
    pub(super) fn members(&mut self, entries: &[Entry], is_editable: bool) -> Vec<Member> {
        let document = self.document;
        let mut members = Vec::new();
        for (wire_name, node) in entries {
            let frozen = is_editable && !allows_update(document, node);
            let (shape, limits) = self.shape(node, is_editable && !frozen);
            let default = node.get("Default").map(Node::to_json);
            members.push(Member {
                required: document.flag(node, "Required") && default.is_none(),
                frozen,
                default,
                limits,
                ..self.member(wire_name, node, shape, &members)
            });
        }
        members
    }

    pub(super) fn attributes(&self, entries: &[Entry], properties: &[Member]) -> Vec<Member> {
        let mut attributes = Vec::new();
        for (wire_name, node) in entries {
            let shape = match properties.iter().find(|it| it.wire_name == **wire_name) {
                Some(property) => property.shape.clone(),
                None if names::is_text(wire_name) => Shape::Scalar("string"),
                None => Shape::Any,
            };
            attributes.push(self.member(wire_name, node, shape, &attributes));
        }
        attributes
    }

    fn member(&self, wire_name: &str, node: &Node, shape: Shape, earlier: &[Member]) -> Member {
        let is_free = |name: &String| earlier.iter().all(|it| it.name != *name);
        let camel = names::camel(wire_name);
        let numbered = (2..).map(|number| format!("{camel}{number}"));
        let mut choices = [camel.clone()].into_iter().chain(numbered);
        let description = self.document.text(node, "Description").unwrap_or_default();
        Member {
            name: choices.find(is_free).unwrap_or_default(),
            wire_name: wire_name.to_owned(),
            secret: names::is_secret(wire_name)
                && matches!(shape, Shape::Scalar("string") | Shape::Any),
            shape,
            description: description.trim().to_owned(),
            required: false,
            frozen: false,
            default: None,
            limits: Map::new(),
        }
    }

    fn shape(&mut self, node: &Node, is_editable: bool) -> (Shape, Map<String, Json>) {
        let document = self.document;
        let Some(kind) = document.text(node, "Type").map(str::to_ascii_lowercase) else {
            document.error(node, "this has no `Type`", "give it one, such as `string`");
            return (Shape::Any, Map::new());
        };
        let mut limits = constraints::limits(document, node, &kind);
        let fields = document.entries(node, "Schema");
        let element = fields.iter().find(|(name, _)| **name == *"*");
        let shape = match kind.as_str() {
            "string" => match limits.remove("allowed") {
                Some(Json::Array(values)) => self.nested.intern(Nested::Enum(values)),
                _ => Shape::Scalar("string"),
            },
            "integer" => Shape::Scalar("integer"),
            "number" => Shape::Scalar("number"),
            "boolean" => Shape::Scalar("boolean"),
            "map" if element.is_none() && !fields.is_empty() => {
                // Where no field allows an update though the whole does, the flags were never set.
                let are_told = fields.iter().any(|(_, it)| allows_update(document, it));
                let members = self.members(fields, is_editable && are_told);
                limits.clear();
                self.nested.intern(Nested::Object(members))
            }
            "list" | "map" => {
                // An element's own `UpdateAllowed` says nothing: the list's covers adding and removing.
                let (item, mut of_items) = match element {
                    Some((_, element)) => self.shape(element, is_editable),
                    None => (Shape::Any, Map::new()),
                };
                of_items.extend(limits.remove_entry("allowed"));
                if !of_items.is_empty() {
                    limits.insert("items".to_owned(), of_items.into());
                }
                match kind.as_str() {
                    "list" => Shape::List(Box::new(item)),
                    _ => Shape::Map(Box::new(item)),
                }
            }
            "any" | "json" => Shape::Any,
            _ => {
                let message = format!("the type `{kind}` is not known, so any value is taken");
                document.warn(node, message, "correct it if it is misspelt");
                Shape::Any
            }
        };
        (shape, limits)
    }
}

fn allows_update(document: &Document, property: &Node) -> bool {
    document.flag(property, "UpdateAllowed") && !document.flag(property, "Immutable")
}
