//! The README and the manual: their samples are compiled, and their links lead somewhere.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// The end-to-end tests compile every program in these.
const PROGRAMS: [&str; 3] = ["examples", "templates/new", "tests/manual"];
/// What running an example leaves in its folder.
const BUILT: [&str; 5] = ["bin", "node_modules", "obj", "sdks", "target"];

struct Page {
    path: PathBuf,
    /// Each fenced block's language and text.
    samples: Vec<(String, String)>,
    links: Vec<String>,
    anchors: Vec<String>,
}

impl Page {
    fn read(path: &Path) -> Page {
        let markdown = fs::read_to_string(path).unwrap();
        let (mut samples, mut links, mut anchors) = (Vec::new(), Vec::new(), Vec::new());
        let (mut fence, mut text) = (None, String::new());
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    links.push(dest_url.into_string());
                }
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => anchors.push(anchor(&text)),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                    fence = Some(language.into_string());
                    text.clear();
                }
                Event::End(TagEnd::CodeBlock) => {
                    samples.extend(fence.take().map(|language| (language, text.clone())));
                }
                Event::Text(part) | Event::Code(part) => text.push_str(&part),
                _ => {}
            }
        }
        Page {
            path: path.to_owned(),
            samples,
            links,
            anchors,
        }
    }

    /// The file or folder that a link names, if it exists, and the link's anchor.
    fn follow<'a>(&self, link: &'a str) -> (Option<PathBuf>, &'a str) {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let target = match file {
            "" => self.path.clone(),
            _ => self.path.parent().unwrap().join(file),
        };
        (target.canonicalize().ok(), anchor)
    }
}

/// The anchor that repository hosts give a heading.
fn anchor(heading: &str) -> String {
    let is_dropped = |c: char| !c.is_alphanumeric() && !" -_".contains(c);
    let kept = heading.to_lowercase().replace(is_dropped, "");
    kept.replace(' ', "-")
}

fn in_repository(path: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    root.join(path).canonicalize().unwrap()
}

/// The hand-written files under `folder` with this extension, templates of them included.
fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let is_built = BUILT.contains(&name) && !folder.ends_with("src");
        if is_built || name.starts_with('.') {
            continue;
        }
        if path.is_dir() {
            found.extend(files(&path, extension));
        } else if Path::new(name.trim_end_matches(".hbs")).extension() == Some(extension.as_ref()) {
            found.push(path);
        }
    }
    found
}

/// The README, the manual, and the examples' own pages.
fn pages() -> Vec<Page> {
    let mut paths = vec![in_repository("README.md")];
    for folder in ["docs", "examples"] {
        paths.extend(files(&in_repository(folder), "md"));
    }
    paths.iter().map(|path| Page::read(path)).collect()
}

/// The extension of a fence's programs. An unknown language is refused, or it would go unchecked.
fn extension(language: &str) -> Option<&'static str> {
    match language {
        "csharp" => Some("cs"),
        "go" => Some("go"),
        "python" => Some("py"),
        "rust" => Some("rs"),
        "ts" | "typescript" => Some("ts"),
        "json" | "sh" | "text" | "toml" | "yaml" => None,
        _ => panic!("a fenced block has the unknown language `{language}`"),
    }
}

/// Whole lines, without their indentation.
fn unindented(code: &str) -> String {
    let lines = Vec::from_iter(code.lines().map(str::trim));
    format!("\n{}\n", lines.join("\n"))
}

#[track_caller]
fn assert_none(faults: &[String], complaint: &str) {
    assert!(faults.is_empty(), "{complaint}:\n{}", faults.join("\n"));
}

#[test]
fn every_sample_is_in_a_program_that_is_compiled() {
    let programs_in = |extension| {
        let paths = PROGRAMS.map(|folder| files(&in_repository(folder), extension));
        let read = |path| unindented(&fs::read_to_string(path).unwrap());
        Vec::from_iter(paths.concat().into_iter().map(read))
    };
    let (mut programs, mut strays) = (HashMap::new(), Vec::new());
    for page in pages() {
        for (language, sample) in &page.samples {
            let Some(extension) = extension(language) else {
                continue;
            };
            let programs = (programs.entry(extension)).or_insert_with(|| programs_in(extension));
            if !programs.iter().any(|it| it.contains(&unindented(sample))) {
                strays.push(format!("{}:\n{sample}", page.path.display()));
            }
        }
    }
    assert_eq!(programs.len(), 5, "a language has no sample");
    assert_none(&strays, "put these samples in tests/manual as they stand");
}

#[test]
fn every_relative_link_leads_somewhere() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in page.links.iter().filter(|it| !it.starts_with("https://")) {
            let holds = match page.follow(link) {
                (None, _) => false,
                (Some(_), "") => true,
                (Some(file), anchor) => Page::read(&file).anchors.iter().any(|it| it == anchor),
            };
            if !holds {
                broken.push(format!("{}: {link}", page.path.display()));
            }
        }
    }
    assert_none(&broken, "these links lead nowhere");
}

#[test]
fn the_readme_links_every_page() {
    let readme = Page::read(&in_repository("README.md"));
    let linked = Vec::from_iter(readme.links.iter().filter_map(|it| readme.follow(it).0));
    let pages = files(&in_repository("docs"), "md");
    let unlinked = pages.iter().filter(|page| !linked.contains(page));
    let unlinked = Vec::from_iter(unlinked.map(|page| page.display().to_string()));
    assert_none(&unlinked, "add these pages to the README's table");
}
