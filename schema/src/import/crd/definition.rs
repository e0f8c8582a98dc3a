//! Finds the CustomResourceDefinitions in a file, and reads what surrounds their schemas.

use crate::did_you_mean;
use crate::document::{Document, Node};

const KIND: &str = "CustomResourceDefinition";
const V1: &str = "apiextensions.k8s.io/v1";
const V1BETA1: &str = "apiextensions.k8s.io/v1beta1";

pub(super) struct Definition<'a> {
    pub document: &'a Document<'a>,
    pub spec: &'a Node,
    pub group: &'a str,
    pub kind: &'a str,
    pub plural: &'a str,
    pub namespaced: bool,
    pub versions: Vec<Version<'a>>,
}

pub(super) struct Version<'a> {
    pub name: &'a str,
    pub served: bool,
    pub deprecation: Option<String>,
    pub schema: Option<&'a Node>,
}

/// What a kind of name may hold. Names go into tokens, and into the paths of requests.
struct Alphabet {
    others: &'static str,
    has_capitals: bool,
    advice: &'static str,
}

const GROUP: Alphabet = Alphabet {
    others: "-.",
    has_capitals: false,
    advice: "write a domain name in lower case, such as `example.com`",
};
const LABEL: Alphabet = Alphabet {
    others: "-",
    has_capitals: false,
    advice: "use small letters, digits and `-`",
};
const WORD: Alphabet = Alphabet {
    others: "-",
    has_capitals: true,
    advice: "use letters, digits and `-`",
};

/// The definitions that can be read. The document is told what is wrong, and what is passed over.
pub(super) fn find<'a>(document: &'a Document<'a>) -> Vec<Definition<'a>> {
    let mut found = Vec::new();
    gather(document, &document.root, None, &mut found);
    found
}

/// `list` is a CustomResourceDefinitionList, whose items need not say what they are.
fn gather<'a>(
    document: &'a Document<'a>,
    node: &'a Node,
    list: Option<&'a Node>,
    found: &mut Vec<Definition<'a>>,
) {
    let kind = node.get("kind").and_then(Node::text);
    match (kind, node, list) {
        (_, Node::List(items), _) => {
            (items.iter()).for_each(|item| gather(document, item, None, found));
        }
        (Some(KIND), ..) => found.extend(read(document, node, node)),
        (None, Node::Map(_), Some(list)) => found.extend(read(document, node, list)),
        (Some(name @ ("List" | "CustomResourceDefinitionList")), ..) => {
            for item in document.list(node, "items") {
                gather(document, item, (name != "List").then_some(node), found);
            }
        }
        _ => {
            let name = node.get("metadata").and_then(|it| it.get("name")?.text());
            let message = match (kind, name) {
                (Some(kind), Some(name)) => format!("passed over the {kind} `{name}`"),
                (Some(kind), None) => format!("passed over a document of the kind {kind}"),
                (None, _) => "passed over a document that has no `kind`".to_owned(),
            };
            let otherwise = format!("only a {KIND} is imported");
            let hint = did_you_mean(kind.unwrap_or_default(), [KIND], &otherwise);
            document.warn(node, message, hint);
        }
    }
}

/// `typed` is what holds the `apiVersion`.
fn read<'a>(document: &'a Document<'a>, node: &'a Node, typed: &Node) -> Option<Definition<'a>> {
    let format = needed(document, typed, "apiVersion")?;
    let is_beta = match document.as_text(format)? {
        V1 => false,
        V1BETA1 => true,
        other => {
            let message = format!("`{other}` is not a version of {KIND}");
            document.error(format, message, format!("write `{V1}` or `{V1BETA1}`"));
            return None;
        }
    };
    let spec = needed_object(document, node, "spec")?;
    let group = name(document, spec, "group", &GROUP);
    let names = needed_object(document, spec, "names");
    let kind = names.and_then(|names| name(document, names, "kind", &WORD));
    let plural = names.and_then(|names| name(document, names, "plural", &LABEL));
    let namespaced = is_namespaced(document, spec, is_beta);
    let versions = versions(document, spec, is_beta);
    Some(Definition {
        document,
        spec,
        group: group?,
        kind: kind?,
        plural: plural?,
        namespaced: namespaced?,
        versions: versions?,
    })
}

fn is_namespaced(document: &Document, spec: &Node, is_beta: bool) -> Option<bool> {
    if is_beta && spec.get("scope").is_none_or(|it| it.text() == Some("")) {
        return Some(true);
    }
    let scope = needed(document, spec, "scope")?;
    let text = document.as_text(scope)?;
    if !matches!(text, "Namespaced" | "Cluster") {
        let message = format!("`{text}` is not a scope");
        document.error(scope, message, "write `Namespaced` or `Cluster`");
    }
    Some(text == "Namespaced")
}

fn versions<'a>(document: &Document, spec: &'a Node, is_beta: bool) -> Option<Vec<Version<'a>>> {
    let schema_in = |owner: &'a Node, key: &str| {
        document.entries(owner, key);
        owner.get(key)?.get("openAPIV3Schema")
    };
    let common = schema_in(spec, "validation");
    let listed = document.list(spec, "versions");
    if listed.is_empty() && is_beta && spec.get("version").is_some() {
        return Some(vec![Version {
            name: name(document, spec, "version", &LABEL)?,
            served: true,
            deprecation: None,
            schema: common,
        }]);
    }
    if listed.is_empty() {
        let hint = "list them under `versions`, each with a `name` and `served: true`";
        document.error(spec, "the definition has no versions", hint);
        return None;
    }
    let mut versions = Vec::<Version>::new();
    for node in listed {
        let Some(name) = name(document, node, "name", &LABEL) else {
            continue;
        };
        if versions.iter().any(|it| it.name == name) {
            let message = format!("the version `{name}` is listed twice");
            document.error(node, message, "remove one of them");
        }
        let schema = schema_in(node, "schema").or(common);
        let served = document.flag(node, "served");
        if !served {
            let message = format!("passed over the version `{name}`, which is not served");
            document.warn(
                node,
                message,
                "only a version with `served: true` is imported",
            );
        } else if schema.is_none() {
            let message = format!("the version `{name}` has no schema, so its fields are untyped");
            document.warn(node, message, "give it `schema.openAPIV3Schema`");
        }
        let warning = document.prose(node, "deprecationWarning");
        let deprecation = (document.flag(node, "deprecated"))
            .then(|| warning.unwrap_or_else(|| format!("Version {name} is deprecated.")));
        versions.push(Version {
            name,
            served,
            deprecation,
            schema,
        });
    }
    Some(versions)
}

fn needed<'a>(document: &Document, owner: &'a Node, key: &str) -> Option<&'a Node> {
    let found = owner.get(key);
    if found.is_none() {
        let others = owner.entries().iter().map(|(name, _)| &**name);
        let hint = match crate::nearest(key, others.filter(|name| *name != key)) {
            Some(other) => format!("is `{other}` meant to be `{key}`?"),
            None => "add it, and check the indentation".to_owned(),
        };
        document.error(owner, format!("`{key}` is missing"), hint);
    }
    found
}

fn needed_object<'a>(document: &Document, owner: &'a Node, key: &str) -> Option<&'a Node> {
    needed(document, owner, key).filter(|node| is_object(document, node))
}

pub(super) fn is_object(document: &Document, node: &Node) -> bool {
    let is_object = matches!(node, Node::Map(_));
    if !is_object {
        document.wrong_kind(node, "an object");
    }
    is_object
}

fn name<'a>(
    document: &Document,
    owner: &'a Node,
    key: &str,
    alphabet: &Alphabet,
) -> Option<&'a str> {
    let node = needed(document, owner, key)?;
    let text = document.as_text(node)?;
    let is_plain =
        |c: char| c.is_ascii_alphanumeric() && (alphabet.has_capitals || !c.is_ascii_uppercase());
    let is_valid = text
        .chars()
        .all(|c| is_plain(c) || alphabet.others.contains(c))
        && text.split('.').all(|label| label.starts_with(is_plain));
    if !is_valid {
        let message = format!("`{text}` is not a valid `{key}`");
        document.error(node, message, alphabet.advice);
    }
    is_valid.then_some(text)
}
