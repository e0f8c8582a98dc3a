//! Descriptions from a provider's Markdown documentation.
//!
//! They are written into finished declarations, so that they change no name and no type.

mod entry;
mod label;
mod page;

use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::fs;
use std::path::Path;

use serde_json::{Map, Value as Json};

use super::declare::annotate;
use super::{Error, Kind};
use crate::Source;
use page::Page;

/// Where the pages may be, from the folder that is named.
const ROOTS: [&str; 3] = ["", "docs", "website/docs"];
/// Today's folders and the legacy ones.
const FOLDERS: [(Kind, &str); 5] = [
    (Kind::Resource, "resources"),
    (Kind::Resource, "r"),
    (Kind::Function, "data-sources"),
    (Kind::Function, "d"),
    (Kind::Provider, ""),
];
const PROVIDER_PAGE: &str = "index";
/// Where a resource, a provider or a function declares its properties.
const PROPERTIES: [&str; 4] = [
    "/inputProperties",
    "/properties",
    "/inputs/properties",
    "/outputs/properties",
];

/// A provider's pages. The default has none.
#[derive(Default)]
pub struct Docs {
    /// By file name without its extensions.
    pages: BTreeMap<(Kind, String), String>,
}

impl Docs {
    /// `folder` is a provider's docs folder, or its repository.
    pub fn read(folder: &Path) -> Result<Docs, Error> {
        let fail = |path: &Path, cause: &dyn std::fmt::Display| {
            Error::Docs(format!("{}: {cause}", path.display()))
        };
        fs::read_dir(folder).map_err(|cause| fail(folder, &cause))?;
        let mut pages = BTreeMap::new();
        for (root, (kind, inner)) in ROOTS.iter().flat_map(|root| FOLDERS.map(|it| (root, it))) {
            let listed = fs::read_dir(folder.join(root).join(inner)).into_iter();
            let paths: BTreeSet<_> = listed.flatten().flatten().map(|it| it.path()).collect();
            for path in paths {
                let is_wanted = |stem: &&str| kind != Kind::Provider || *stem == PROVIDER_PAGE;
                let Some(stem) = page_name(&path).filter(is_wanted) else {
                    continue;
                };
                let source = Source::read(&path).map_err(|it| fail(&path, &it.cause))?;
                let (text, ..) = encoding_rs::UTF_8.decode(&source.bytes);
                let page = pages.entry((kind, stem.to_owned()));
                page.or_insert_with(|| text.replace("\r\n", "\n"));
            }
        }
        if pages.keys().all(|(kind, _)| *kind == Kind::Provider) {
            let cause = "it has no Markdown pages in `resources`, `data-sources`, `r` or `d`";
            return Err(fail(folder, &cause));
        }
        Ok(Docs { pages })
    }

    /// All that an import depends on, for a cache's key.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.pages.iter().flat_map(|((kind, name), text)| {
            let folder = FOLDERS.iter().find(|(its, _)| its == kind);
            [folder.map_or("", |it| it.1), "/", name, "\0", text, "\0"]
        })
    }

    /// Describes a declaration and the `types` nested in it, as far as its page does.
    pub(super) fn describe(
        &self,
        (kind, wire_type): (Kind, &str),
        declaration: &mut Json,
        types: &mut Map<String, Json>,
    ) {
        let Some(markdown) = self.page(kind, wire_type) else {
            return;
        };
        let owners = types.values().chain([&*declaration]);
        let blocks = owners.flat_map(properties);
        let blocks = blocks.filter(|(_, property)| nested_token(property).is_some());
        let page = Page::parse(markdown, blocks.map(|(name, _)| name));
        annotate(declaration, &page.introduction, false);

        // A type that several blocks share is described as its shallowest use is.
        let mut pending = VecDeque::from(describe_properties(declaration, &[], &page, kind));
        let mut done = HashSet::new();
        while let Some(Use { token, path, text }) = pending.pop_front() {
            if let Some(ty) = types.get_mut(&token).filter(|_| done.insert(token)) {
                annotate(ty, text, false);
                pending.extend(describe_properties(ty, &path, &page, kind));
            }
        }
    }

    fn page(&self, kind: Kind, wire_type: &str) -> Option<&str> {
        let names = match kind {
            Kind::Provider => [PROVIDER_PAGE; 2],
            _ => [
                wire_type.split_once('_').map_or(wire_type, |it| it.1),
                wire_type,
            ],
        };
        let page = |name: &str| self.pages.get(&(kind, name.to_owned()));
        names.into_iter().find_map(page).map(String::as_str)
    }
}

/// A property of a nested type.
struct Use<'a> {
    token: String,
    /// In Terraform's names.
    path: Vec<String>,
    text: &'a str,
}

fn describe_properties<'a>(
    owner: &mut Json,
    path: &[String],
    page: &'a Page,
    kind: Kind,
) -> Vec<Use<'a>> {
    let names: BTreeSet<&str> = properties(owner).map(|(name, _)| name).collect();
    let entries = page.entries(path, &names);
    let mut uses = Vec::new();
    for pointer in PROPERTIES {
        let listed = owner.pointer_mut(pointer).and_then(Json::as_object_mut);
        for (key, property) in listed.into_iter().flatten() {
            let name = wire_name(key, property).to_owned();
            let entry = entries.get(name.as_str());
            let text = entry.map_or("", |entry| entry.text.as_str());
            annotate(property, text, false);
            if kind == Kind::Resource && entry.is_some_and(|entry| entry.replaces) {
                property["willReplaceOnChanges"] = true.into();
            }
            uses.extend(nested_token(property).map(|token| Use {
                token: token.to_owned(),
                path: [path, &[name]].concat(),
                text,
            }));
        }
    }
    uses
}

/// By their names in Terraform.
fn properties(owner: &Json) -> impl Iterator<Item = (&str, &Json)> {
    let lists = PROPERTIES
        .iter()
        .filter_map(|it| owner.pointer(it)?.as_object());
    lists.flatten().map(|(key, it)| (wire_name(key, it), it))
}

fn wire_name<'a>(key: &'a str, property: &'a Json) -> &'a str {
    let ours = &property["language"]["pentaform"];
    ours["wireName"].as_str().unwrap_or(key)
}

fn nested_token(ty: &Json) -> Option<&str> {
    match ty.get("items").or(ty.get("additionalProperties")) {
        Some(element) => nested_token(element),
        None => ty["$ref"].as_str()?.strip_prefix("#/types/"),
    }
}

/// `bucket` for `bucket.html.markdown`.
fn page_name(path: &Path) -> Option<&str> {
    let is_markdown = matches!(path.extension()?.to_str()?, "md" | "markdown");
    let stem = path.file_name()?.to_str()?.split('.').next()?;
    (is_markdown && !stem.is_empty() && path.is_file()).then_some(stem)
}
