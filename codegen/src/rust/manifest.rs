//! An SDK's `Cargo.toml`, and the file that keeps rustfmt out of it.

use std::collections::BTreeMap;

use pentaform_schema::PackageId;

use super::features::{Features, feature};
use crate::layout::{Package, Sdk};
use crate::names::{ModuleId, Names};
use crate::text::{GENERATED, quoted};
use crate::{File, Language, doc};

/// Where a packed SDK says that its dependencies come from. `cargo package` drops their paths, and
/// Cargo would then take whatever has their names in the public registry.
/// Users map this address to a source.
pub const CARGO_REGISTRY: &str = "file:///pentaform";

pub fn files(sdk: &Sdk, package: &Package, features: &Features) -> [File; 2] {
    let sections = [
        about(sdk, package.id),
        format!("[lib]\nname = \"{}\"", sdk.names.package(package.id).import),
        dependencies(sdk, package, features),
        feature_table(&sdk.names, package.id, features),
    ];
    let file = |path, text: &str| File::new(path, format!("# {GENERATED}\n\n{text}\n"));
    [
        file("Cargo.toml", &sections.join("\n\n")),
        file("rustfmt.toml", "disable_all_formatting = true"),
    ]
}

fn about(sdk: &Sdk, id: PackageId) -> String {
    let package = &sdk.model[id];
    let description = package.description.as_deref();
    let keys = [
        ("name", Some(crate_name(&sdk.names, id))),
        ("version", Some(package.version.clone())),
        (
            "description",
            description.map(|it| doc::line(it, Language::Rust)),
        ),
        ("license", package.license.clone()),
        ("homepage", package.homepage.clone()),
        ("repository", package.repository.clone()),
        ("edition", Some("2024".into())),
    ];
    // Go's string escapes are TOML's.
    let keys = (keys.into_iter())
        .filter_map(|(key, value)| Some(format!("{key} = {}\n", quoted(&value?, Language::Go))));
    format!("[package]\n{}publish = false", keys.collect::<String>())
}

fn dependencies(sdk: &Sdk, package: &Package, features: &Features) -> String {
    let names = &sdk.names;
    let others = package.dependencies.iter().map(|&id| {
        format!(
            "\n{} = {{ {}, default-features = false, features = {:?} }}",
            crate_name(names, id),
            sibling(&names.package(id).folder, &sdk.model[id].version),
            features.always_of(names, id),
        )
    });
    let others: String = others.collect();
    let core = sibling("pentaform", env!("CARGO_PKG_VERSION"));
    format!("[dependencies]\npentaform = {{ {core} }}{others}")
}

/// The keys of a dependency on the crate in the folder beside this one.
fn sibling(folder: &str, version: &str) -> String {
    let version = version.split_once('+').map_or(version, |(it, _build)| it);
    format!(r#"path = "../{folder}", version = "={version}", registry-index = "{CARGO_REGISTRY}""#)
}

fn feature_table(names: &Names, package: PackageId, features: &Features) -> String {
    let enabling = |module: ModuleId| {
        let (feature, owner) = (feature(names, module)?, names.module(module).package);
        Some(match owner == package {
            true => feature.to_owned(),
            false => format!("{}/{feature}", crate_name(names, owner)),
        })
    };
    let table: BTreeMap<&str, Vec<String>> = (features.needs.iter())
        .filter_map(|(&module, needs)| {
            let needs = needs.iter().copied().filter_map(enabling);
            Some((feature(names, module)?, needs.collect()))
        })
        .collect();
    let rows = table
        .iter()
        .map(|(name, needs)| format!("\n{name} = {needs:?}"));
    let all: Vec<_> = table.keys().collect();
    format!("[features]\ndefault = {all:?}{}", rows.collect::<String>())
}

fn crate_name(names: &Names, package: PackageId) -> String {
    format!("pentaform-{}", names.package(package).folder)
}
