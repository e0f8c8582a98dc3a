//! The index, and the page of each module.

use pentaform_schema::Decl;
use serde::Serialize;
use serde_json::json;

use super::details::summary;
use super::markup::NO_LINKS;
use super::page::Page;
use super::rows::list;
use super::sheet::{Contents, Sheet, Subject};
use super::site::{Module, Site};
use crate::reference::Direction;
use crate::{Error, File};

/// The index of a package with no more pages than this lists them all.
const LISTED_IN_FULL: usize = 40;

#[derive(Serialize)]
struct Entry {
    link: String,
    /// Its module, where that is not the page's own.
    module: String,
    is_deprecated: bool,
    summary: String,
}

pub fn page(site: &Site, module: &Module) -> Result<(File, Contents), Error> {
    let (package, markup) = (&site.model[site.package], site.markup);
    let (is_index, title) = (
        module.id == site.modules[0].id,
        site.module_title(module.id),
    );
    let everything = || site.modules.iter().flat_map(|it| &it.callables);
    let listed: Vec<Decl> = match is_index && everything().count() <= LISTED_IN_FULL {
        true => everything().copied().collect(),
        false => module.callables.clone(),
    };
    let mut page = Page {
        title: markup.text(if is_index { "Reference" } else { &title }),
        heading: markup.text(if is_index { &package.name } else { &title }),
        kind: if is_index { "Package" } else { "Module" },
        ..Page::default()
    };
    if is_index {
        page.description = site.prose(package.description.as_deref().unwrap_or_default());
        let link = markup.link("Configure the provider", &site.path(site.provider()));
        let settings = site.model[package.provider].inputs.len();
        let provider = json!([{"link": link, "counts": count(settings, "setting")}]);
        page.section(
            "provider",
            "Provider",
            vec![site.render("cards", &provider)?],
        );
    }
    let (resources, functions): (Vec<Decl>, Vec<Decl>) = (listed.into_iter())
        .filter(|&it| it != site.provider())
        .partition(|it| matches!(it, Decl::Resource(_)));
    page.section("resources", "Resources", entries(site, module, &resources)?);
    page.section("functions", "Functions", entries(site, module, &functions)?);
    if is_index && site.modules.len() > 1 {
        let cards = Vec::from_iter(site.modules[1..].iter().map(|it| card(site, it)));
        page.section("modules", "Modules", vec![site.render("cards", &cards)?]);
    }
    let unused = Vec::from_iter(module.unused_types.iter().map(|&it| (it, Direction::Input)));
    let sheet = Sheet::new(site, module.id, Vec::new(), &unused, None);
    page.section(
        "types",
        "Other types",
        sheet.print_types(&[], &sheet.definitions(None))?,
    );
    if is_index {
        page.section("package", "Package details", vec![site.package_details()?]);
    }
    let contents = Contents {
        subject: Subject::Module(module.id),
        groups: sheet.all_groups(),
    };
    Ok((
        page.file(site, module.id, &site.module_path(module.id))?,
        contents,
    ))
}

fn entries(site: &Site, module: &Module, callables: &[Decl]) -> Result<Vec<String>, Error> {
    let markup = site.markup;
    let entries = callables.iter().map(|&decl| {
        let (header, home) = (site.model.header(decl), site.slugs().module_of(decl));
        let target = site.root(module.id) + &site.path(decl);
        let elsewhere = (home != module.id).then(|| markup.text(&site.module_title(home)));
        Entry {
            link: markup.link(&markup.code(&site.name(decl), NO_LINKS), &target),
            module: elsewhere.unwrap_or_default(),
            is_deprecated: header.deprecation.is_some(),
            summary: markup.text(&summary(header)),
        }
    });
    match callables.is_empty() {
        true => Ok(Vec::new()),
        false => Ok(vec![site.render("entries", &Vec::from_iter(entries))?]),
    }
}

fn card(site: &Site, module: &Module) -> serde_json::Value {
    let is_resource = |it: &&Decl| matches!(it, Decl::Resource(_));
    let resources = module.callables.iter().filter(is_resource).count();
    let counts = [
        (resources, "resource"),
        (module.callables.len() - resources, "function"),
        (module.unused_types.len(), "type"),
    ];
    let counts = counts.into_iter().filter(|(number, _)| *number > 0);
    let title = site.markup.text(&site.module_title(module.id));
    json!({
        "link": site.markup.link(&title, &site.module_path(module.id)),
        "counts": list(counts.map(|(number, noun)| count(number, noun))),
    })
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
