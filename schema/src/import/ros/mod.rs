//! Turns Alibaba Cloud ROS resource types into a canonical schema.

mod constraints;
mod declare;
mod member;
mod names;

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};

use super::nested::Home;
use super::options::{Selection, check_name};
use super::scope::Scope;
use super::words;
use crate::document::{Document, Node};
use crate::{Diagnostic, Severity, Source};

/// The package's name where none is given.
pub const DEFAULT_NAME: &str = "aliyun";

#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    /// The package's name.
    pub name: &'a str,
    /// The modules (`ehpc`), resources (`ehpc.Queue`) and functions (`vpc.getVpcs`) to keep. Empty
    /// keeps all. What is kept is just as it is in the whole.
    pub only: &'a [String],
}

#[derive(Debug)]
pub struct Imported {
    /// The text of the canonical schema.
    pub schema: String,
    /// What was passed over.
    pub notes: Vec<Diagnostic>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the ROS resource types cannot be read{}",
        .0.iter().map(|it| format!("\n{it}")).collect::<String>())]
    Invalid(Vec<Diagnostic>),
    #[error(transparent)]
    Options(#[from] super::Refused),
}

/// A resource type or a data source.
struct Item<'a> {
    document: &'a Document<'a>,
    node: &'a Node,
    wire_type: &'a str,
    is_function: bool,
    module: String,
    /// With a capital, also for a function.
    name: String,
}

/// Each source is a specification file, or one answer of `GetResourceType`.
pub fn import(sources: &[Source], options: Options) -> Result<Imported, Error> {
    check_name(options.name)?;
    let documents: Result<Vec<_>, _> = sources.iter().map(Document::parse).collect();
    let documents = documents.map_err(|error| Error::Invalid(vec![error]))?;

    // Every resource is named before any nested type, so that those yield in a clash.
    let mut scopes = BTreeMap::<String, Scope>::new();
    let mut items = find(&documents);
    for item in &mut items {
        let scope = scopes.entry(item.module.clone()).or_default();
        item.name = scope.name_item(&item.name);
    }
    for function in items.iter().filter(|it| it.is_function) {
        let scope = scopes.entry(function.module.clone()).or_default();
        scope.take(&format!("{}Result", function.name), &function.name);
    }

    let only = Selection::new(options.only);
    let mut package = package(options.name);
    let mut types = Map::new();
    for item in &items {
        let prefix = format!("{}:{}", options.name, item.module);
        let token = format!("{prefix}:{}", item.public_name());
        let home = Home {
            prefix,
            owner: &item.name,
            scope: scopes.entry(item.module.clone()).or_default(),
            suffix: "Type",
            token: |prefix, name| format!("{prefix}:{name}"),
        };
        // What is not kept still takes its names.
        let (declaration, nested) = declare::item(item, home);
        if only.keeps(&item.selectors()) {
            let section = if item.is_function {
                "functions"
            } else {
                "resources"
            };
            package[section][token] = declaration;
            types.extend(nested);
        }
    }
    package["types"] = types.into();

    let problems = (documents.iter()).flat_map(|it| it.diagnostics(Severity::Warning));
    let (errors, notes): (Vec<_>, _) = problems.partition(|it| it.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(Error::Invalid(errors));
    }
    only.check(options.name, items.iter().flat_map(Item::selectors))?;
    let schema = format!("{package:#}\n");
    Ok(Imported { schema, notes })
}

/// In the order of their names, whatever that of the files.
fn find<'a>(documents: &'a [Document<'a>]) -> Vec<Item<'a>> {
    let mut items = BTreeMap::<_, Item>::new();
    for document in documents {
        let root = &*document.root;
        let listed = document.entries(root, "ResourceTypes").iter();
        let mut found = Vec::from_iter(listed.map(|(name, node)| (&**name, node)));
        found.extend(document.text(root, "ResourceType").map(|name| (name, root)));
        if found.is_empty() {
            let hint = match root.get("ROSTemplateFormatVersion") {
                Some(_) => "this is a template, which runs as a program with `language = \"yaml\"`",
                None => "give a file with `ResourceTypes`, or an answer of GetResourceType",
            };
            document.error(root, "there is no resource type here", hint);
        }
        for item in found.into_iter().filter_map(|it| Item::new(document, it)) {
            match items.get(item.wire_type) {
                None => _ = items.insert(item.wire_type, item),
                Some(first) if first.node.to_json() == item.node.to_json() => {}
                Some(first) => {
                    let (name, file) = (item.wire_type, &first.document.label);
                    let message = format!("{name} is defined otherwise in {file}");
                    document.error(item.node, message, "import one of them");
                }
            }
        }
    }
    items.into_values().collect()
}

impl<'a> Item<'a> {
    fn new(document: &'a Document<'a>, (wire_type, node): (&'a str, &'a Node)) -> Option<Item<'a>> {
        let parts = Vec::from_iter(wire_type.split("::"));
        let is_word = |part: &&str| part.contains(|c: char| c.is_ascii_alphanumeric());
        if parts.len() < 3 || !parts.iter().all(is_word) {
            let message = format!("`{wire_type}` is not the name of a resource type");
            document.error(node, message, "write it like `ALIYUN::EHPC::Queue`");
            return None;
        }
        if !matches!(node, Node::Map(_)) {
            document.wrong_kind(node, "an object");
        }
        let is_function =
            parts[0] == "DATASOURCE" || document.text(node, "EntityType") == Some("DataSource");
        let name = words::type_name(&parts[2..].join("_"));
        Some(Item {
            document,
            node,
            wire_type,
            is_function,
            module: words::type_name(parts[1]).to_ascii_lowercase(),
            name: if is_function {
                format!("Get{name}")
            } else {
                name
            },
        })
    }

    fn public_name(&self) -> String {
        match self.is_function {
            true => words::lowered(&self.name),
            false => self.name.clone(),
        }
    }

    /// The entries of `only` that keep it.
    fn selectors(&self) -> Vec<String> {
        let qualified = format!("{}.{}", self.module, self.public_name());
        vec![self.module.clone(), qualified]
    }
}

/// The provider reads the credentials' variables itself, so that they never reach state.
fn package(name: &str) -> Json {
    let settings = json!({
        "region": {
            "type": "string",
            "description": "Where new resources are made, such as `cn-hangzhou`.",
            "defaultInfo": {"environment": ["ALIBABA_CLOUD_REGION_ID", "ALIBABA_CLOUD_REGION"]},
        },
        "endpoint": {
            "type": "string",
            "description": "The host or URL of ROS, where it is not `ros.aliyuncs.com`.",
            "defaultInfo": {"environment": ["ALIBABA_CLOUD_ROS_ENDPOINT"]},
        },
        "accessKeyId": {
            "type": "string",
            "description": "The access key's id. Without it, the credentials are those in `ALIBABA_CLOUD_ACCESS_KEY_ID`, `ALIBABA_CLOUD_ACCESS_KEY_SECRET` and `ALIBABA_CLOUD_SECURITY_TOKEN`.",
        },
        "accessKeySecret": {
            "type": "string",
            "description": "The secret that goes with `accessKeyId`.",
            "secret": true,
        },
        "securityToken": {
            "type": "string",
            "description": "The token that goes with a temporary `accessKeyId`.",
            "secret": true,
        },
        "maxRetries": {
            "type": "integer",
            "description": "How often a request is repeated when ROS throttles it, fails or does not answer.",
            "default": 8,
            "language": {"pentaform": {"limits": {"minimum": 0, "maximum": 100}}},
        },
    });
    json!({
        "name": name,
        "version": "0.0.0",
        "description": "Alibaba Cloud resources, provisioned through Resource Orchestration Service (ROS).",
        "language": {"pentaform": {"provider": "ros"}},
        "provider": {"type": "object", "inputProperties": settings, "requiredInputs": ["region"]},
    })
}
