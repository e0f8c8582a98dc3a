//! The Rust SDK's text. The conformance suite compiles and runs it.

use pentaform_codegen::{File, Language, Options, generate};
use serde_json::{Value, json};

use crate::model;

fn sdk(schema: Value) -> Vec<File> {
    let options = Options {
        languages: vec![Language::Rust],
        ..Options::default()
    };
    generate(&model(schema), &options).unwrap().remove(1).files
}

fn text(file: &File) -> &str {
    str::from_utf8(&file.bytes).unwrap()
}

#[track_caller]
fn assert_holds(files: &[File], path: &str, expected: &str) {
    let file = files.iter().find(|file| file.path == path);
    let text = text(file.unwrap_or_else(|| panic!("no {path}")));
    assert!(text.contains(expected), "{expected} is not in {text}");
}

#[test]
fn probe() {
    let schema = include_str!("../../../tests/conformance/probe.json");
    let files = sdk(serde_json::from_str(schema).unwrap());
    let files = files
        .iter()
        .map(|it| format!("==> {}\n{}", it.path, text(it)));
    insta::assert_snapshot!(Vec::from_iter(files).join("\n"));
}

#[test]
fn a_feature_brings_what_its_module_names_and_the_root_needs_none() {
    let holding = |token: &str| json!({"type": "object", "properties": {"it": {"$ref": format!("#/types/{token}")}}});
    let files = sdk(json!({"name": "p", "types": {
        "p:index:Root": holding("p:base:Leaf"),
        "p:base:Leaf": {"type": "object"},
        "p:east/v1:East": holding("p:west:West"),
        "p:west:West": {"type": "object"},
    }, "meta": {"moduleFormat": "(.*)"}}));
    let features = "default = [\"base\", \"east\", \"west\"]\nbase = []\neast = [\"west\"]\n";
    assert_holds(&files, "Cargo.toml", features);
    let modules = "pub mod unset;\npub mod base;\n\n#[cfg(feature = \"east\")]\npub mod east;";
    assert_holds(&files, "src/lib.rs", modules);
}

#[test]
fn a_variant_sets_its_own_tag_and_is_read_by_it() {
    let pet = json!({"type": "object", "properties": {"kind": {"type": "string"}}});
    let union = json!({
        "oneOf": [{"$ref": "#/types/p:index:Cat"}, {"$ref": "#/types/p:index:Dog"}],
        "discriminator": {
            "propertyName": "kind",
            "mapping": {"cat": "#/types/p:index:Cat", "dog": "#/types/p:index:Dog"},
        },
    });
    let files = sdk(json!({
        "name": "p",
        "types": {"p:index:Cat": pet, "p:index:Dog": pet},
        "resources": {"p:index:Home": {"inputProperties": {"pet": union}}},
    }));
    assert_holds(&files, "src/lib.rs", r#"const _: Tag<"kind"> = "dog";"#);
    let offer = r#"Self::Dog,
                &[("kind", &["dog"])],"#;
    assert_holds(&files, "src/lib.rs", offer);
}
