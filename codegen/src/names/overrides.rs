//! The names that a schema asks for in its `language` objects. They are wishes like any other: they
//! are cased, checked and may lose a clash.

use pentaform_schema::{Extensions, Package, addition};
use serde_json::Value;

use super::Case;
use super::builtin_modules::{is_nodes, is_pythons};
use crate::Language;

fn setting<'a>(extensions: &'a Extensions, language: Language, key: &str) -> Option<&'a Value> {
    let section = match language {
        Language::TypeScript => "nodejs",
        other => other.name(),
    };
    extensions.get(section)?.get(key)
}

fn text(value: Option<&Value>) -> Option<&str> {
    value?.as_str().filter(|text| !text.is_empty())
}

/// For a declaration or a property.
pub(super) fn name(extensions: &Extensions, language: Language) -> Option<&str> {
    text(setting(extensions, language, "name"))
}

/// An importer's record of a property's snake_case name, which beats any splitting of words.
pub(super) fn snake_name(extensions: &Extensions) -> Option<&str> {
    let name = text(Some(addition(extensions, "name")))?;
    let is_snake = |c: u8| c.is_ascii_lowercase() || c.is_ascii_digit() || c == b'_';
    name.bytes().all(is_snake).then_some(name)
}

pub(super) fn package_name(package: &Package, language: Language) -> Option<&str> {
    let setting = |key| setting(&package.language, language, key);
    match language {
        Language::Go => text(setting("rootPackageName")),
        Language::CSharp => text(setting("namespaces")?.get(&package.name)),
        _ => None,
    }
}

/// What programs import, for a package whose identifier is `name`.
pub(super) fn import(package: &Package, language: Language, name: &str) -> Option<String> {
    let setting = |key| text(setting(&package.language, language, key));
    match language {
        Language::Python => {
            Some(Case::Snake.apply(setting("packageName")?)).filter(|name| !is_pythons(name))
        }
        Language::TypeScript => setting("packageName")
            .filter(|name| is_npm_name(name) && !is_nodes(name))
            .map(str::to_owned),
        Language::CSharp => {
            let root = setting("rootNamespace")?.split('.');
            let root: Vec<String> = root.map(|part| Case::Pascal.apply(part)).collect();
            // Inside these, a namespace could meet a class of its name.
            let is_taken = ["Pentaform", "System"].contains(&root[0].as_str());
            (!is_taken).then(|| format!("{}.{name}", root.join(".")))
        }
        Language::Rust | Language::Go => None,
    }
}

fn is_npm_name(name: &str) -> bool {
    let is_part = |part: &str| {
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-._".contains(c);
        part.starts_with(|c: char| c.is_ascii_alphanumeric()) && part.chars().all(allowed)
    };
    match name.strip_prefix('@').and_then(|rest| rest.split_once('/')) {
        Some((scope, name)) => is_part(scope) && is_part(name),
        None => is_part(name),
    }
}

/// A module's path: the longest start of it that the schema renames, and then the rest.
pub(super) fn module<'a>(
    package: &'a Package,
    language: Language,
    path: &'a [String],
) -> Vec<&'a str> {
    let (key, separator) = match language {
        Language::Python => ("moduleNameOverrides", '/'),
        Language::CSharp => ("namespaces", '.'),
        Language::Rust | Language::TypeScript | Language::Go => ("moduleToPackage", '/'),
    };
    let table = setting(&package.language, language, key);
    let renamed = (1..=path.len())
        .rev()
        .find_map(|length| Some((length, text(table?.get(path[..length].join("/")))?)));
    let (length, start) = renamed.unwrap_or_default();
    let start = start.split(separator).filter(|part| !part.is_empty());
    start
        .chain(path[length..].iter().map(String::as_str))
        .collect()
}
