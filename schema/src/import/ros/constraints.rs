//! A property's `Constraints`, as the canonical schema's `limits`.

use serde::Deserialize;
use serde_json::{Map, Value as Json};

use crate::document::{Document, Node};
use crate::{Limits, Pattern};

/// `kind` is the property's `Type`. What cannot be checked here is left to ROS, with a note.
pub(super) fn limits(document: &Document, property: &Node, kind: &str) -> Map<String, Json> {
    let mut limits = Map::new();
    for constraint in document.list(property, "Constraints") {
        if !matches!(constraint, Node::Map(_)) {
            document.wrong_kind(constraint, "an object");
        }
        for (name, node) in constraint.entries() {
            match limit(name, node, kind) {
                Ok(found) => limits.extend(found.into_iter().map(|(key, it)| (key.to_owned(), it))),
                Err(cause) => {
                    let message = format!("`{name}` is left for ROS to check: {cause}");
                    document.warn(node, message, "nothing needs doing");
                }
            }
        }
    }
    limits
}

fn limit(name: &str, node: &Node, kind: &str) -> Result<Vec<(&'static str, Json)>, String> {
    let bounds = |least, most| {
        let keys = [(least, "Min"), (most, "Max")].into_iter();
        let bound = |it: &Node| as_kind(it, "number").unwrap_or_else(|| it.to_json());
        Vec::from_iter(keys.filter_map(|(key, own)| Some((key, bound(node.get(own)?)))))
    };
    let found = match (name, kind, node) {
        // Neither can be acted on: the first is prose, and the second names a check of the server's.
        ("Description" | "CustomConstraint", ..) | (_, _, Node::Null) => Vec::new(),
        ("Length", "string" | "list" | "map", Node::Map(_)) => bounds("minLength", "maxLength"),
        ("Range", "integer" | "number", Node::Map(_)) => bounds("minimum", "maximum"),
        ("AllowedPattern", "string", Node::Text(pattern)) => {
            // ROS matches the whole string.
            let whole = format!("^(?:{pattern})$");
            Pattern::try_from(whole.clone())?;
            vec![("pattern", whole.into())]
        }
        (
            "AllowedValues",
            "string" | "integer" | "number" | "boolean" | "list",
            Node::List(all),
        ) => {
            let mut allowed = Vec::new();
            for value in all.iter().filter_map(|it| as_kind(it, kind)) {
                if !allowed.contains(&value) {
                    allowed.push(value);
                }
            }
            Vec::from_iter((!allowed.is_empty()).then(|| ("allowed", allowed.into())))
        }
        _ => {
            return Err(format!(
                "it is not known in this form for the type `{kind}`"
            ));
        }
    };
    match Limits::deserialize(Json::from_iter(found.clone())) {
        Ok(limits) if limits.is_contradictory() => Err("its `Min` is above its `Max`".to_owned()),
        Ok(_) => Ok(found),
        Err(error) => Err(error.to_string()),
    }
}

/// ROS converts between text and other scalars, so a list may hold `"1"` for an integer.
fn as_kind(value: &Node, kind: &str) -> Option<Json> {
    let parsed = match value {
        Node::Text(text) if !matches!(kind, "string" | "list") => {
            serde_json::from_str(&text.to_ascii_lowercase()).ok()?
        }
        Node::Null | Node::List(_) | Node::Map(_) => return None,
        Node::Number(number) if kind != "string" && *number == f64::from(*number as i32) => {
            (*number as i32).into()
        }
        other => other.to_json(),
    };
    match kind {
        "string" if !parsed.is_string() => Some(parsed.to_string().into()),
        "integer" | "number" => parsed.is_number().then_some(parsed),
        "boolean" => parsed.is_boolean().then_some(parsed),
        _ => Some(parsed),
    }
}
