//! Turns a Terraform provider's schema into a canonical one, named as Pulumi's SDKs are.

mod declare;
mod docs;
mod dump;
mod known;
mod shape;
#[cfg(test)]
mod tests;
mod wire;

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};

use super::nested::Shape;
use super::options::{Refused, Selection, check_name};
use super::scope::Scope;
use super::words;
use declare::Declarer;
pub use docs::Docs;
pub use dump::read_dump;
use known::Known;
pub use known::{PROVIDER_CONFIG, integer_key};
use shape::{Member, Shapes};
pub use wire::{Block, Content, Field, Nesting, ProviderSchema, Type};

#[derive(Debug, Clone, Copy)]
pub struct Options<'a> {
    /// The package's name.
    pub name: &'a str,
    /// The provider's `[HOST/]NAMESPACE/TYPE`.
    pub address: &'a str,
    pub version: &'a str,
    /// The modules (`ec2`), resources (`s3.Bucket`) and functions (`ec2.getVpc`) to keep. Empty
    /// keeps all. What is kept is just as it is in the whole.
    pub only: &'a [String],
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this is not the output of `tofu providers schema -json`: {0}")]
    Dump(String),
    #[error("cannot read a provider's docs in {0}")]
    Docs(String),
    #[error(transparent)]
    Options(#[from] Refused),
}

/// `NAMESPACE/TYPE`, of an address that may start with a registry's host.
pub fn without_host(address: &str) -> &str {
    let slash = address.rmatch_indices('/').nth(1);
    slash.map_or(address, |(at, _)| &address[at + 1..])
}

/// The text of the canonical schema.
pub fn import(schema: &ProviderSchema, options: Options) -> Result<String, Error> {
    import_with_docs(schema, options, &Docs::default())
}

/// The same, with descriptions from `docs`.
pub fn import_with_docs(
    schema: &ProviderSchema,
    options: Options,
    docs: &Docs,
) -> Result<String, Error> {
    check_name(options.name)?;
    let importer = Importer {
        options,
        only: Selection::new(options.only),
        known: Known::about(without_host(options.address)),
        provider: options.address.rsplit('/').next().unwrap_or_default(),
    };
    let mut modules = importer.place(schema);
    let items = modules.values().flat_map(|module| &module.items);
    let checked = (importer.only).check(options.address, items.clone().flat_map(Item::selectors));
    checked.map_err(|refused| with_our_name(refused, items))?;
    let mut package = json!({
        "name": options.name,
        "version": options.version,
        "description": format!("Resources and data sources of the Terraform provider {}.", options.address),
        "meta": {"moduleFormat": "(.*)(?:/[^/]*)"},
        "language": {"pentaform": {
            "provider": "terraform",
            "source": options.address,
            "version": options.version,
        }},
    });
    let mut types = Map::new();
    for Module { scope, items } in modules.values_mut() {
        if !items.iter().any(|item| importer.keeps(item)) {
            continue;
        }
        for item in items {
            // What is not kept still takes its names.
            let (mut declaration, mut nested) = importer.declare(item, scope);
            if importer.keeps(item) {
                docs.describe((item.kind, item.wire_type), &mut declaration, &mut nested);
                *item.slot(&mut package, options.name) = declaration;
                types.extend(nested);
            }
        }
    }
    package["types"] = types.into();
    importer.known.add_examples(&mut package);
    Ok(format!("{package:#}\n"))
}

struct Importer<'a> {
    options: Options<'a>,
    only: Selection,
    known: &'static Known,
    /// The provider's `TYPE`.
    provider: &'a str,
}

#[derive(Default)]
struct Module<'a> {
    scope: Scope,
    items: Vec<Item<'a>>,
}

struct Item<'a> {
    kind: Kind,
    module: String,
    /// With a capital, also for a function.
    name: String,
    wire_type: &'a str,
    block: &'a Block,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Provider,
    Resource,
    Function,
}

impl Importer<'_> {
    /// Names every resource and function before any nested type, so that those yield in a clash.
    fn place<'a>(&self, schema: &'a ProviderSchema) -> BTreeMap<String, Module<'a>> {
        let mut modules = BTreeMap::<String, Module>::new();
        let mut add = |kind, module: String, wanted: String, wire_type, block| {
            let Module { scope, items } = modules.entry(module.clone()).or_default();
            let name = scope.name_item(&wanted);
            items.push(Item {
                kind,
                module,
                name,
                wire_type,
                block,
            });
        };
        let (root, name) = ("index".to_owned(), "Provider".to_owned());
        add(Kind::Provider, root, name, PROVIDER_CONFIG, &schema.config);
        for (wire_type, block) in &schema.resources {
            let (module, mut name) = self.known.place(self.provider, wire_type);
            if module == "index" && name == "Provider" {
                name = words::type_name(wire_type);
            }
            add(Kind::Resource, module, name, wire_type, block);
        }
        for (wire_type, block) in &schema.data_sources {
            let (module, name) = self.known.place(self.provider, wire_type);
            add(
                Kind::Function,
                module,
                format!("Get{name}"),
                wire_type,
                block,
            );
        }
        for Module { scope, items } in modules.values_mut() {
            for function in items.iter().filter(|item| item.kind == Kind::Function) {
                scope.take(&format!("{}Result", function.name), &function.name);
            }
        }
        modules
    }

    fn keeps(&self, item: &Item) -> bool {
        item.kind == Kind::Provider || self.only.keeps(&item.selectors())
    }

    /// The item's declaration, and the types nested in it.
    fn declare(&self, item: &Item, scope: &mut Scope) -> (Json, Map<String, Json>) {
        let descriptions = self.known.descriptions(item.wire_type);
        let descriptions = descriptions.filter(|_| item.kind != Kind::Function);
        let mut shapes = Shapes::of(item.block, item.wire_type, self.known, descriptions);
        if item.kind == Kind::Resource {
            self.free_reserved_names(&mut shapes.members, item);
        }
        let prefix = format!("{}:{}", self.options.name, item.module);
        let mut declarer = Declarer::new(prefix, &item.name, &shapes, scope);
        let mut declaration = match item.kind {
            Kind::Provider => declarer.provider(),
            Kind::Resource => declarer.resource(),
            Kind::Function => declarer.function(),
        };
        let ours = descriptions.and_then(|all| all.get(""));
        let description = ours.unwrap_or(&item.block.description).trim();
        declare::annotate(&mut declaration, description, item.block.deprecated);
        if item.kind != Kind::Provider {
            declaration["language"]["pentaform"]["wireName"] = item.wire_type.into();
        }
        (declaration, declarer.nested_types())
    }

    /// Every resource has an `id` and a `urn` of its own. Terraform's `id` is that id, unless a
    /// program sets it or it is no string.
    fn free_reserved_names(&self, members: &mut Vec<Member>, item: &Item) {
        members
            .retain(|it| !(it.name == "id" && it.computed && it.shape == Shape::Scalar("string")));
        let provider = self.provider.replace('-', "_");
        let resource = heck::AsSnakeCase(&item.name);
        let id = [
            format!("{resource}_id"),
            format!("{provider}_{resource}_id"),
            "resource_id".to_owned(),
            format!("{provider}_id"),
        ];
        for (reserved, choices) in [("id", &id[..]), ("urn", &[format!("{provider}_urn")])] {
            let numbered = (2..).map(|number| format!("{}{number}", choices[0]));
            let is_free = |name: &String| members.iter().all(|it| it.name != words::camel(name));
            let free = choices.iter().cloned().chain(numbered).find(is_free);
            let member = members.iter_mut().find(|member| member.name == reserved);
            if let (Some(member), Some(name)) = (member, free) {
                member.rename(name);
            }
        }
    }
}

/// People who come from Terraform ask for `aws_vpc`.
fn with_our_name<'a>(mut refused: Refused, items: impl Iterator<Item = &'a Item<'a>>) -> Refused {
    if let Refused::NotFound { wanted, hint, .. } = &mut refused {
        let same = items.filter(|item| item.wire_type == wanted);
        let item = same.min_by_key(|item| item.kind);
        if let Some(name) = item.and_then(|item| item.selectors().pop()) {
            *hint = format!("did you mean `{name}`?");
        }
    }
    refused
}

impl Item<'_> {
    fn public_name(&self) -> String {
        match self.kind {
            Kind::Function => words::lowered(&self.name),
            Kind::Provider | Kind::Resource => self.name.clone(),
        }
    }

    /// The entries of `only` that keep it.
    fn selectors(&self) -> Vec<String> {
        let (module, name) = (&self.module, self.public_name());
        let qualified = format!("{module}.{name}");
        let bare = (module == "index").then_some(name);
        let names = [module.clone(), qualified].into_iter().chain(bare);
        names.collect()
    }

    /// Where in `package` it is declared.
    fn slot<'a>(&self, package: &'a mut Json, package_name: &str) -> &'a mut Json {
        let (module, file) = (&self.module, words::lowered(&self.name));
        let token = format!("{package_name}:{module}/{file}:{}", self.public_name());
        match self.kind {
            Kind::Provider => &mut package["provider"],
            Kind::Resource => &mut package["resources"][token],
            Kind::Function => &mut package["functions"][token],
        }
    }
}
