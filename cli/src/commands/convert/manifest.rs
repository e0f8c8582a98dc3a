//! The converted project's `pentaform.toml`: the old one, with all that need not change as it was typed.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use pentaform_codegen::Language;
use pentaform_codegen::program::{Program, Step};
use pentaform_schema::Model;
use toml_edit::{Array, DocumentMut, Item, TableLike};

use crate::commands::add::set;
use crate::project::manifest::Manifest;

/// A package from `--package` with more resources than this is narrowed to what the program uses.
const LARGE: usize = 100;

/// From one folder to another. Both are absolute, with no link in them.
#[derive(Clone, Copy)]
pub struct Move<'a> {
    pub from: &'a Path,
    pub to: &'a Path,
}

/// The absolute path, with no link in it, of what may not exist yet.
pub fn real(path: &Path) -> Result<PathBuf> {
    let mut real = crate::project::current_dir()?;
    for part in path.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            Component::CurDir => {}
            _ => real.push(part),
        }
        real = real.canonicalize().unwrap_or(real);
    }
    Ok(real)
}

impl Move<'_> {
    /// What names the same file from the other folder.
    fn path(self, path: &str) -> String {
        if Path::new(path).is_absolute() || self.from == self.to {
            return path.to_owned();
        }
        let (mut start, mut rest) = (self.from, Path::new(path).components().peekable());
        while let Some(step) = rest.next_if(|it| !matches!(it, Component::Normal(_))) {
            start = start
                .parent()
                .filter(|_| step == Component::ParentDir)
                .unwrap_or(start);
        }
        let target = start.join(PathBuf::from_iter(rest));
        let shared = target
            .iter()
            .zip(self.to)
            .take_while(|(a, b)| a == b)
            .count();
        let up = self.to.iter().skip(shared).map(|_| "..".as_ref());
        let moved = PathBuf::from_iter(up.chain(target.iter().skip(shared)));
        // A plugin's path is told from its name by a slash.
        let start = if moved.starts_with("..") { "" } else { "./" };
        format!("{start}{}", moved.display())
    }

    pub fn source(self, source: &str) -> String {
        match source.split_once(':') {
            Some((kind @ ("schema" | "crd" | "ros"), path)) => {
                format!("{kind}:{}", self.path(path))
            }
            Some(("pulumi", path)) if path.contains('/') => format!("pulumi:{}", self.path(path)),
            _ => source.to_owned(),
        }
    }
}

fn packages(document: &mut DocumentMut) -> impl Iterator<Item = (String, &mut dyn TableLike)> {
    let packages = document
        .get_mut("packages")
        .and_then(Item::as_table_like_mut);
    let entries = packages.into_iter().flat_map(|it| it.iter_mut());
    entries.filter_map(|(name, entry)| Some((name.get().to_owned(), entry.as_table_like_mut()?)))
}

/// With the line ends of `original`, since toml_edit writes only LF.
pub fn text_of(document: &DocumentMut, original: &str) -> String {
    let end = if original.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    document
        .to_string()
        .lines()
        .flat_map(|line| [line, end])
        .collect()
}

pub fn converted(text: &str, language: Language, moved: Move) -> Result<String> {
    let mut document: DocumentMut = text.parse().context("cannot edit the project file")?;
    set(document.as_table_mut(), "language", language.name());
    document.remove("main");
    for (_, entry) in packages(&mut document) {
        for key in ["source", "deps", "docs"] {
            let Some(old) = entry.get(key).and_then(Item::as_str) else {
                continue;
            };
            let new = if key == "source" {
                moved.source(old)
            } else {
                moved.path(old)
            };
            if new != old {
                set(entry, key, &new);
            }
        }
    }
    Ok(text_of(&document, text))
}

/// Gives an `only` list to each large package that `before` lacks, if there is one.
pub fn narrowed(
    text: &str,
    before: &Manifest,
    model: &Model,
    program: &Program,
) -> Result<Option<String>> {
    let (mut document, mut is_changed): (DocumentMut, _) = (text.parse()?, false);
    for (name, entry) in packages(&mut document) {
        let resources = model
            .resources
            .iter()
            .filter(|it| model[it.header.package].name == name);
        let used = program
            .steps
            .iter()
            .map(Step::decl)
            .map(|it| model.header(it));
        let used = used.filter(|it| model[it.package].name == name && !it.derived);
        let used = BTreeSet::from_iter(used.map(|it| {
            [&it.module[..], std::slice::from_ref(&it.name)]
                .concat()
                .join(".")
        }));
        if !before.packages.contains_key(&name) && resources.count() > LARGE && !used.is_empty() {
            entry.insert("only", toml_edit::value(Array::from_iter(used)));
            is_changed = true;
        }
    }
    Ok(is_changed.then(|| text_of(&document, text)))
}

pub fn renamed(text: &str, name: &str) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    document["name"] = toml_edit::value(name);
    Ok(text_of(&document, text))
}
