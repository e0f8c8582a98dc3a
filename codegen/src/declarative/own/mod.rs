//! Pentaform YAML: its sections.

mod options;
mod terms;

use std::collections::HashMap;

use pentaform_schema::document::{Document, Node};

use super::draft::{Action, Draft, Kind, Output, Step, Term};
use super::lookup::{self, Lookup};
use super::parameter::{Declared, Parameter, ParameterKind};
use super::shapes::Shapes;

const SECTIONS: [&str; 6] = [
    "description",
    "config",
    "conditions",
    "variables",
    "resources",
    "outputs",
];
const INVOKE: &str = "fn::invoke";
/// The name under which a program finds its stack and project.
const BUILT_IN: &str = "pentaform";

struct Reader<'r, 'd> {
    document: &'r Document<'r>,
    lookup: &'r Lookup<'r>,
    /// Settings, variables and resources share one set of names.
    names: HashMap<&'d str, Kind<'d>>,
    /// The resources are the first steps, and calls follow.
    resources: usize,
    conditions: Vec<&'d str>,
}

pub fn draft<'d>(document: &Document, lookup: &Lookup, root: &'d Node) -> Draft<'d> {
    document.has_only(root, &SECTIONS);
    document.require_resources(root, ["resources", "outputs"]);
    let [config, conditions, variables, resources, outputs] =
        ["config", "conditions", "variables", "resources", "outputs"]
            .map(|section| document.entries(root, section));
    let (calls, values): (Vec<_>, Vec<_>) =
        (variables.iter()).partition(|(_, node)| node.get(INVOKE).is_some());
    let mut reader = Reader {
        document,
        lookup,
        names: HashMap::new(),
        resources: resources.len(),
        conditions: conditions.iter().map(|(name, _)| &**name).collect(),
    };
    reader.declare(config, Kind::Parameter);
    reader.declare(values.iter().copied(), Kind::Variable);
    reader.declare(resources.iter().chain(calls.iter().copied()), Kind::Step);

    let declared = (resources.iter()).filter_map(|(name, node)| reader.resource(name, node));
    let called = (calls.iter()).filter_map(|(name, node)| reader.call(name, node));
    Draft {
        parameters: (config.iter())
            .filter_map(|(key, node)| parameter(document, key, node))
            .collect(),
        conditions: (conditions.iter())
            .map(|(name, node)| (&**name, reader.check(node)))
            .collect(),
        variables: (values.iter())
            .map(|(name, node)| (&**name, reader.term(node)))
            .collect(),
        steps: declared.chain(called).collect(),
        outputs: (outputs.iter())
            .map(|(name, node)| Output {
                name,
                value: reader.term(node),
                condition: None,
            })
            .collect(),
    }
}

impl<'d> Reader<'_, 'd> {
    fn declare(
        &mut self,
        entries: impl IntoIterator<Item = &'d (Box<str>, Node)>,
        kind: fn(usize) -> Kind<'d>,
    ) {
        for (position, (name, node)) in entries.into_iter().enumerate() {
            if self.names.insert(name, kind(position)).is_some() || &**name == BUILT_IN {
                let hint = "settings, variables and resources share their names; rename it";
                (self.document).error(node, format!("the name `{name}` is taken"), hint);
            }
        }
    }

    fn resource(&self, key: &str, node: &'d Node) -> Option<Step<'d>> {
        let document = self.document;
        let keys = ["type", "name", "condition", "properties", "get", "options"];
        document.has_only(node, &keys).then_some(())?;
        let kind = self.required(node, "type")?;
        let resource = (self.lookup).require(document, kind, "resource type", lookup::resource)?;
        let action = match node.get("get") {
            None => Action::Declare(resource),
            Some(get) => {
                document.has_only(get, &["id"]);
                if let Some(properties) = node.get("properties") {
                    let message = "a resource that is only read takes no properties";
                    document.error(properties, message, "remove `get` or `properties`");
                }
                Action::Find(resource, self.term(self.required(get, "id")?))
            }
        };
        Some(Step {
            at: node,
            name: document.text(node, "name").unwrap_or(key).to_owned(),
            action,
            inputs: self.inputs(node, "properties"),
            options: self.options(node, &options::OF_RESOURCES),
            condition: node.get("condition").map(|node| self.check(node)),
        })
    }

    fn call(&self, name: &str, variable: &'d Node) -> Option<Step<'d>> {
        let (document, node) = (self.document, variable.get(INVOKE)?);
        document.has_only(variable, &[INVOKE]);
        let keys = ["function", "arguments", "condition", "options"];
        document.has_only(node, &keys).then_some(())?;
        let function = self.required(node, "function")?;
        let function = (self.lookup).require(document, function, "function", lookup::function)?;
        Some(Step {
            at: variable,
            name: name.to_owned(),
            action: Action::Call(function),
            inputs: self.inputs(node, "arguments"),
            options: self.options(node, &options::OF_CALLS),
            condition: node.get("condition").map(|node| self.check(node)),
        })
    }

    fn inputs(&self, node: &'d Node, key: &str) -> Term<'d> {
        let none = || Term::new(node, Kind::Map(Vec::new()));
        node.get(key).map_or_else(none, |inputs| self.term(inputs))
    }

    fn required(&self, node: &'d Node, key: &str) -> Option<&'d Node> {
        let found = node.get(key);
        if found.is_none() {
            (self.document).error(node, format!("`{key}` is missing"), "add it");
        }
        found
    }
}

const KINDS: [(&str, ParameterKind); 6] = [
    ("string", ParameterKind::Text),
    ("integer", ParameterKind::Integer),
    ("number", ParameterKind::Number),
    ("boolean", ParameterKind::Boolean),
    ("list", ParameterKind::List),
    ("object", ParameterKind::Json),
];

const LIMITS: [(&str, &str); 6] = [
    ("allowed", "allowed"),
    ("pattern", "pattern"),
    ("minimum", "minimum"),
    ("maximum", "maximum"),
    ("minLength", "minLength"),
    ("maxLength", "maxLength"),
];

fn parameter(document: &Document, key: &str, node: &Node) -> Option<Parameter> {
    let keys = ["type", "default", "required", "secret", "description"];
    let keys = Vec::from_iter(keys.into_iter().chain(LIMITS.map(|(key, _)| key)));
    document.has_only(node, &keys).then_some(())?;
    let default = node.get("default");
    let kind = match (node.get("type"), default) {
        (Some(name), _) => ParameterKind::named(document, name, &KINDS)?,
        (None, Some(Node::Bool(_))) => ParameterKind::Boolean,
        (None, Some(Node::Int(_))) => ParameterKind::Integer,
        (None, Some(Node::Number(_))) => ParameterKind::Number,
        (None, Some(Node::List(_))) => ParameterKind::List,
        (None, Some(Node::Map(_))) => ParameterKind::Json,
        (None, _) => ParameterKind::Text,
    };
    let declared = Declared {
        key,
        node,
        kind,
        default,
        required: node.get("required").is_none() || document.flag(node, "required"),
        secret: document.flag(node, "secret"),
        description: document.prose(node, "description"),
        advice: None,
    };
    declared.checked(document, &LIMITS)
}
