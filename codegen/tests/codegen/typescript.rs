//! The TypeScript SDK's text. The conformance suite compiles and runs it.

use pentaform_codegen::{Language, Options, generate};
use serde_json::{Value, json};

use crate::model;

fn sdk(schema: Value) -> String {
    let options = Options {
        languages: vec![Language::TypeScript],
        ..Options::default()
    };
    let folders = generate(&model(schema), &options).unwrap();
    let files = folders[1].files.iter();
    let files = files.map(|it| format!("==> {}\n{}", it.path, str::from_utf8(&it.bytes).unwrap()));
    Vec::from_iter(files).join("\n")
}

#[test]
fn probe() {
    let schema = include_str!("../../../tests/conformance/probe.json");
    insta::assert_snapshot!(sdk(serde_json::from_str(schema).unwrap()));
}

#[test]
fn descriptions_stay_text() {
    let described = json!({"type": "object", "description": "@ts-ignore a*/b {@link c} d@e"});
    let sdk = sdk(json!({"name": "p", "types": {"p:index:T": described}}));
    assert!(
        sdk.contains(r"/** \@ts-ignore a*\/b {\@link c} d@e */"),
        "{sdk}"
    );
}

#[test]
fn only_a_resources_outputs_give_way_to_its_own_members() {
    let string = json!({"type": "string"});
    let properties = json!({"id": string, "then": string, "a-b": string, "__proto__": string});
    let resource = json!({"inputProperties": properties, "properties": properties});
    let sdk = sdk(json!({"name": "p", "resources": {"p:index:R": resource}}));
    let outputs = r#"outputs: ["__proto__", "a-b", ["idValue", "id"], ["thenValue", "then"]],"#;
    for expected in [outputs, "  id?:", "  then?:", "  \"a-b\"?:"] {
        assert!(sdk.contains(expected), "{expected} is not in {sdk}");
    }
}
