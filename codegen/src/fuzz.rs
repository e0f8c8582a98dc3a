//! Fuzz targets (`fuzz/README.md`). Each says whether its input was accepted.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use pentaform_schema::{Decl, Model, Owner, Source, load};

use crate::layout::{Only, Sdk};
use crate::names::{Names, unescaped};
use crate::program::Frame;
use crate::{Language, declarative};

fn source(bytes: &[u8]) -> Source {
    let label = if bytes.starts_with(b"{") {
        "in.json"
    } else {
        "in.yaml"
    };
    Source::new(label, bytes)
}

/// A schema that binds has, in each language, names that differ wherever they meet.
pub fn schema(bytes: &[u8]) -> bool {
    let Ok(model) = load(&[source(bytes)], &[]).into_model().map(Arc::new) else {
        return false;
    };
    for language in Language::ALL {
        let names = Names::new(&model, language);
        let (mut qualified, mut files) = (HashSet::new(), HashSet::new());
        for decl in model.declarations() {
            let (module, file) = (names.module_of(decl), names.file(decl));
            let name = names.declaration(decl);
            assert!(
                is_identifier(name) && qualified.insert((module, name)),
                "{language}: {name}"
            );
            assert!(
                files.insert((module, file.to_lowercase())),
                "{language}: the file {file}"
            );
            let of = |owner| names.properties(owner);
            // TypeScript quotes a property's name, where the others need an identifier.
            let is_quoted = language == Language::TypeScript;
            let (scopes, is_quoted) = match decl {
                Decl::Resource(id) => (
                    vec![
                        of(Owner::Inputs(id)),
                        of(Owner::Outputs(id)),
                        names.methods(id),
                    ],
                    is_quoted,
                ),
                Decl::Function(id) => (vec![of(Owner::Arguments(id))], is_quoted),
                Decl::Object(id) => (vec![of(Owner::Object(id))], is_quoted),
                Decl::Enum(id) => (vec![names.enum_members(id)], false),
                Decl::Union(id) => (vec![names.variants(id)], false),
            };
            for scope in scopes {
                let are_distinct = HashSet::<_>::from_iter(scope).len() == scope.len();
                let are_usable = is_quoted || scope.iter().all(|it| is_identifier(it));
                assert!(
                    are_distinct && are_usable,
                    "{language}: {name} has {scope:?}"
                );
            }
        }
    }
    true
}

fn is_identifier(name: &str) -> bool {
    let name = unescaped(name);
    name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
    let schemas: [&[u8]; 4] = [
        include_bytes!("../../cli/tests/cli/declarative/shop.yaml"),
        include_bytes!("../../schema/packages/aliyun.json"),
        include_bytes!("../../schema/packages/host.json"),
        include_bytes!("../../schema/packages/kubernetes.json"),
    ];
    Arc::new(load(&schemas.map(source), &[]).into_model().unwrap())
});

static SDKS: LazyLock<[Sdk; 5]> =
    LazyLock::new(|| Language::ALL.map(|it| Sdk::new(&MODEL, it, &Only::new()).unwrap()));

/// A declarative program is refused with a reason, or else can be printed in every language.
pub fn template(bytes: &[u8]) -> bool {
    let template = match declarative::read(&MODEL, &source(bytes)) {
        Ok(template) => template,
        Err(invalid) => {
            assert!(invalid.to_string().lines().count() > 1);
            return false;
        }
    };
    for sdk in &*SDKS {
        let file = sdk.program(&template.program, Frame::Main);
        let code = String::from_utf8(file.bytes).unwrap();
        if sdk.language == Language::Rust {
            assert!(syn::parse_file(&code).is_ok(), "{code}");
        }
    }
    true
}

#[test]
fn the_seeds_pass() {
    let read = |path: &str| std::fs::read(format!("../{path}")).unwrap();
    for name in [
        "keyword-properties",
        "names-differ-by-case",
        "unions-of-every-kind",
    ] {
        assert!(
            schema(&read(&format!("tests/schemas/{name}.json"))),
            "{name}"
        );
    }
    for path in [
        "cli/tests/cli/declarative/own.yaml",
        "cli/tests/cli/declarative/ros.yaml",
        "tests/e2e/convert/every_form.yaml",
        "tests/e2e/convert/ros_template.yaml",
    ] {
        assert!(template(&read(path)), "{path}");
    }
}
