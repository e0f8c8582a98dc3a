//! Lets schemas that use the same package names share a project.
//!
//! A case that clashes with an earlier one gets a prefix on every package name and token, in its
//! schema and its dependencies alike. All others are used byte for byte.

use std::collections::BTreeSet;

use anyhow::Result;
use pentaform_schema::Source;
use serde_json::{Map, Value as Json};

use crate::case::Case;

const SECTIONS: [&str; 3] = ["types", "resources", "functions"];

pub fn set_apart(batch: &mut [Case]) -> Result<()> {
    let mut taken = BTreeSet::new();
    for case in batch {
        if case.claims.is_disjoint(&taken) {
            taken.extend(case.claims.iter().cloned());
            continue;
        }
        let prefix = format!("{}-", case.tag);
        case.package.insert_str(0, &prefix);
        case.schema = renamed(&case.schema, &prefix)?;
        for dependency in &mut case.dependencies {
            dependency.package.insert_str(0, &prefix);
            dependency.file_name.insert_str(0, &prefix);
            dependency.schema = renamed(&dependency.schema, &prefix)?;
        }
    }
    Ok(())
}

/// The package names in a schema, without the case and punctuation that a language may drop. A
/// missing package counts, as another case must not come to serve it.
pub fn claims(schema: &Json) -> BTreeSet<String> {
    let mut names = Vec::from_iter(schema["name"].as_str());
    let sections = SECTIONS.iter().filter_map(|it| schema[it].as_object());
    let tokens = sections.flat_map(Map::keys);
    names.extend(tokens.filter_map(|token| token.split(':').next()));
    let mut pending = vec![schema];
    while let Some(json) = pending.pop() {
        let external = json["$ref"].as_str().and_then(external_name);
        names.extend(external.map(|(_, name)| name));
        pending.extend(json.as_array().into_iter().flatten());
        pending.extend(json.as_object().into_iter().flat_map(Map::values));
    }
    let plain = |name: &str| name.to_lowercase().replace(['-', '_'], "");
    names.into_iter().map(plain).collect()
}

/// Where the name starts in `.../NAME/vVERSION/schema.json#...`, and the name.
fn external_name(reference: &str) -> Option<(usize, &str)> {
    let (location, _) = reference.split_once("/schema.json#/")?;
    let (up_to_name, _version) = location.rsplit_once('/')?;
    let start = up_to_name.rfind('/').map_or(0, |slash| slash + 1);
    Some((start, &up_to_name[start..]))
}

fn renamed(source: &Source, prefix: &str) -> Result<Source> {
    let mut schema = source.to_json()?;
    let name = schema["name"].as_str().unwrap_or_default().to_owned();
    schema["name"] = format!("{prefix}{name}").into();
    if let Some(Json::Object(namespaces)) = schema.pointer_mut("/language/csharp/namespaces")
        && let Some(Json::String(own)) = namespaces.get(&name)
    {
        namespaces.insert(format!("{prefix}{name}"), format!("{prefix}{own}").into());
    }
    for section in SECTIONS {
        if let Some(Json::Object(declarations)) = schema.get_mut(section) {
            let entries = std::mem::take(declarations).into_iter();
            declarations.extend(entries.map(|(token, body)| (format!("{prefix}{token}"), body)));
        }
    }
    rename_mentions(&mut schema, prefix);
    Ok(Source::new("renamed.json", serde_json::to_vec(&schema)?))
}

fn rename_mentions(json: &mut Json, prefix: &str) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(|it| rename_mentions(it, prefix)),
        Json::Object(entries) => {
            for (key, value) in entries {
                match (key.as_str(), &mut *value) {
                    ("$ref", Json::String(reference)) => rename_reference(reference, prefix),
                    ("methods" | "mapping", Json::Object(targets)) => {
                        (targets.values_mut()).for_each(|target| rename_target(target, prefix));
                    }
                    _ => rename_mentions(value, prefix),
                }
            }
        }
        _ => {}
    }
}

/// A method's function, or a discriminator's variant: a reference, a token or a bare name.
fn rename_target(target: &mut Json, prefix: &str) {
    match target {
        Json::String(text) if text.contains("#/") => rename_reference(text, prefix),
        Json::String(token) if token.contains(':') => token.insert_str(0, prefix),
        // It was a property that is called `methods` or `mapping`.
        other => rename_mentions(other, prefix),
    }
}

fn rename_reference(reference: &mut String, prefix: &str) {
    let sections = ["#/types/", "#/resources/"].into_iter();
    let mut tokens = sections.filter_map(|it| Some(reference.find(it)? + it.len()));
    if let Some(token) = tokens.next()
        && !reference[token..].starts_with("pulumi:providers:")
    {
        reference.insert_str(token, prefix);
    }
    if let Some((start, _)) = external_name(reference) {
        reference.insert_str(start, prefix);
    }
}
