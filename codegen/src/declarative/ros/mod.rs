//! ROS templates: their sections.

mod terms;

use std::cell::RefCell;

use pentaform_schema::document::{Document, Entry, Node};
use pentaform_schema::{Decl, Type, did_you_mean, nearest, suggest};

use super::draft::{Action, Check, Draft, Kind, Output, Step, Term};
use super::lookup::Lookup;
use super::parameter::{Declared, Parameter, ParameterKind, as_type};
use super::shapes::Shapes;
use crate::program::{Options, StepId};

const SECTIONS: [&str; 8] = [
    "ROSTemplateFormatVersion",
    "Description",
    "Metadata",
    "Parameters",
    "Mappings",
    "Conditions",
    "Resources",
    "Outputs",
];

/// Each section's entries are sorted, and in the order of the draft's list.
struct Reader<'r, 'd> {
    document: &'r Document<'r>,
    lookup: &'r Lookup<'r>,
    parameters: &'d [Entry],
    mappings: &'d [Entry],
    resources: &'d [Entry],
    conditions: Vec<&'d str>,
    /// The setting behind `ALIYUN::Region`, once that is used. It follows the declared parameters.
    region: RefCell<Option<Parameter>>,
}

pub fn draft<'d>(document: &Document, lookup: &Lookup, root: &'d Node) -> Draft<'d> {
    document.has_only(root, &SECTIONS);
    document.require_resources(root, ["Resources", "Outputs"]);
    let section = |name| document.entries(root, name);
    let reader = Reader {
        document,
        lookup,
        parameters: section("Parameters"),
        mappings: section("Mappings"),
        resources: section("Resources"),
        conditions: (section("Conditions").iter().map(|(name, _)| &**name)).collect(),
        region: RefCell::default(),
    };
    let mut draft = Draft {
        parameters: (reader.parameters.iter())
            .filter_map(|(key, node)| parameter(document, key, node))
            .collect(),
        conditions: (section("Conditions").iter())
            .map(|(name, node)| (&**name, reader.check(node)))
            .collect(),
        variables: (reader.mappings.iter())
            .map(|(name, node)| (&**name, Term::data(node)))
            .collect(),
        steps: (reader.resources.iter())
            .filter_map(|(name, node)| reader.resource(name, node))
            .collect(),
        outputs: (section("Outputs").iter())
            .filter_map(|(name, node)| reader.output(name, node))
            .collect(),
    };
    draft.parameters.extend(reader.region.take());
    draft
}

fn position(entries: &[Entry], name: &str) -> Option<usize> {
    entries.binary_search_by(|(key, _)| (**key).cmp(name)).ok()
}

impl<'d> Reader<'_, 'd> {
    fn resource(&self, name: &str, node: &'d Node) -> Option<Step<'d>> {
        let document = self.document;
        let keys = [
            "Type",
            "Properties",
            "DependsOn",
            "Condition",
            "DeletionPolicy",
            "Metadata",
        ];
        document.has_only(node, &keys).then_some(())?;
        if position(self.parameters, name).is_some() {
            let message = format!("`{name}` is also a parameter");
            document.error(node, message, "rename one of them");
        }
        let inputs = match node.get("Properties") {
            Some(properties) => self.term(properties),
            None => Term::new(node, Kind::Map(Vec::new())),
        };
        let depends_on = match node.get("DependsOn") {
            Some(one @ Node::Text(_)) => std::slice::from_ref(one),
            _ => document.list(node, "DependsOn"),
        };
        let depends_on = depends_on.iter().filter_map(|node| {
            let step = self.resource_named(node, document.as_text(node)?)?;
            Some(StepId(step))
        });
        let options = Options {
            depends_on: depends_on.collect(),
            retain_on_delete: node
                .get("DeletionPolicy")
                .is_some_and(|it| self.retains(it)),
            ..Options::default()
        };
        let Some(kind) = node.get("Type") else {
            document.error(node, "`Type` is missing", "add it");
            return None;
        };
        let action = (self.lookup).require(document, kind, "resource type", |decl| match decl {
            Decl::Resource(id) => Some(Action::Declare(id)),
            Decl::Function(id) => Some(Action::Call(id)),
            _ => None,
        });
        Some(Step {
            at: node,
            name: name.to_owned(),
            action: action?,
            inputs,
            options,
            condition: self.condition_of(node),
        })
    }

    fn retains(&self, policy: &Node) -> bool {
        if !matches!(policy.text(), Some("Retain" | "Delete")) {
            let message = "this deletion policy is not supported";
            (self.document).error(policy, message, "write Retain or Delete");
        }
        policy.text() == Some("Retain")
    }

    fn is_data_source(&self, step: usize) -> bool {
        let kind = self.resources[step].1.get("Type").and_then(Node::text);
        kind.is_some_and(|kind| kind.starts_with("DATASOURCE::"))
    }

    fn resource_named(&self, at: &Node, name: &str) -> Option<usize> {
        let found = position(self.resources, name);
        if found.is_none() {
            let names = self.resources.iter().map(|(name, _)| &**name);
            let hint = did_you_mean(name, names, "declare it under `Resources`");
            (self.document).error(at, format!("there is no resource `{name}`"), hint);
        }
        found
    }

    fn output(&self, name: &'d str, node: &'d Node) -> Option<Output<'d>> {
        let keys = ["Value", "Condition", "NoEcho", "Description", "Label"];
        self.document.has_only(node, &keys).then_some(())?;
        let Some(value) = node.get("Value").map(|value| self.term(value)) else {
            self.document.error(node, "`Value` is missing", "add it");
            return None;
        };
        let value = match flag(self.document, node, "NoEcho") {
            Some(true) => Term::new(value.at, Kind::Secret(Box::new(value))),
            _ => value,
        };
        Some(Output {
            name,
            value,
            condition: self.condition_of(node),
        })
    }

    fn condition_of(&self, node: &'d Node) -> Option<Check<'d>> {
        Some(self.check(node.get("Condition")?))
    }
}

const KINDS: [(&str, ParameterKind); 5] = [
    ("String", ParameterKind::Text),
    ("Number", ParameterKind::Number),
    ("Boolean", ParameterKind::Boolean),
    ("CommaDelimitedList", ParameterKind::List),
    ("Json", ParameterKind::Json),
];

const LIMITS: [(&str, &str); 6] = [
    ("AllowedValues", "allowed"),
    ("AllowedPattern", "pattern"),
    ("MinValue", "minimum"),
    ("MaxValue", "maximum"),
    ("MinLength", "minLength"),
    ("MaxLength", "maxLength"),
];

fn parameter(document: &Document, key: &str, node: &Node) -> Option<Parameter> {
    // The console has many keys of its own, so only a near miss of one that matters is an error.
    let heeded = ["Type", "Default", "Required", "NoEcho"];
    let heeded = Vec::from_iter(heeded.into_iter().chain(LIMITS.map(|(key, _)| key)));
    for (key, value) in node.entries() {
        if let Some(meant) = nearest(key, heeded.iter().copied()).filter(|it| *it != &**key) {
            let hint = suggest(meant);
            document.error(value, format!("`{key}` is not supported here"), hint);
        }
    }
    let Some(kind) = node.get("Type") else {
        document.error(node, "`Type` is missing", "add it");
        return None;
    };
    let has_default = position(node.entries(), "Default").is_some();
    let declared = Declared {
        key,
        node,
        kind: ParameterKind::named(document, kind, &KINDS)?,
        default: node.get("Default"),
        required: flag(document, node, "Required").unwrap_or(!has_default),
        secret: flag(document, node, "NoEcho").unwrap_or(false),
        description: prose(node, "Description").or_else(|| prose(node, "Label")),
        advice: prose(node, "ConstraintDescription"),
    };
    let mut parameter = declared.checked(document, &LIMITS)?;
    parameter.is_loose = true;
    Some(parameter)
}

/// ROS also takes `'true'` and `True`.
fn flag(document: &Document, owner: &Node, key: &str) -> Option<bool> {
    let node = owner.get(key)?;
    let flag = as_type(&node.to_json(), &Type::Bool).and_then(|flag| flag.as_bool());
    if flag.is_none() {
        document.wrong_kind(node, "true or false");
    }
    flag
}

/// Text, or its translations.
fn prose(owner: &Node, key: &str) -> Option<String> {
    let node = owner.get(key)?;
    let first = || Some(&node.entries().first()?.1);
    let text = node.get("en").or_else(first).unwrap_or(node).text()?;
    Some(text.trim().to_owned())
}
