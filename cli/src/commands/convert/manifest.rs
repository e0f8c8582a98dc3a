//! The converted project's `pentaform.toml`: the old one, with all that need not change as it was typed.

use std::collections::BTreeSet;

use anyhow::Result;
use pentaform_codegen::Language;
use pentaform_codegen::program::{Program, Step};
use pentaform_schema::Model;
use toml_edit::{Array, DocumentMut, Item, TableLike};

use crate::project::Move;
use crate::project::edit::{Edited, set};
use crate::project::manifest::Manifest;

/// A package from `--package` with more resources than this is narrowed to what the program uses.
const LARGE: usize = 100;

fn packages(document: &mut DocumentMut) -> impl Iterator<Item = (String, &mut dyn TableLike)> {
    let packages = document
        .get_mut("packages")
        .and_then(Item::as_table_like_mut);
    let entries = packages.into_iter().flat_map(|it| it.iter_mut());
    entries.filter_map(|(name, entry)| Some((name.get().to_owned(), entry.as_table_like_mut()?)))
}

pub fn converted(text: &str, language: Language, moved: Move) -> Result<String> {
    let (mut manifest, mut file) = (Manifest::parse(text)?, Edited::parse(text)?);
    set(file.document.as_table_mut(), "language", language.name());
    file.document.remove("main");
    for (name, table) in packages(&mut file.document) {
        let Some(entry) = manifest.packages.get_mut(&name) else {
            continue;
        };
        entry.move_paths(|path| moved.path(path));
        let folders = [("deps", &entry.deps), ("docs", &entry.docs)].into_iter();
        let folders =
            folders.filter_map(|(key, it)| Some((key, it.as_ref()?.display().to_string())));
        for (key, new) in folders.chain([("source", entry.source.to_string())]) {
            if table.get(key).and_then(Item::as_str) != Some(&new) {
                set(table, key, new);
            }
        }
    }
    Ok(file.to_string())
}

/// Gives an `only` list to each large package that `before` lacks, if there is one.
pub fn narrowed(
    text: &str,
    before: &Manifest,
    model: &Model,
    program: &Program,
) -> Result<Option<String>> {
    let (mut file, mut is_changed) = (Edited::parse(text)?, false);
    for (name, entry) in packages(&mut file.document) {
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
    Ok(is_changed.then(|| file.to_string()))
}

/// For a program that is not the project's own, and takes only its packages.
pub fn borrowed(text: &str, name: &str) -> Result<String> {
    let mut file = Edited::parse(text)?;
    set(file.document.as_table_mut(), "name", name);
    for key in ["library", "libraries"] {
        file.document.remove(key);
    }
    Ok(file.to_string())
}
