//! Finds resource types and functions by the names that declarative programs give them.

use std::collections::HashMap;

use pentaform_schema::document::{Document, Node};
use pentaform_schema::{Decl, Header, Model, addition, did_you_mean};

pub struct Lookup<'m> {
    pub model: &'m Model,
    /// A resource and a function may share a name.
    named: HashMap<String, Vec<Decl>>,
}

/// A resource type or function as Pentaform YAML names it, such as `aws.ec2.Vpc`.
pub fn type_name(model: &Model, decl: Decl) -> String {
    joined(model, model.header(decl), ".", ".")
}

fn joined(model: &Model, header: &Header, outer: &str, inner: &str) -> String {
    let module = header.module.join(inner);
    let parts = [&model[header.package].name, &module, &header.name];
    let parts = parts.map(String::as_str).into_iter();
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join(outer)
}

/// How a Kubernetes object's type is looked up.
pub fn kind_name(api_version: &str, kind: &str) -> String {
    format!("{api_version} {kind}")
}

impl<'m> Lookup<'m> {
    pub fn new(model: &'m Model) -> Lookup<'m> {
        let resources = model.resource_ids().map(Decl::Resource);
        let functions = (model.function_ids()).filter(|id| model[*id].receiver.is_none());
        let all = resources.chain(functions.map(Decl::Function));
        Lookup::among(
            model,
            all.filter(|&it| model[model.header(it).package].is_root),
        )
    }

    pub fn among(model: &'m Model, all: impl IntoIterator<Item = Decl>) -> Lookup<'m> {
        let mut named: HashMap<String, Vec<Decl>> = HashMap::new();
        for decl in all {
            let header = model.header(decl);
            let ours = |key: &str| addition(&header.language, key).as_str();
            let kind = ours("apiVersion").zip(ours("kind"));
            let names = [
                Some(header.token.clone()),
                Some(type_name(model, decl)),
                // Pulumi YAML's short form.
                Some(joined(model, header, ":", "/")),
                ours("wireName").map(str::to_owned),
                kind.map(|(api_version, kind)| kind_name(api_version, kind)),
            ];
            for name in names.into_iter().flatten() {
                named.entry(name).or_default().push(decl);
            }
        }
        Lookup { model, named }
    }

    /// The first of that name that `choose` takes.
    pub fn find<T>(&self, name: &str, choose: impl Fn(Decl) -> Option<T>) -> Option<T> {
        self.named.get(name)?.iter().copied().find_map(choose)
    }

    /// As [`Lookup::find`] for the name in `node`, with an error if there is no such `what`.
    pub fn require<T>(
        &self,
        document: &Document,
        node: &Node,
        what: &str,
        choose: impl Fn(Decl) -> Option<T>,
    ) -> Option<T> {
        let name = document.as_text(node)?;
        let found = self.find(name, &choose);
        if found.is_none() {
            let names = self.named.keys().map(String::as_str);
            let names = names.filter(|name| self.find(name, &choose).is_some());
            let otherwise = "add its package with `pentaform add`, or widen the package's `only`";
            let message = format!("none of the packages has the {what} `{name}`");
            document.error(node, message, did_you_mean(name, names, otherwise));
        }
        found
    }
}

pub fn resource(decl: Decl) -> Option<pentaform_schema::ResourceId> {
    match decl {
        Decl::Resource(id) => Some(id),
        _ => None,
    }
}

pub fn function(decl: Decl) -> Option<pentaform_schema::FunctionId> {
    match decl {
        Decl::Function(id) => Some(id),
        _ => None,
    }
}
