//! Turns Kubernetes CustomResourceDefinitions into a canonical schema.

mod declare;
mod definition;
mod files;
mod limits;
mod metadata;
mod rules;
mod shape;

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value as Json, json};

use super::nested::Home;
use super::options::{Refused, Selection, check_name};
use super::scope::Scope;
use super::words;
use crate::document::Document;
use crate::{Diagnostic, Severity, Source};
use definition::{Definition, Version};
pub use files::read;
use shape::Lowering;

#[derive(Debug, Clone, Copy, Default)]
pub struct Options<'a> {
    /// The package's name. Without one it is named after the definitions' group.
    pub name: Option<&'a str>,
    /// The modules (`shop`, `shop.v1`) and resources (`shop.v1.Cart`) to keep. Empty keeps all.
    /// What is kept is just as it is in the whole.
    pub only: &'a [String],
}

#[derive(Debug)]
pub struct Imported {
    pub name: String,
    /// The text of the canonical schema.
    pub schema: String,
    /// What was passed over.
    pub notes: Vec<Diagnostic>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("a CustomResourceDefinition is not valid{}", lines(.0))]
    Invalid(Vec<Diagnostic>),
    #[error("there is no CustomResourceDefinition with a served version{}", lines(.0))]
    Nothing(Vec<Diagnostic>),
    #[error("the API groups ({}) suggest no one name for the package; give one with --name", .0.join(", "))]
    Nameless(Vec<String>),
    #[error(transparent)]
    Options(#[from] Refused),
}

fn lines(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|it| format!("\n{it}")).collect()
}

pub fn import(sources: &[Source], options: Options) -> Result<Imported, Error> {
    let (mut documents, mut problems) = (Vec::new(), Vec::new());
    for source in sources {
        match Document::parse_stream(source) {
            Ok(document) => documents.push(document),
            Err(error) => problems.push(error),
        }
    }
    let definitions = distinct(documents.iter().flat_map(definition::find));
    let kinds = place(&definitions);
    let name = match options.name {
        Some(name) => Ok(name.to_owned()),
        None => package_name(&definitions),
    };
    let only = Selection::new(options.only);
    let package = declare_all(name.as_deref().unwrap_or_default(), &kinds, &only);

    problems.extend((documents.iter()).flat_map(|it| it.diagnostics(Severity::Warning)));
    let (errors, notes): (Vec<_>, _) =
        (problems.into_iter()).partition(|it| it.severity == Severity::Error);
    if !errors.is_empty() {
        return Err(Error::Invalid(errors));
    }
    if kinds.is_empty() {
        return Err(Error::Nothing(notes));
    }
    let name = name?;
    check_name(&name)?;
    only.check(&name, kinds.iter().flat_map(Kind::selectors))?;
    Ok(Imported {
        name,
        schema: format!("{package:#}\n"),
        notes,
    })
}

/// In the order of their groups and kinds, whatever that of the files. An exact copy is dropped.
fn distinct<'a>(found: impl Iterator<Item = Definition<'a>>) -> Vec<Definition<'a>> {
    let mut definitions = BTreeMap::<_, Definition>::new();
    for it in found {
        match definitions.get(&(it.group, it.kind)) {
            None => _ = definitions.insert((it.group, it.kind), it),
            Some(first) if first.spec.to_json() == it.spec.to_json() => {}
            Some(first) => {
                let (file, line) = (
                    &first.document.label,
                    first.document.lines(&[first.spec])[0],
                );
                let (kind, group) = (it.kind, it.group);
                let message = format!("{kind} of {group} is defined otherwise at {file}:{line}");
                it.document.error(it.spec, message, "import one of them");
            }
        }
    }
    definitions.into_values().collect()
}

/// Who publishes the groups: `kubeform` for `aws.kubeform.com`.
fn package_name(definitions: &[Definition]) -> Result<String, Error> {
    let groups = BTreeSet::from_iter(definitions.iter().map(|it| it.group));
    let names = groups.iter().map(|group| {
        match Vec::from_iter(group.split('.'))[..] {
            [.., "services", "k8s", "aws"] => "ack",
            // Many projects share these domains.
            [project, .., "k8s" | "x-k8s" | "kubernetes", _] => project,
            [.., publisher, _] => publisher,
            _ => group,
        }
    });
    match Vec::from_iter(BTreeSet::from_iter(names))[..] {
        [name] if crate::is_package_name(name) => Ok(name.to_owned()),
        _ => Err(Error::Nameless(
            groups.into_iter().map(str::to_owned).collect(),
        )),
    }
}

/// One served version of a definition.
struct Kind<'a> {
    definition: &'a Definition<'a>,
    version: &'a Version<'a>,
    /// The module of its group, which holds one for each version.
    group: String,
    name: String,
}

/// A module depends on its group and version alone, so that gaining another renames nothing.
fn place<'a>(definitions: &'a [Definition<'a>]) -> Vec<Kind<'a>> {
    let (mut kinds, mut owners) = (Vec::new(), BTreeMap::new());
    for definition in definitions {
        let (kind, own) = (definition.kind, definition.group);
        let group = own.split('.').next().unwrap_or_default();
        let name = words::type_name(kind);
        // A version that is not served still has a token, as an alias.
        let clash = definition.versions.iter().find_map(|version| {
            let token = (group, version.name, name.to_lowercase());
            let other = *owners.entry(token).or_insert(own);
            (other != own).then_some((version.name, other))
        });
        if let Some((version, other)) = clash {
            let message =
                format!("{kind} of {own} and of {other} would both be {group}.{version}.{name}");
            let advice = "import one of them as a second package, with --name";
            definition.document.error(definition.spec, message, advice);
        }
        let served = definition.versions.iter().filter(|it| it.served);
        kinds.extend(served.map(|version| Kind {
            definition,
            version,
            group: group.to_owned(),
            name: name.clone(),
        }));
    }
    kinds
}

fn declare_all(package: &str, kinds: &[Kind], only: &Selection) -> Json {
    // Every resource is named before any nested type, so that those yield in a clash.
    let mut scopes = BTreeMap::<String, Scope>::new();
    let name = |kind: &Kind| {
        let scope = scopes
            .entry(kind.prefix(package, kind.version))
            .or_default();
        scope.name_item(&kind.name)
    };
    let names = Vec::from_iter(kinds.iter().map(name));

    let (mut resources, mut types) = (Map::new(), Map::new());
    let (mut groups, mut embeds) = (BTreeSet::new(), false);
    for (kind, name) in kinds.iter().zip(&names) {
        let mut lowering = Lowering::new(kind.definition.document, package);
        let members = lowering.root(kind.version.schema);
        let prefix = kind.prefix(package, kind.version);
        let token = format!("{prefix}:{name}");
        let home = Home {
            scope: scopes.entry(prefix.clone()).or_default(),
            prefix,
            owner: name,
            suffix: "Type",
            token: |prefix, name| format!("{prefix}:{name}"),
        };
        // What is not kept still takes its names.
        let (mut resource, nested) = declare::resource(home, &members, lowering.nested);
        if only.keeps(&kind.selectors()) {
            kind.annotate(&mut resource, package, name);
            resources.insert(token, resource);
            types.extend(nested);
            embeds |= lowering.embeds;
            groups.insert(kind.definition.group);
        }
    }
    types.extend(metadata::types(package, embeds));
    let groups = Vec::from_iter(groups).join(", ");
    json!({
        "name": package,
        "version": "0.0.0",
        "description": format!("Kubernetes custom resources of {groups}."),
        "language": {"pentaform": {"provider": "kubernetes"}},
        "resources": resources,
        "types": types,
    })
}

impl Kind<'_> {
    fn prefix(&self, package: &str, version: &Version) -> String {
        format!("{package}:{}/{}", self.group, version.name)
    }

    /// The entries of `only` that keep it.
    fn selectors(&self) -> Vec<String> {
        let module = format!("{}.{}", self.group, self.version.name);
        let resource = format!("{module}.{}", self.name);
        vec![self.group.clone(), module, resource]
    }

    fn annotate(&self, resource: &mut Json, package: &str, name: &str) {
        let (definition, version) = (self.definition, self.version);
        resource["language"]["pentaform"] = json!({
            "apiVersion": format!("{}/{}", definition.group, version.name),
            "kind": definition.kind,
            "plural": definition.plural,
            "namespaced": definition.namespaced,
        });
        let prose = |schema| definition.document.prose(schema, "description");
        if let Some(description) = version.schema.and_then(prose) {
            resource["description"] = description.trim().into();
        }
        if let Some(message) = &version.deprecation {
            resource["deprecationMessage"] = message.as_str().into();
        }
        // All versions are views of the same objects.
        let others = (definition.versions.iter()).filter(|it| it.name != version.name);
        let alias = |other| json!({"type": format!("{}:{name}", self.prefix(package, other))});
        let aliases = Vec::from_iter(others.map(alias));
        if !aliases.is_empty() {
            resource["aliases"] = aliases.into();
        }
    }
}
