//! A property's `limits`. One that cannot be used is left to the provider, with a warning.

use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use super::keys;
use crate::document::Document;
use crate::node::Node;
use crate::{Limits, Model, Type};

const IGNORED: &str = "it is not checked; correct or remove it";

pub fn limits(document: &Document, model: &Model, node: &Node, ty: &Type) -> Option<Box<Limits>> {
    if !matches!(node, Node::Map(_)) {
        let message = format!("expected an object, found {}", node.kind());
        document.warn(node, message, IGNORED);
        return None;
    }
    document.check_object(node, &[keys::LIMITS]);
    let (mut usable, mut items) = (Map::new(), None);
    for &key in keys::LIMITS {
        let Some(value) = node.get(key) else {
            continue;
        };
        if !applies(model, key, ty) {
            let message = format!("`{key}` says nothing of a value of this type");
            document.warn(value, message, IGNORED);
        } else if key == "items" {
            let item = match ty {
                Type::List(item) | Type::Map(item) => item,
                _ => &Type::Any,
            };
            items = limits(document, model, value, item);
        } else if let Some(message) = fault(key, value.to_json()) {
            document.warn(value, message, IGNORED);
        } else {
            usable.insert(key.to_owned(), value.to_json());
        }
    }
    let own = Limits::deserialize(Json::Object(usable)).ok()?;
    if own.is_contradictory() {
        document.warn(node, "a minimum is above its maximum", IGNORED);
        return None;
    }
    Some(Box::new(Limits { items, ..own }))
}

fn fault(key: &str, value: Json) -> Option<String> {
    let expected = match (key, Limits::deserialize(json!({key: value}))) {
        ("multipleOf", _) if value.as_f64().is_none_or(|it| it <= 0.0) => "a number above 0",
        (_, Ok(_)) => return None,
        ("pattern", Err(error)) if value.is_string() => return Some(error.to_string()),
        ("pattern", _) => "a string",
        ("allowed", _) => "a list of booleans, numbers or strings",
        ("minLength" | "maxLength", _) => "a whole number, 0 or more",
        _ => "a number",
    };
    Some(format!("`{key}` has to be {expected}"))
}

fn applies(model: &Model, key: &str, ty: &Type) -> bool {
    let is_collection = matches!(ty, Type::List(_) | Type::Map(_));
    match (key, ty) {
        (_, Type::Any) => true,
        (_, Type::Enum(id)) => applies(model, key, &model[*id].base),
        (_, Type::Union(id)) => (model[*id].variants.iter()).any(|it| applies(model, key, &it.ty)),
        ("items", _) => is_collection,
        ("minLength" | "maxLength", _) => is_collection || *ty == Type::String,
        ("pattern", _) => *ty == Type::String,
        ("allowed", _) => matches!(ty, Type::Bool | Type::Int | Type::Number | Type::String),
        _ => matches!(ty, Type::Int | Type::Number),
    }
}
