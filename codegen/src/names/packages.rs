//! The names of packages.

use std::collections::HashSet;

use pentaform_schema::{Model, Package};

use super::case::pieces;
use super::rules::Rules;
use super::scope::{self, Claim, Scope};
use super::{Case, overrides};
use crate::Language;

/// The core's folder, and what programs import it as.
const CORE: &str = "pentaform";
const LONGEST_IMPORT: usize = 128;

#[derive(Debug)]
pub struct PackageName {
    /// Its folder beside the core's, the same in every language: `aws-native`.
    pub folder: String,
    /// An identifier: `aws_native`, `AwsNative`.
    pub name: String,
    /// What a program imports: `pentaform_aws_native`, `@pentaform/aws-native`.
    pub import: String,
}

pub(super) fn name_packages(model: &Model, language: Language, rules: &Rules) -> Vec<PackageName> {
    let claim = |package: &Package, text: &str, case| {
        let identity = format!("{}@{}", package.name, package.version);
        Claim::or_with(identity, text, "package", case).ranked(usize::from(!package.is_root))
    };
    let folders = model.packages.iter().map(|package| {
        let lower = package.name.to_lowercase();
        claim(
            package,
            &pieces(&lower).collect::<Vec<_>>().join("_"),
            Case::Snake,
        )
    });
    let folders = Scope::on_disk(rules)
        .allowing_keywords(true)
        .without([CORE])
        .grant(&folders.collect::<Vec<_>>());
    let names = model.packages.iter().map(|package| {
        let text = overrides::package_name(package, language).unwrap_or(&package.name);
        claim(package, text, rules.cases.package)
    });
    let names = Scope::on_disk(rules)
        .without([CORE])
        .without(rules.reserved.packages)
        .grant(&names.collect::<Vec<_>>());

    let named = folders.into_iter().zip(names).map(|(folder, name)| {
        let folder = folder.name.replace('_', "-");
        let import = rules.import.replace("{folder}", &folder);
        PackageName {
            import: import.replace("{name}", scope::unescaped(&name.name)),
            name: name.name,
            folder,
        }
    });
    let mut named: Vec<PackageName> = named.collect();

    let imports = named.iter().map(|package| package.import.clone());
    let reserved = rules
        .keywords
        .iter()
        .chain(rules.reserved.packages)
        .chain(&[CORE]);
    let mut taken: HashSet<String> = imports.chain(reserved.map(|it| it.to_string())).collect();
    for (package, named) in model.packages.iter().zip(&mut named) {
        if let Some(import) = overrides::import(package, language, &named.name)
            && import.len() <= LONGEST_IMPORT
            && !scope::is_windows_device(&import)
            && taken.insert(import.clone())
        {
            named.import = import;
        }
    }
    named
}
