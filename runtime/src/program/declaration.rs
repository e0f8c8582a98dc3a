//! A declared resource, with its identity settled and its options inherited and checked.

use std::collections::{BTreeMap, BTreeSet};

use pentaform_schema::{Decl, Owner, PackageId, ResourceId, ResourceKind};

use super::graph::Graph;
use super::message::{Alias, Options, WireResource};
use super::{Expr, NodeId};
use crate::Urn;
use crate::catalog::Catalog;
use crate::pattern::Pattern;
use crate::provider::Timeouts;

/// A place in the tree of resources. It is all that a user's component has.
#[derive(Debug)]
pub(crate) struct Identity {
    pub token: String,
    pub name: String,
    pub urn: Urn,
    /// Its type and name, for messages.
    pub label: String,
    /// URNs that it may have in state instead.
    pub aliases: BTreeSet<Urn>,
    pub parent: Option<NodeId>,
    pub protect: bool,
    /// The explicit providers that it and its descendants use.
    pub providers: BTreeMap<PackageId, NodeId>,
}

#[derive(Debug)]
pub(crate) struct Declaration {
    pub identity: Identity,
    pub resource: ResourceId,
    pub inputs: BTreeMap<String, Expr>,
    /// The id of a resource that is only read.
    pub lookup: Option<Expr>,
    /// `None` is the package's default provider.
    pub provider: Option<NodeId>,
    pub deleted_with: Option<NodeId>,
    pub create_before_delete: bool,
    pub retain_on_delete: bool,
    pub import: Option<String>,
    pub timeouts: Timeouts,
    pub ignore_changes: Vec<Pattern>,
    pub replace_on_changes: Vec<Pattern>,
    pub secret_outputs: Vec<Pattern>,
}

impl Identity {
    pub(super) fn of_component(
        catalog: &Catalog,
        graph: &Graph,
        token: &str,
        name: &str,
        options: &Options,
    ) -> Result<Identity, String> {
        let label = format!("{token} {name:?}");
        let identity = if token.split(':').count() != 3 {
            Err("a component's type has three parts, such as `shop:net:Network`".to_owned())
        } else if let Some(option) = options.only_for_resources() {
            Err(format!(
                "the {option} option is for resources, not components"
            ))
        } else {
            Identity::new(catalog, graph, &[token], name, label.clone(), options)
        };
        identity.map_err(|problem| format!("{label}: {problem}"))
    }

    /// `tokens` has its type, and then the types that it has had.
    fn new(
        catalog: &Catalog,
        graph: &Graph,
        tokens: &[&str],
        name: &str,
        label: String,
        options: &Options,
    ) -> Result<Identity, String> {
        if name.is_empty() {
            return Err("it needs a logical name".to_owned());
        }
        let parent = options.parent.map(|id| graph.identity(id)).transpose()?;
        Ok(Identity {
            token: tokens[0].to_owned(),
            name: name.to_owned(),
            urn: Urn::new(parent.map(|parent| &parent.urn), tokens[0], name),
            label,
            aliases: aliases(graph, tokens, name, options)?,
            parent: options.parent,
            protect: options
                .protect
                .unwrap_or(parent.is_some_and(|parent| parent.protect)),
            providers: providers(catalog, graph, options)?,
        })
    }
}

impl Declaration {
    pub(super) fn new(
        catalog: &Catalog,
        graph: &Graph,
        wire: WireResource,
    ) -> Result<Declaration, String> {
        let resource = catalog.resource(&wire.token)?;
        let label = format!("{} {:?}", catalog.name(Decl::Resource(resource)), wire.name);
        Self::bind(catalog, graph, resource, label.clone(), wire)
            .map_err(|problem| format!("{label}: {problem}"))
    }

    fn bind(
        catalog: &Catalog,
        graph: &Graph,
        resource: ResourceId,
        label: String,
        wire: WireResource,
    ) -> Result<Declaration, String> {
        let schema = &catalog.model[resource];
        let options = &wire.options;
        if wire.lookup.is_some() && schema.kind != ResourceKind::Custom {
            return Err("it has no id to be looked up by".to_owned());
        }
        if schema.kind == ResourceKind::Provider {
            catalog.require_own_provider(schema.header.package)?;
        }
        let Timeouts {
            create,
            update,
            delete,
        } = options.timeouts;
        if [create, update, delete]
            .into_iter()
            .flatten()
            .any(|it| it < 0.0)
        {
            return Err("a timeout cannot be negative".to_owned());
        }
        let patterns = |option: &str, owner: Owner, texts: &[String]| {
            let bind = |text: &String| {
                Pattern::bind(catalog, owner, text)
                    .map_err(|problem| format!("the {option} path `{text}`: {problem}"))
            };
            texts.iter().map(bind).collect::<Result<Vec<_>, _>>()
        };
        let (inputs, outputs) = (Owner::Inputs(resource), Owner::Outputs(resource));
        let mut replace_on_changes =
            patterns("replace-on-changes", inputs, &options.replace_on_changes)?;
        let marked = schema.inputs.iter().chain(&schema.outputs);
        let marked = marked.filter(|property| property.replace_on_changes);
        replace_on_changes.extend(marked.map(|property| Pattern::property(&property.name)));
        let secret_outputs = &options.additional_secret_outputs;
        let tokens = [&schema.header.token].into_iter().chain(&schema.aliases);
        let tokens: Vec<&str> = tokens.map(String::as_str).collect();
        let provider = provider(catalog, graph, schema.header.package, options)?;
        Ok(Declaration {
            identity: Identity::new(catalog, graph, &tokens, &wire.name, label, options)?,
            resource,
            provider: provider.filter(|_| schema.kind != ResourceKind::Provider),
            deleted_with: options.deleted_with,
            create_before_delete: options.create_before_delete,
            retain_on_delete: options.retain_on_delete,
            import: options.import.clone(),
            timeouts: options.timeouts,
            ignore_changes: patterns("ignore-changes", inputs, &options.ignore_changes)?,
            replace_on_changes,
            secret_outputs: patterns("additional-secret-outputs", outputs, secret_outputs)?,
            inputs: wire.inputs,
            lookup: wire.lookup,
        })
    }
}

/// The explicit provider, if there is one, for something of this package.
pub(super) fn provider(
    catalog: &Catalog,
    graph: &Graph,
    package: PackageId,
    options: &Options,
) -> Result<Option<NodeId>, String> {
    let package = catalog.server_of(package);
    let found = providers(catalog, graph, options)?.get(&package).copied();
    match options.provider {
        Some(named) if found != Some(named) => {
            let (label, name) = (&graph.identity(named)?.label, &catalog.model[package].name);
            Err(format!("{label} is not a provider of `{name}`"))
        }
        _ => Ok(found),
    }
}

/// The parent's providers, and over them those that the options name.
fn providers(
    catalog: &Catalog,
    graph: &Graph,
    options: &Options,
) -> Result<BTreeMap<PackageId, NodeId>, String> {
    let parent = options.parent.map(|id| graph.identity(id)).transpose()?;
    let mut providers = parent
        .map(|parent| parent.providers.clone())
        .unwrap_or_default();
    for id in options.providers.iter().chain(&options.provider) {
        let schema = graph
            .declaration(*id)
            .map(|declared| &catalog.model[declared.resource]);
        match schema {
            Some(schema) if schema.kind == ResourceKind::Provider => {
                providers.insert(schema.header.package, *id);
            }
            _ => return Err(format!("{} is not a provider", graph.identity(*id)?.label)),
        }
    }
    Ok(providers)
}

/// Each former name, with each former type, under each former identity of the parent.
fn aliases(
    graph: &Graph,
    tokens: &[&str],
    name: &str,
    options: &Options,
) -> Result<BTreeSet<Urn>, String> {
    let mut urns = BTreeSet::new();
    for alias in options.aliases.iter().chain([&Alias::default()]) {
        if let Some(urn) = &alias.urn {
            urns.insert(urn.clone());
            continue;
        }
        let parents = match alias.parent.or(options.parent) {
            Some(parent) if !alias.no_parent => {
                let parent = graph.identity(parent)?;
                parent
                    .aliases
                    .iter()
                    .chain([&parent.urn])
                    .map(Some)
                    .collect()
            }
            _ => vec![None],
        };
        let name = alias.name.as_deref().unwrap_or(name);
        let named = alias.token.as_deref();
        for token in named.as_ref().map_or(tokens, std::slice::from_ref) {
            urns.extend(parents.iter().map(|parent| Urn::new(*parent, token, name)));
        }
    }
    Ok(urns)
}
