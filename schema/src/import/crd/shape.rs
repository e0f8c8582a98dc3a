//! Gives the fields of one version's OpenAPI schema their canonical types.

use serde_json::{Map, Value as Json, json};

use super::definition::is_object;
use super::limits::{Limits, Reader};
use super::metadata::{self, EMBEDDED, OWN};
use super::rules::{self, Path};
use crate::did_you_mean;
use crate::document::{Document, Node};
use crate::import::nested::{Interner, Nested, Shape};

const TYPES: [&str; 6] = ["array", "boolean", "integer", "number", "object", "string"];
const OPEN: &str = "x-kubernetes-preserve-unknown-fields";
/// The fields of every Kubernetes object, which are ours to describe.
const COMMON: [&str; 3] = ["apiVersion", "kind", "metadata"];

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Member {
    pub name: String,
    pub shape: Shape,
    pub required: bool,
    /// The server refuses to change it.
    pub frozen: bool,
    pub description: String,
    /// What goes under `language.pentaform`.
    pub extension: Map<String, Json>,
}

impl Member {
    fn new(name: &str, shape: Shape, required: bool, description: &str) -> Member {
        Member {
            name: name.to_owned(),
            shape,
            required,
            frozen: false,
            description: description.to_owned(),
            extension: Map::new(),
        }
    }
}

pub(super) struct Lowering<'a> {
    document: &'a Document<'a>,
    package: &'a str,
    in_status: bool,
    pub nested: Interner<Nested<Member>>,
    pub embeds: bool,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(document: &'a Document<'a>, package: &'a str) -> Lowering<'a> {
        Lowering {
            document,
            package,
            in_status: false,
            nested: Interner::new(),
            embeds: false,
        }
    }

    /// The top-level fields of an object, `status` among them.
    pub(super) fn root(&mut self, schema: Option<&'a Node>) -> Vec<Member> {
        let mut members = self.common(OWN);
        let schema = schema.filter(|schema| is_object(self.document, schema));
        if let Some(schema) = schema {
            let frozen = rules::frozen(self.document, schema);
            for (name, node) in self.document.entries(schema, "properties") {
                self.in_status = &**name == "status";
                if !COMMON.contains(&&**name) {
                    members.push(self.member(schema, name, node, &frozen));
                }
            }
        }
        if members.len() == COMMON.len() || schema.is_some_and(|it| self.is_open(it)) {
            for (name, description) in [
                ("spec", "The state that the object should have."),
                ("status", "What its controller has observed."),
            ] {
                if members.iter().all(|it| it.name != name) {
                    members.push(Member::new(name, untyped_map(), false, description));
                }
            }
        }
        members
    }

    fn common(&self, metadata: &str) -> Vec<Member> {
        let text =
            |name, description| Member::new(name, Shape::Scalar("string"), true, description);
        let token = metadata::token(self.package, metadata);
        let shape = Shape::Written(json!({"$ref": format!("#/types/{token}")}));
        let description = "The object's name, namespace, labels and annotations.";
        vec![
            text("apiVersion", "The object's API group and version."),
            text("kind", "The object's kind."),
            Member::new("metadata", shape, metadata == OWN, description),
        ]
    }

    /// `frozen` is what the rules around it freeze in `owner`.
    fn member(&mut self, owner: &Node, name: &str, schema: &'a Node, frozen: &[Path]) -> Member {
        let document = self.document;
        let is_ours = |path: &&Path| path.first().is_none_or(|first| first == name);
        let inherited = frozen.iter().filter(is_ours);
        let inherited = inherited.map(|path| path.iter().skip(1).cloned().collect());
        let (itself, inside): (Vec<Path>, _) = inherited
            .chain(rules::frozen(document, schema))
            .partition(Vec::is_empty);
        let (shape, limits) = self.shape(schema, &inside);

        let mut extension = Map::new();
        if !limits.is_empty() {
            extension.insert("limits".to_owned(), limits.into());
        }
        if let Some(default) = schema.get("default") {
            extension.insert("providerDefault".to_owned(), default.to_json());
        }
        let keys = document.texts(schema, "x-kubernetes-list-map-keys");
        let keys = Vec::from_iter(keys.into_iter().map(|(key, _)| key));
        extension.extend(match document.text(schema, "x-kubernetes-list-type") {
            _ if !matches!(shape, Shape::List(_)) => None,
            Some("set") => Some(("set".to_owned(), true.into())),
            Some("map") if !keys.is_empty() => Some(("mapKeys".to_owned(), keys.into())),
            _ => None,
        });

        let is_listed = (document.texts(owner, "required").iter()).any(|(it, _)| *it == name);
        let can_be_left_out = schema.get("default").is_some() || document.flag(schema, "nullable");
        Member {
            name: name.to_owned(),
            required: is_listed && !can_be_left_out,
            frozen: !itself.is_empty() && !self.in_status,
            description: self.description(schema, &shape),
            shape,
            extension,
        }
    }

    fn description(&self, schema: &Node, shape: &Shape) -> String {
        let of = |schema: &Node| self.document.prose(schema, "description");
        let text = of(schema).or_else(|| of(schema.get("items")?));
        let mut text = text.unwrap_or_default();
        let known = schema.get("properties").map_or(&[][..], Node::entries);
        if *shape == untyped_map() && !known.is_empty() {
            let names = Vec::from_iter(known.iter().map(|(name, _)| format!("`{name}`")));
            text = format!(
                "{}\n\nIt takes any keys, among them {}.",
                text.trim(),
                names.join(", ")
            );
        }
        text.trim().to_owned()
    }

    fn shape(&mut self, schema: &'a Node, frozen: &[Path]) -> (Shape, Limits) {
        let mut reader = Reader::new(self.document, schema);
        let shape = match self.type_of(schema) {
            Some("boolean") => {
                reader.allow(|it| matches!(it, Node::Bool(_)));
                Shape::Scalar("boolean")
            }
            Some(name @ ("integer" | "number")) => {
                reader.of_number();
                reader.allow(|it| matches!(it, Node::Int(_) | Node::Number(_)));
                Shape::Scalar(name)
            }
            Some("string") => match reader.members(|it| it.text().is_some()) {
                values if values.is_empty() => {
                    reader.of_text();
                    Shape::Scalar("string")
                }
                values => self.nested.intern(Nested::Enum(values)),
            },
            Some("int-or-string") => {
                reader.of_number();
                reader.of_text();
                reader.allow(|it| matches!(it, Node::Int(_) | Node::Text(_)));
                Shape::Written(json!({"oneOf": [{"type": "integer"}, {"type": "string"}]}))
            }
            Some("array") => {
                reader.lengths("minItems", "maxItems");
                Shape::List(self.element(schema.get("items"), &mut reader).into())
            }
            Some(_) => self.object(schema, frozen, &mut reader),
            None => Shape::Any,
        };
        (shape, reader.limits)
    }

    /// One of [`TYPES`], or `int-or-string`. A v1beta1 schema need not say.
    fn type_of(&self, schema: &Node) -> Option<&'static str> {
        let document = self.document;
        if !is_object(document, schema) {
            return None;
        }
        if let Some(reference) = schema.get("$ref") {
            let hint = "write the schema that it names in its place";
            document.error(reference, "Kubernetes allows no `$ref` here", hint);
        }
        let has = |key| schema.get(key).is_some();
        let choices = [
            document.list(schema, "anyOf"),
            document.list(schema, "oneOf"),
        ];
        let choices = choices.into_iter().flatten();
        let choices = Vec::from_iter(choices.map(|it| it.get("type").and_then(Node::text)));
        if document.flag(schema, "x-kubernetes-int-or-string")
            || schema.get("format").and_then(Node::text) == Some("int-or-string")
            || choices.len() == 2
                && ["integer", "string"]
                    .iter()
                    .all(|it| choices.contains(&Some(it)))
        {
            return Some("int-or-string");
        }
        let Some(name) = document.text(schema, "type").filter(|it| !it.is_empty()) else {
            let object = (has("properties") || has("additionalProperties")).then_some("object");
            return object.or(has("items").then_some("array"));
        };
        let known = TYPES.into_iter().find(|it| *it == name);
        if known.is_none() {
            let hint = did_you_mean(name, TYPES, &format!("use one of {}", TYPES.join(", ")));
            document.error(schema.get("type")?, format!("`{name}` is not a type"), hint);
        }
        known
    }

    /// The type of a list's elements or a map's values.
    fn element(&mut self, schema: Option<&'a Node>, reader: &mut Reader) -> Shape {
        match schema {
            None | Some(Node::Bool(_) | Node::List(_)) => Shape::Any,
            Some(schema) => {
                let (shape, limits) = self.shape(schema, &rules::frozen(self.document, schema));
                reader.of_elements(limits);
                shape
            }
        }
    }

    fn object(&mut self, schema: &'a Node, frozen: &[Path], reader: &mut Reader) -> Shape {
        let properties = self.document.entries(schema, "properties");
        // A typed object has no room for other keys. Nobody writes a status, so its types stay.
        if properties.is_empty() || self.is_open(schema) && !self.in_status {
            reader.lengths("minProperties", "maxProperties");
            let values = schema.get("additionalProperties");
            let values = values.filter(|_| properties.is_empty());
            return Shape::Map(self.element(values, reader).into());
        }
        let mut members = Vec::new();
        if self.document.flag(schema, "x-kubernetes-embedded-resource") {
            self.embeds = true;
            members = self.common(EMBEDDED);
        }
        let ours = members.len();
        for (name, node) in properties {
            if members[..ours].iter().all(|it| *it.name != **name) {
                members.push(self.member(schema, name, node, frozen));
            }
        }
        self.nested.intern(Nested::Object(members))
    }

    /// Whether it takes keys besides its properties.
    fn is_open(&self, schema: &Node) -> bool {
        let others = schema.get("additionalProperties");
        self.document.flag(schema, OPEN)
            || others.is_some_and(|it| !matches!(it, Node::Bool(false)))
    }
}

fn untyped_map() -> Shape {
    Shape::Map(Shape::Any.into())
}
