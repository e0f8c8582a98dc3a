//! The whole of the real AWS provider.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use pentaform_codegen::Language;
use pentaform_codegen::names::{Names, unescaped};
use pentaform_provider_terraform::{Cache, Requirement, plugin_path};
use pentaform_schema::{Owner, Property, Source, Type};

#[test]
fn it_imports_with_terraforms_names_in_python_and_rust() {
    let wanted = Requirement::parse("hashicorp/aws@6.46.0").unwrap();
    let binary = wanted.locate(&plugin_path()).unwrap();
    let cache = Cache::new(Path::new(env!("CARGO_TARGET_TMPDIR")).join("terraform"));
    let schema = cache.package(&binary, "aws", &[]).unwrap();
    let loaded = pentaform_schema::load(&[Source::new("aws.json", schema)], &[]);
    assert!(loaded.diagnostics.is_empty());
    let model = Arc::new(loaded.model);
    // The provider is bound as a resource too.
    assert_eq!(
        (model.resources.len() - 1, model.functions.len()),
        (1659, 663)
    );

    let resources = model.resource_ids();
    let owners: Vec<Owner> = resources
        .flat_map(|id| [Owner::Inputs(id), Owner::Outputs(id)])
        .chain(model.function_ids().map(Owner::Arguments))
        .chain(model.object_ids().map(Owner::Object))
        .collect();
    let mut exceptions = String::new();
    for language in [Language::Python, Language::Rust] {
        let names = Names::new(&model, language);
        let named = |owner: &Owner| {
            model
                .properties(*owner)
                .iter()
                .zip(names.properties(*owner))
        };
        let differing: BTreeSet<String> = (owners.iter().flat_map(named))
            .filter(|(property, name)| !is_terraforms(property, unescaped(name)))
            .map(|(property, name)| format!("{language}: {} is {name}\n", property.wire_name()))
            .collect();
        exceptions.extend(differing);
    }
    insta::assert_snapshot!(exceptions, @r"
    python: and is and_
    python: class is class_
    python: from is from_
    python: lambda is lambda_
    python: not is not_
    python: return is return_
    rust: self is self_
    ");
}

/// Its own name or, for a list, a plural of that.
fn is_terraforms(property: &Property, name: &str) -> bool {
    let own = property.wire_name();
    let plurals = [
        format!("{own}s"),
        format!("{own}es"),
        format!("{}ies", own.trim_end_matches('y')),
        format!("{}es", own.trim_end_matches("is")),
    ];
    name == own || matches!(property.ty, Type::List(_)) && plurals.iter().any(|it| it == name)
}
