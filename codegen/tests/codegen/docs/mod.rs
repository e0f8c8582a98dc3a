//! The reference docs, in both formats. `tests/e2e/docs.rs` uses them in a browser.

mod agreement;
mod content;
mod hostile;
mod links;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pentaform_codegen::Language;
use pentaform_codegen::docs::{Format, generate};
use pentaform_schema::{Model, Source};
use pulldown_cmark::{Options, Parser, html};

const FORMATS: [Format; 2] = [Format::Html, Format::Markdown];

/// Files by path. A Markdown page is the HTML that it renders to.
type Site = BTreeMap<String, String>;

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn schemas_in(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let schemas = Vec::from_iter(paths.filter(|it| it.is_file()));
    assert!(schemas.len() > 3, "{schemas:?}");
    schemas
}

fn load(path: impl AsRef<Path>) -> Arc<Model> {
    let source = Source::read(&repository().join(path)).unwrap();
    Arc::new(pentaform_schema::load(&[source], &[]).into_model().unwrap())
}

fn site(model: &Arc<Model>, format: Format) -> Site {
    let package = model.package_ids().find(|&id| model[id].is_root).unwrap();
    let files = generate(model, package, &[], format).unwrap().files;
    let files = files.into_iter().map(|file| {
        let text = String::from_utf8(file.bytes).unwrap();
        if format == Format::Html {
            return (file.path, text);
        }
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
        let mut rendered = String::new();
        html::push_html(&mut rendered, Parser::new_ext(&text, options));
        (file.path, rendered)
    });
    files.collect()
}

fn pages(site: &Site) -> impl Iterator<Item = (&String, &String)> {
    site.iter()
        .filter(|(path, _)| path.ends_with(".html") || path.ends_with(".md"))
}

/// What is between each `<` and its `>`, and the text after that.
fn tags(html: &str) -> impl Iterator<Item = (&str, &str)> {
    let pieces = html.split('<').skip(1);
    pieces.map(|piece| {
        piece
            .split_once('>')
            .unwrap_or_else(|| panic!("an open tag: <{piece}"))
    })
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let (_, value) = tag.split_once(&format!(" {name}=\""))?;
    value.split('"').next()
}

/// The text that a reader of `language` sees.
fn visible(html: &str, language: Language) -> String {
    let (mut text, mut hidden) = (String::new(), 0);
    for (tag, after) in tags(html) {
        let initials = tag.split_once(" data-l=").map(|(_, initials)| initials);
        match tag.split(' ').next().unwrap() {
            "span" | "div" if hidden > 0 => hidden += 1,
            "/span" | "/div" if hidden > 0 => hidden -= 1,
            _ if initials.is_some_and(|it| !it.contains(&language.name()[..1])) => hidden = 1,
            "dt" | "dd" | "p" if hidden == 0 => text.push(' '),
            _ => {}
        }
        if hidden == 0 {
            text.push_str(after);
        }
    }
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#x27;", "'"),
        ("&#x3D;", "="),
        ("&amp;", "&"),
    ];
    entities
        .iter()
        .fold(text, |text, (entity, plain)| text.replace(entity, plain))
}

/// Each stretch from a `start`, which it includes, to the next `end`.
fn stretches<'a>(html: &'a str, start: &'a str, end: &'a str) -> impl Iterator<Item = &'a str> {
    let rests = html.match_indices(start).map(|(at, _)| &html[at..]);
    rests.map(move |rest| &rest[..rest.find(end).unwrap()])
}
