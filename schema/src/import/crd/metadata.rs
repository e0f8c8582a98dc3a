//! The types of an object's `metadata`, which each package has for itself.

use serde_json::{Map, Value as Json, json};

/// The metadata of a resource, which has a name, and fields that the server sets.
pub(super) const OWN: &str = "ObjectMeta";
/// That of an object inside another, which is only a template.
pub(super) const EMBEDDED: &str = "EmbeddedObjectMeta";
const OWNER: &str = "OwnerReference";

pub(super) fn token(package: &str, name: &str) -> String {
    format!("{package}:index:{name}")
}

pub(super) fn types(package: &str, embeds: bool) -> Map<String, Json> {
    let mut own = writable(package);
    for name in ["name", "namespace"] {
        own[name]["willReplaceOnChanges"] = true.into();
    }
    for (name, ty, description) in [
        (
            "uid",
            "string",
            "Tells this object from earlier ones of the same name.",
        ),
        (
            "resourceVersion",
            "string",
            "Changes whenever the object is written.",
        ),
        (
            "generation",
            "integer",
            "Counts the changes to the object's desired state.",
        ),
        (
            "creationTimestamp",
            "string",
            "When the object was created, in RFC 3339 form.",
        ),
        (
            "deletionTimestamp",
            "string",
            "When the object is due to go, once it is being deleted.",
        ),
    ] {
        own[name] = scalar(ty, description);
        own[name]["language"] = json!({"pentaform": {"outputOnly": true}});
    }
    let mut own = object("What identifies a Kubernetes object.", own);
    own["required"] = json!(["name"]);
    let mut types = vec![(OWN, own), (OWNER, owner_reference())];
    if embeds {
        let mut embedded = writable(package);
        embedded["generateName"] = scalar("string", "The start of a name that the server ends.");
        let description = "What identifies an object that is written inside another.";
        types.push((EMBEDDED, object(description, embedded)));
    }
    let types = types.into_iter();
    types.map(|(name, ty)| (token(package, name), ty)).collect()
}

fn writable(package: &str) -> Json {
    let texts = |description: &str| json!({"type": "object", "additionalProperties": {"type": "string"}, "description": description});
    json!({
        "name": scalar("string", "The object's name, unique among its kind in its namespace."),
        "namespace": scalar("string", "The namespace that holds it, if its kind has namespaces."),
        "labels": texts("Keys and values that selectors can match."),
        "annotations": texts("Keys and values for tools and controllers to read."),
        "finalizers": {
            "type": "array",
            "items": {"type": "string"},
            "description": "A deleted object stays until controllers have removed each of these.",
            "language": {"pentaform": {"set": true}},
        },
        "ownerReferences": {
            "type": "array",
            "items": {"$ref": format!("#/types/{}", token(package, OWNER))},
            "description": "Once all of these objects are gone, the cluster deletes this one.",
            "language": {"pentaform": {"mapKeys": ["uid"]}},
        },
    })
}

fn owner_reference() -> Json {
    let properties = json!({
        "apiVersion": scalar("string", "The owner's API group and version."),
        "kind": scalar("string", "The owner's kind."),
        "name": scalar("string", "The owner's name."),
        "uid": scalar("string", "The owner's `metadata.uid`."),
        "controller": scalar("boolean", "Whether this owner is the one that manages the object."),
        "blockOwnerDeletion": scalar("boolean", "Whether a foreground deletion of the owner waits for the object."),
    });
    let mut ty = object("An object that owns another.", properties);
    ty["required"] = json!(["apiVersion", "kind", "name", "uid"]);
    ty
}

fn scalar(ty: &str, description: &str) -> Json {
    json!({"type": ty, "description": description})
}

fn object(description: &str, properties: Json) -> Json {
    json!({"type": "object", "description": description, "properties": properties})
}
