//! Writes one resource type, and the types nested in it, as canonical declarations.

use serde_json::{Map, Value as Json, json};

use super::Item;
use super::member::{Member, Reader};
use crate::import::nested::{Home, Interner, Namer, Use, describe};
use crate::import::words::last_word_apart;

/// The resource or function, and its types by token.
pub(super) fn item(item: &Item, home: Home) -> (Json, Map<String, Json>) {
    let (document, node) = (item.document, item.node);
    let mut reader = Reader {
        document,
        nested: Interner::new(),
    };
    let properties = reader.members(document.entries(node, "Properties"), !item.is_function);
    let attributes = reader.attributes(document.entries(node, "Attributes"), &properties);
    let mut namer = Namer::new(home, reader.nested.uses);
    let nested = reader.nested.into_types();

    let mut inputs = object(&mut namer, &properties, &item.name);
    let mut outputs = Map::new();
    for attribute in &attributes {
        let ty = match (properties.iter()).find(|it| it.wire_name == attribute.wire_name) {
            Some(property) => type_of(&inputs["properties"][&property.name]),
            None => reference(&mut namer, attribute, &item.name),
        };
        outputs.insert(attribute.name.clone(), annotated(ty, attribute));
    }
    let mut declaration = json!({"type": "object", "properties": outputs});
    if item.is_function {
        declaration = json!({"inputs": inputs, "outputs": declaration});
    } else {
        declaration["inputProperties"] = inputs["properties"].take();
        if let Some(required) = inputs.get_mut("required") {
            declaration["requiredInputs"] = required.take();
        }
    }
    let description = document.text(node, "Description").unwrap_or_default();
    describe(&mut declaration, description.trim());
    declaration["language"]["pentaform"]["wireName"] = item.wire_type.into();

    (declaration, namer.declare_all(&nested, object))
}

fn object<'a>(namer: &mut Namer<'a>, members: &'a [Member], parent: &str) -> Json {
    let property = |it: &'a Member| (&it.name, annotated(reference(namer, it, parent), it));
    let properties = Json::from_iter(members.iter().map(property));
    let mut object = json!({"type": "object", "properties": properties});
    let required = members.iter().filter(|it| it.required);
    let required = Vec::from_iter(required.map(|it| it.name.as_str()));
    if !required.is_empty() {
        object["required"] = required.into();
    }
    object
}

fn reference<'a>(namer: &mut Namer<'a>, member: &'a Member, parent: &str) -> Json {
    let at = Use {
        parent,
        name: &last_word_apart(&member.wire_name),
        description: &member.description,
    };
    namer.reference(&member.shape, at)
}

/// A declared property's type alone, so that an attribute shares its nested types.
fn type_of(property: &Json) -> Json {
    let keys = ["$ref", "additionalProperties", "items", "type"].into_iter();
    Json::from_iter(keys.filter_map(|key| Some((key, property.get(key)?.clone()))))
}

fn annotated(mut property: Json, member: &Member) -> Json {
    describe(&mut property, &member.description);
    for (key, is_set) in [
        ("secret", member.secret),
        ("willReplaceOnChanges", member.frozen),
    ] {
        if is_set {
            property[key] = true.into();
        }
    }
    let ours = [
        (
            "wireName",
            (member.wire_name != member.name).then(|| json!(member.wire_name)),
        ),
        ("providerDefault", member.default.clone()),
        (
            "limits",
            (!member.limits.is_empty()).then(|| json!(member.limits)),
        ),
    ];
    for (key, value) in ours {
        if let Some(value) = value {
            property["language"]["pentaform"][key] = value;
        }
    }
    property
}
