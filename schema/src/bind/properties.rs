//! Properties, and the literal values that they and enums hold.

use super::limits::limits;
use super::{Binder, keys};
use crate::document::Document;
use crate::node::Node;
use crate::{Literal, Model, Property, Type, did_you_mean};

impl<'a> Binder<'a> {
    /// The properties under `key`, of which those listed under `required_key` are required.
    pub fn properties(&mut self, owner: &'a Node, key: &str, required_key: &str) -> Vec<Property> {
        let entries = self.document.entries(owner, key).iter();
        let mut properties: Vec<_> = entries
            .map(|(name, node)| self.property(name, node))
            .collect();
        for (name, at) in self.document.texts(owner, required_key) {
            if let Some(position) = self.listed_property(&properties, name, at) {
                properties[position].required = true;
            }
        }
        properties
    }

    /// The position of the property that a list names.
    pub fn listed_property(&self, properties: &[Property], name: &str, at: &Node) -> Option<usize> {
        let found = properties.binary_search_by(|property| property.name.as_str().cmp(name));
        if found.is_err() {
            let names = properties.iter().map(|property| property.name.as_str());
            let suggestion = did_you_mean(name, names, "declare it, or take it off this list");
            (self.document).error(at, format!("no property `{name}`"), suggestion);
        }
        found.ok()
    }

    fn property(&mut self, name: &str, node: &'a Node) -> Property {
        let document = self.document;
        let ty = self.checked_type(node);
        let value = |key| literal(document, self.model, node.get(key)?, &ty);
        let default_env = (document
            .object(node, "defaultInfo", &[keys::DEFAULT_INFO])
            .into_iter())
        .flat_map(|info| document.texts(info, "environment"))
        .map(|(variable, _)| variable.to_owned())
        .collect();
        let ours = node.get("language").and_then(|all| all.get("pentaform"));
        let limits = (ours.and_then(|ours| ours.get("limits")))
            .and_then(|node| limits(document, self.model, node, &ty));
        if let (Some(limits), Some(default)) = (&limits, value("default"))
            && let Err(expected) = limits.check_scalar(&default)
        {
            let message = format!("the default {default} is outside the limits");
            document.warn(node, message, format!("make it {expected}"));
        }
        Property {
            name: name.to_owned(),
            required: false,
            secret: document.flag(node, "secret"),
            output_only: ours.is_some_and(|ours| document.flag(ours, "outputOnly")),
            constant: value("const"),
            default: value("default"),
            default_env,
            replace_on_changes: document.flag(node, "replaceOnChanges"),
            provider_replaces: document.flag(node, "willReplaceOnChanges"),
            limits,
            description: document.prose(node, "description"),
            deprecation: document.prose(node, "deprecationMessage"),
            language: document.extensions(node),
            ty,
        }
    }
}

/// The value of `node` as a `ty`, or an error.
pub fn literal(document: &Document, model: &Model, node: &Node, ty: &Type) -> Option<Literal> {
    let value = convert(model, node, ty);
    if value.is_none() {
        let expected = match ty {
            Type::Bool => "true or false".to_owned(),
            Type::Int => "a whole number that fits in 64 bits".to_owned(),
            Type::Number => "a number".to_owned(),
            Type::String => "a string, in quotes".to_owned(),
            Type::Any => "a boolean, a number or a string".to_owned(),
            Type::Enum(id) => format!("one of the values of `{}`", model[*id].header.token),
            Type::Union(_) => "a boolean, a number or a string that a variant takes".to_owned(),
            _ => {
                let message = "only booleans, numbers, strings and enums can be given a value";
                document.error(node, message, "remove it");
                return None;
            }
        };
        let message = format!("the value {} does not fit the type", node.to_json());
        document.error(node, message, format!("write {expected}"));
    }
    value
}

pub fn convert(model: &Model, node: &Node, ty: &Type) -> Option<Literal> {
    /// Beyond this a number with a fraction or an exponent may already have been rounded.
    const EXACT: f64 = (1u64 << 53) as f64;
    match (ty, node) {
        (Type::Bool | Type::Any, Node::Bool(value)) => Some(Literal::Bool(*value)),
        (Type::Int | Type::Any, Node::Int(value)) => Some(Literal::Int(*value)),
        (Type::Int, Node::Number(value)) if value.fract() == 0.0 && value.abs() < EXACT => {
            Some(Literal::Int(*value as i64))
        }
        (Type::Number | Type::Any, Node::Number(value)) => Some(Literal::Number(*value)),
        (Type::Number, Node::Int(value)) => Some(Literal::Number(*value as f64)),
        (Type::String | Type::Any, Node::Text(text)) => Some(Literal::String(text.to_string())),
        (Type::Enum(id), _) => convert(model, node, &model[*id].base)
            .filter(|value| (model[*id].members.iter()).any(|member| member.value == *value)),
        (Type::Union(id), _) => {
            (model[*id].variants.iter()).find_map(|variant| convert(model, node, &variant.ty))
        }
        _ => None,
    }
}
