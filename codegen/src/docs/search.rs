//! The search index: a script, since a page that is opened from a folder can fetch nothing.
//! `templates/docs/js/3-finder.js` reads it.

use std::collections::{HashMap, HashSet};

use pentaform_schema::{Decl, Owner};
use serde_json::{Value as Json, json};

use super::details::summary;
use super::each::Each;
use super::sheet::{Contents, Group, Subject};
use super::site::Site;
use crate::text::GENERATED;
use crate::{File, Language};

/// The order in which spellings most often repeat the one before.
const ORDER: [Language; 5] = [
    Language::Rust,
    Language::Python,
    Language::TypeScript,
    Language::Go,
    Language::CSharp,
];

/// Each name once: its slug, its wire name and its spellings. An empty one repeats the one before.
#[derive(Default)]
struct Names {
    list: Vec<Vec<String>>,
    positions: HashMap<Vec<String>, usize>,
}

impl Names {
    fn add(&mut self, slug: &str, wire: &str, spellings: &Each<String>) -> usize {
        let mut texts = vec![slug, wire];
        texts.extend(ORDER.map(|language| spellings[language].as_str()));
        let changes = texts
            .windows(2)
            .map(|it| if it[0] == it[1] { "" } else { it[1] });
        let name = Vec::from_iter([slug].into_iter().chain(changes).map(str::to_owned));
        *self.positions.entry(name).or_insert_with_key(|name| {
            self.list.push(name.clone());
            self.list.len() - 1
        })
    }
}

pub fn index(site: &Site, pages: &[Contents]) -> File {
    let (mut names, mut seen) = (Names::default(), HashSet::new());
    let states = site.model.resources.iter().filter_map(|it| it.state);
    seen.extend(states.map(Owner::Object));
    let mut listed = Vec::new();
    for page in pages {
        let (name, kind, module, about) = match page.subject {
            Subject::Callable(decl) => {
                let header = site.model.header(decl);
                let name = names.add(&site.path(decl), header.wire_name(), &site.name(decl));
                (
                    name,
                    site.kind(decl),
                    site.module_title(site.slugs().module_of(decl)),
                    summary(header),
                )
            }
            Subject::Module(module) => {
                let title = Some(site.module_title(module)).filter(|it| !it.is_empty());
                let kind = if title.is_some() { "Module" } else { "Package" };
                let title = title.unwrap_or_else(|| site.model[site.package].name.clone());
                let name = names.add(
                    &site.module_path(module),
                    &title,
                    &Each::new(|_| title.clone()),
                );
                (name, kind, String::new(), String::new())
            }
        };
        // A type that many pages share is found on the first of them.
        let groups = page.groups.iter().filter(|group| seen.insert(group.owner));
        let groups = Vec::from_iter(groups.map(|it| group(site, &mut names, it, &page.groups[0])));
        listed.push(json!([name, kind, module, about, groups]));
    }
    let index = json!({"names": names.list, "pages": listed});
    File::new(
        "search-index.js",
        format!("// {GENERATED}\nwindow.searchIndex = {index};\n"),
    )
}

/// Its anchors' prefix, its type's name or null, and its properties' names. What the page's `first`
/// group has is not found twice.
fn group(site: &Site, names: &mut Names, group: &Group, first: &Group) -> Json {
    let (model, owner) = (site.model, group.owner);
    let ty = match owner {
        Owner::Object(id) if group.prefix != "output" => {
            let name = site.name(Decl::Object(id));
            Some(names.add(&name[Language::Rust], &name[Language::Rust], &name))
        }
        _ => None,
    };
    let may_repeat = matches!(group.prefix.as_str(), "output" | "setting");
    let properties = model.properties(owner).iter().enumerate();
    let properties =
        properties.filter(|(_, it)| !may_repeat || model.property(first.owner, &it.name).is_none());
    let properties = properties.map(|(at, it)| {
        names.add(
            site.property_slug(owner, at),
            it.wire_name(),
            &site.property(owner, at),
        )
    });
    json!([group.prefix, ty, Vec::from_iter(properties)])
}
