//! Writes one version of a kind, and the types nested in it, as canonical declarations.

use serde_json::{Map, Value as Json, json};

use super::shape::Member;
use crate::import::nested::{Home, Interner, Namer, Nested, Use, describe};
use crate::import::words::last_word_apart;

/// The provider fills in the first two, and a controller the last.
const NOT_INPUTS: [&str; 3] = ["apiVersion", "kind", "status"];

/// The resource, and its types by token.
pub(super) fn resource(
    home: Home,
    members: &[Member],
    nested: Interner<Nested<Member>>,
) -> (Json, Map<String, Json>) {
    let (owner, uses) = (home.owner, nested.uses);
    let nested = nested.into_types();
    let mut namer = Namer::new(home, uses);

    let mut resource = object(&mut namer, members, owner);
    let is_input = |member: &&Member| !NOT_INPUTS.contains(&member.name.as_str());
    let inputs = members.iter().filter(is_input);
    resource["inputProperties"] = (inputs.clone())
        .map(|it| (&it.name, resource["properties"][&it.name].clone()))
        .collect();
    resource["requiredInputs"] = required(inputs).into();

    (resource, namer.declare_all(&nested, object))
}

fn object<'a>(namer: &mut Namer<'a>, members: &'a [Member], parent: &str) -> Json {
    let property = |member: &'a Member| {
        let at = Use {
            parent,
            name: &last_word_apart(&member.name),
            description: &member.description,
        };
        let mut property = namer.reference(&member.shape, at);
        describe(&mut property, &member.description);
        if member.frozen {
            property["willReplaceOnChanges"] = true.into();
        }
        if !member.extension.is_empty() {
            property["language"]["pentaform"] = member.extension.clone().into();
        }
        (&member.name, property)
    };
    let properties = Json::from_iter(members.iter().map(property));
    let mut object = json!({"type": "object", "properties": properties});
    let required = required(members.iter());
    if !required.is_empty() {
        object["required"] = required.into();
    }
    object
}

fn required<'a>(members: impl Iterator<Item = &'a Member>) -> Vec<&'a str> {
    let members = members.filter(|member| member.required);
    members.map(|member| member.name.as_str()).collect()
}
