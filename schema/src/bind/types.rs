//! Type expressions and references.

use std::collections::{BTreeSet, HashMap};

use super::{Binder, keys};
use crate::node::Node;
use crate::reference::{External, Reference, Target};
use crate::{PackageId, Type, did_you_mean};

const KINDS: [&str; 6] = ["array", "boolean", "integer", "number", "object", "string"];

pub fn primitive(kind: &str) -> Option<Type> {
    match kind {
        "boolean" => Some(Type::Bool),
        "integer" => Some(Type::Int),
        "number" => Some(Type::Number),
        "string" => Some(Type::String),
        _ => None,
    }
}

impl<'a> Binder<'a> {
    /// Like [`Binder::bind_type`], for a property or a part of a type whose keys are unchecked.
    pub fn checked_type(&mut self, node: &'a Node) -> Type {
        if let Some(inline) = node.get("properties") {
            let suggestion = "declare the object under `types` and refer to it with `$ref`";
            (self.document).warn(inline, "`properties` is ignored here", suggestion);
        }
        match (self.document).check_object(node, &[keys::TYPE, keys::PROPERTY, &["properties"]]) {
            true => self.bind_type(node),
            false => Type::Any,
        }
    }

    pub fn bind_type(&mut self, node: &'a Node) -> Type {
        if let Some(reference) = node.get("$ref") {
            return self.resolve(reference).unwrap_or(Type::Any);
        }
        if node.get("oneOf").is_some() {
            return self.bind_union(node);
        }
        let Some(at) = node.get("type") else {
            let suggestion =
                r#"add `type`, `$ref` or `oneOf`; "$ref": "pulumi.json#/Any" takes any value"#;
            self.document.error(node, "no type is given", suggestion);
            return Type::Any;
        };
        match self.document.as_text(at) {
            None => Type::Any,
            Some("array") => Type::List(Box::new(match node.get("items") {
                Some(items) => self.checked_type(items),
                None => {
                    let suggestion =
                        r#"add the type of its elements, such as "items": {"type": "string"}"#;
                    (self.document).error(node, "the array has no `items`", suggestion);
                    Type::Any
                }
            })),
            Some("object") => Type::Map(Box::new(match node.get("additionalProperties") {
                Some(values) => self.checked_type(values),
                None => Type::String,
            })),
            Some(kind) => primitive(kind).unwrap_or_else(|| {
                let spelled_out = KINDS.into_iter().find(|full| full.starts_with(kind));
                let otherwise = format!("use `$ref`, or one of {}", KINDS.join(", "));
                let suggestion = did_you_mean(spelled_out.unwrap_or(kind), KINDS, &otherwise);
                (self.document).error(at, format!("unknown type `{kind}`"), suggestion);
                Type::Any
            }),
        }
    }

    /// What the reference in `node` means. Reports why there is nothing.
    pub fn resolve(&mut self, node: &'a Node) -> Option<Type> {
        let text = self.document.as_text(node)?;
        let (package, target) = match Reference::parse(text) {
            Some(Reference::BuiltIn(ty)) => return Some(ty),
            Some(Reference::Declared { package, target }) => (package, target),
            None => {
                let message = format!("cannot follow the reference `{text}`, so the type is Any");
                let suggestion = "write `#/types/TOKEN`, `#/resources/TOKEN` or `#/provider`, \
                    after `/NAME/vVERSION/schema.json` for another package; or `pulumi.json#/Any`, \
                    `Json`, `Asset` or `Archive`";
                self.document.warn(node, message, suggestion);
                return None;
            }
        };
        let package = match package {
            Some(external) => self.external(&external, node)?,
            None => self.package,
        };
        let declared = &self.declared[package.0];
        let (types, resources) = (&declared.type_tokens, &declared.resource_tokens);
        match target {
            Target::Provider => Some(Type::Resource(self.model[package].provider)),
            Target::Type(token) => {
                self.look_up(node, &token, ("type", types), ("resource", resources))
            }
            Target::Resource(token) => {
                self.look_up(node, &token, ("resource", resources), ("type", types))
            }
        }
    }

    fn look_up(
        &mut self,
        at: &Node,
        token: &str,
        (kind, table): Table,
        other: Table,
    ) -> Option<Type> {
        if let Some(ty) = table.get(token) {
            return Some(ty.clone());
        }
        let mut suggestion = format!("declare it under `{kind}s`");
        if other.1.contains_key(token) {
            suggestion = format!("it is a {0}: write `#/{0}s/{token}`", other.0);
        } else if self.searches_left > 0 {
            self.searches_left -= 1;
            suggestion = did_you_mean(token, table.keys().copied(), &suggestion);
        }
        let message = format!("no {kind} `{token}`, so the type is Any");
        self.document.warn(at, message, suggestion);
        None
    }

    fn external(&mut self, wanted: &External<'a>, at: &Node) -> Option<PackageId> {
        let &External { name, version } = wanted;
        let mut warn_once = |message: String, suggestion: &str| {
            if self.reported_packages.insert((name, version)) {
                self.document.warn(at, message, suggestion);
            }
        };
        let Some(position) = self.declared.iter().position(|it| it.input.name() == name) else {
            warn_once(
                format!("the package {name} {version} is missing, so all its types are Any"),
                &format!(
                    "put its schema in the folder of dependencies (--deps) as {name}-{version}.json"
                ),
            );
            return None;
        };
        let found = PackageId(position);
        if found != self.package && !self.uses.contains(&(self.package, found)) {
            // Rust, Go and C# cannot build packages that depend on each other.
            if leads_to(self.uses, found, self.package) {
                let message =
                    format!("{name} refers back to this package, so here all its types are Any");
                warn_once(message, "move the types that both need to a third package");
                return None;
            }
            self.uses.insert((self.package, found));
        }
        let used = self.declared[position].input.wanted_version.as_deref();
        if let Some(used) = used.filter(|used| *used != version) {
            let message = format!("{name} {used} is used in place of {version}");
            warn_once(message, "refer to one version of each package");
        }
        Some(found)
    }
}

fn leads_to(uses: &BTreeSet<(PackageId, PackageId)>, from: PackageId, to: PackageId) -> bool {
    let (mut reached, mut pending) = (BTreeSet::new(), vec![from]);
    while let Some(package) = pending.pop() {
        if reached.insert(package) {
            pending.extend(uses.iter().filter(|it| it.0 == package).map(|it| it.1));
        }
    }
    reached.contains(&to)
}

/// What a section declares, and its tokens.
type Table<'t> = (&'static str, &'t HashMap<&'t str, Type>);
