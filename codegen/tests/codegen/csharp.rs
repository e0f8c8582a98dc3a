//! The C# backend.

use pentaform_codegen::{File, Folder, Language, Options, generate};
use serde_json::{Value, json};

/// The core, then the schema's SDK.
fn folders(schema: Value) -> [Folder; 2] {
    let options = Options {
        languages: vec![Language::CSharp],
        ..Options::default()
    };
    let folders = generate(&crate::model(schema), &options).unwrap();
    folders.try_into().unwrap()
}

fn text(file: &File) -> &str {
    str::from_utf8(&file.bytes).unwrap()
}

fn listing(folder: &Folder) -> String {
    let files = folder.files.iter();
    (files.map(|file| format!("==> {}\n{}\n", file.path, text(file)))).collect()
}

#[test]
fn the_probe_sdk() {
    let schema = include_str!("../../../tests/conformance/probe.json");
    let [_, probe] = folders(serde_json::from_str(schema).unwrap());
    insta::assert_snapshot!(listing(&probe));
}

#[test]
fn no_package_takes_the_name_of_a_core_type() {
    let [core, _] = folders(json!({"name": "t", "version": "1.0.0"}));
    let sources = core.files.iter().map(text);
    let declarations = sources
        .filter(|source| source.contains("namespace Pentaform;"))
        .flat_map(str::lines)
        .filter(|line| line.starts_with("public "));
    let names = declarations.map(|line| {
        let mut words = line.split([' ', '(']);
        words.find(|word| word.starts_with(char::is_uppercase))
    });
    let names = Vec::from_iter(names.flatten().filter(|name| !name.contains('<')));
    assert!(names.contains(&"Deployment"));
    for name in names {
        let [_, sdk] = folders(json!({"name": name, "version": "1.0.0"}));
        let clash = format!("namespace Pentaform.{name};");
        assert!(!listing(&sdk).contains(&clash), "{name} is not reserved");
    }
}

#[test]
fn msbuild_evaluates_nothing_from_a_schema() {
    let description = "</Description> $(HOME) @(Compile) 100%41";
    let [_, sdk] = folders(json!({"name": "t", "version": "1.0.0", "description": description}));
    let inert = "<Description>&lt;/Description&gt; %24(HOME) %40(Compile) 100%2541</Description>";
    assert!(listing(&sdk).contains(inert));
}
