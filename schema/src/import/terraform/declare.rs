//! Writes one Terraform type, and the types nested in it, as canonical declarations.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value as Json, json};

use super::shape::{Member, Shapes};
use super::words;
use crate::import::nested::{Home, Namer, Use};
use crate::import::scope::Scope;

const DEPRECATED: &str = "The provider has deprecated this.";

/// A member, with the declaration of its property.
type Property<'a> = (&'a Member, Json);

pub(super) struct Declarer<'a> {
    /// The name of the resource or function, with a capital.
    name: &'a str,
    shapes: &'a Shapes,
    namer: Namer<'a>,
}

impl<'a> Declarer<'a> {
    pub(super) fn new(
        prefix: String,
        name: &'a str,
        shapes: &'a Shapes,
        scope: &'a mut Scope,
    ) -> Declarer<'a> {
        let home = Home {
            prefix,
            owner: name,
            scope,
            suffix: "Block",
            token: |prefix, name| format!("{prefix}/{name}:{name}"),
        };
        let namer = Namer::new(home, shapes.uses);
        Declarer {
            name,
            shapes,
            namer,
        }
    }

    pub(super) fn resource(&mut self) -> Json {
        let properties = self.properties(&self.shapes.members, self.name);
        let mut resource = outputs(&properties);
        put_inputs(
            &mut resource,
            "inputProperties",
            "requiredInputs",
            &properties,
        );
        resource
    }

    pub(super) fn provider(&mut self) -> Json {
        let properties = self.properties(&self.shapes.members, self.name);
        let mut provider = json!({"type": "object"});
        put_inputs(
            &mut provider,
            "inputProperties",
            "requiredInputs",
            &properties,
        );
        provider
    }

    pub(super) fn function(&mut self) -> Json {
        let properties = self.properties(&self.shapes.members, self.name);
        let mut inputs = json!({"type": "object"});
        put_inputs(&mut inputs, "properties", "required", &properties);
        json!({"inputs": inputs, "outputs": outputs(&properties)})
    }

    /// The types that the declaration refers to, by token.
    pub(super) fn nested_types(mut self) -> Map<String, Json> {
        let mut types = Map::new();
        while let Some(nested) = self.namer.next_pending() {
            let mut properties =
                self.properties(&self.shapes.objects[nested.position], &nested.path);
            for (member, property) in &mut properties {
                if !member.configurable {
                    property["language"]["pentaform"]["outputOnly"] = true.into();
                }
            }
            // One type serves as input and output, so what a program may leave out is optional.
            let is_required = |it: &Member| it.required || !it.configurable && it.is_always_set();
            let mut ty = json!({"type": "object", "properties": listed(&properties, |_| true)});
            put_names(&mut ty, "required", &properties, is_required);
            annotate(&mut ty, nested.description, false);
            types.insert(nested.token, ty);
        }
        types
    }

    fn properties(&mut self, members: &'a [Member], parent: &str) -> Vec<Property<'a>> {
        let property = |member: &'a Member| {
            let at = Use {
                parent,
                name: &member.wire_name,
                description: &member.description,
            };
            let mut property = self.namer.reference(&member.shape, at);
            annotate(&mut property, &member.description, member.deprecated);
            if member.secret {
                property["secret"] = true.into();
            }
            let mut extend = |key: &str, applies: bool, value: Json| {
                if applies {
                    property["language"]["pentaform"][key] = value;
                }
            };
            let (wire_name, snake_name) = (&member.wire_name, &member.snake_name);
            extend("wireName", *wire_name != member.name, json!(wire_name));
            extend(
                "name",
                !words::survives_recasing(snake_name),
                json!(snake_name),
            );
            extend("set", member.is_set, true.into());
            extend("writeOnly", member.write_only, true.into());
            (member, property)
        };
        members.iter().map(property).collect()
    }
}

pub(super) fn annotate(declaration: &mut Json, description: &str, deprecated: bool) {
    if !description.is_empty() {
        declaration["description"] = without_site_links(description).into();
    }
    if deprecated {
        declaration["deprecationMessage"] = DEPRECATED.into();
    }
}

/// Links between the pages of a registry's site lead nowhere from an SDK, so only their text stays.
pub(super) fn without_site_links(markdown: &str) -> String {
    static LINK: LazyLock<Regex> = LazyLock::new(|| {
        let target = r"[./#][^)\s]*|[^):\s]+|https?://[^/)\s]+/providers/[^)\s]*";
        Regex::new(&format!(r"\[([^\[\]]+)\]\((?:{target})\)")).expect("the pattern is valid")
    });
    match markdown.contains("](") {
        true => LINK.replace_all(markdown, "$1").into_owned(),
        false => markdown.to_owned(),
    }
}

fn outputs(properties: &[Property]) -> Json {
    let is_output = |member: &Member| !member.write_only;
    let mut object = json!({"type": "object", "properties": listed(properties, is_output)});
    let is_required = |member: &Member| is_output(member) && member.is_always_set();
    put_names(&mut object, "required", properties, is_required);
    object
}

fn put_inputs(object: &mut Json, all: &str, required: &str, properties: &[Property]) {
    object[all] = listed(properties, |member| member.configurable);
    put_names(object, required, properties, |member| member.required);
}

fn listed(properties: &[Property], keep: impl Fn(&Member) -> bool) -> Json {
    let kept = properties.iter().filter(|(member, _)| keep(member));
    kept.map(|(member, property)| (member.name.clone(), property.clone()))
        .collect()
}

fn put_names(object: &mut Json, key: &str, all: &[Property], keep: impl Fn(&Member) -> bool) {
    let kept = all.iter().filter(|(member, _)| keep(member));
    let names: Vec<&str> = kept.map(|(member, _)| member.name.as_str()).collect();
    if !names.is_empty() {
        object[key] = names.into();
    }
}
