//! No link or anchor is broken, and no page has an element that could run or load something.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{FORMATS, Site, attribute, load, pages, schemas_in, site, tags};

#[rustfmt::skip]
const CONTENT: &[&str] = &[
    "a", "abbr", "article", "b", "blockquote", "br", "code", "dd", "del", "details", "div", "dl", "dt",
    "em", "figcaption", "figure", "h1", "h2", "h3", "h4", "h5", "hr", "i", "li", "nav", "ol", "p", "pre",
    "section", "small", "span", "strong", "summary", "table", "tbody", "td", "th", "thead", "tr", "ul",
];
const ATTRIBUTES: &[&str] = &[
    "aria-label",
    "class",
    "data-l",
    "href",
    "id",
    "open",
    "start",
    "style",
    "tabindex",
    "title",
    "/",
];

/// Gives the number of links inside the site.
pub fn check(name: &str, site: &Site) -> usize {
    let mut anchors: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for (path, page) in pages(site) {
        for id in tags(page).filter_map(|(tag, _)| attribute(tag, "id")) {
            assert!(
                anchors.entry(path).or_default().insert(id),
                "{name}: {path} has #{id} twice"
            );
        }
        check_elements(path, page);
    }
    let (mut links, mut reached) = (0, BTreeSet::new());
    for (path, page) in pages(site) {
        let targets = tags(page)
            .filter_map(|(tag, _)| attribute(tag, "href").or_else(|| attribute(tag, "src")));
        for target in targets.filter(|it| !is_outside(it)) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() {
                path.clone()
            } else {
                resolved(path, file)
            };
            assert!(site.contains_key(&file), "{name}: {path} links to {target}");
            assert!(
                anchor.is_empty() || anchors[&*file].contains(anchor),
                "{name}: {path} links to {target}"
            );
            reached.extend((file != *path).then_some(file));
            links += 1;
        }
    }
    for (path, _) in pages(site) {
        assert!(reached.contains(path), "{name}: nothing links to {path}");
    }
    links
}

fn is_outside(target: &str) -> bool {
    let target = target.to_lowercase();
    target == "data:,"
        || ["https://", "http://", "mailto:"]
            .iter()
            .any(|it| target.starts_with(it))
}

fn resolved(page: &str, link: &str) -> String {
    let mut parts = Vec::from_iter(page.split('/'));
    parts.pop();
    for part in link.split('/') {
        match part {
            ".." => drop(parts.pop().expect("the link leaves the site")),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Past a page's fixed frame, or its first comment.
fn check_elements(path: &str, page: &str) {
    let content = match page.split_once("<main id=\"content\">") {
        Some((_, main)) => main.rsplit_once("</main>").unwrap().0,
        None => page.split_once("-->").unwrap().1,
    };
    for (tag, _) in tags(content) {
        let unquoted: String = tag.split('"').step_by(2).collect();
        let mut words = unquoted.split(' ').map(|it| it.split('=').next().unwrap());
        let element = words.next().unwrap().trim_start_matches('/');
        assert!(
            CONTENT.contains(&element) && words.all(|it| ATTRIBUTES.contains(&it)),
            "{path} has <{tag}>"
        );
    }
}

fn check_schemas_in(folder: &str) {
    schemas_in(folder).par_iter().for_each(|path| {
        let model = load(path);
        for format in FORMATS {
            assert!(check(&path.display().to_string(), &site(&model, format)) > 10);
        }
    });
}

#[test]
fn bundled_packages() {
    check_schemas_in("schema/packages");
}

#[test]
fn hard_schemas() {
    check_schemas_in("tests/schemas");
}

#[test]
fn a_resource_or_module_named_index_keeps_its_own_page() {
    let resources =
        serde_json::json!({"p:index:Index": {}, "p:search:Index": {}, "p:Index:Thing": {}});
    let model = crate::model(serde_json::json!({"name": "p", "resources": resources}));
    for format in FORMATS {
        let site = site(&model, format);
        check("index", &site);
        assert_eq!(pages(&site).count(), 7, "{:?}", site.keys());
    }
}
