//! What an SDK holds.

use std::fs;
use std::sync::Arc;

use pentaform_codegen::layout::{Only, Sdk};
use pentaform_codegen::{Error, Language, Options, generate, generate_for, writer};
use pentaform_schema::{Model, PackageId, Source};
use serde_json::{Value, json};

use crate::{decl, model};

fn holding(reference: &str) -> Value {
    json!({"type": "object", "properties": {"held": {"$ref": reference}}})
}

fn shop() -> Arc<Model> {
    model(json!({
        "name": "shop",
        "types": {
            "shop:east:Sunrise": holding("#/types/shop:west:Sunset"),
            "shop:west:Sunset": holding("#/types/shop:east:Sunrise"),
            "shop:west:Receipt": {"type": "object"},
        },
        "resources": {
            "shop:store/v1:Shelf": {
                "inputProperties": {"light": {"$ref": "#/types/shop:east:Sunrise"}},
            },
            "shop:store/v1:Till": holding("#/types/shop:west:Receipt"),
        },
        "functions": {"shop:index:getHours": {}},
    }))
}

fn sdk(only: &[&str]) -> Result<Sdk, Error> {
    let model = shop();
    let only = Only::from([(PackageId(0), only.iter().map(|it| it.to_string()).collect())]);
    Sdk::new(&model, Language::Python, &only)
}

/// Each module's folder, with its declarations.
fn outline(only: &[&str]) -> Vec<String> {
    let sdk = sdk(only).unwrap();
    let line = |&id| {
        let names = sdk
            .module(id)
            .declarations
            .iter()
            .map(|&it| sdk.names.declaration(it));
        sdk.names.module(id).directory.clone() + &names.collect::<Vec<_>>().join(",")
    };
    sdk.packages[0].modules.iter().map(line).collect()
}

#[test]
fn only_keeps_what_is_named_and_what_that_needs() {
    assert_eq!(outline(&["getHours"]), ["Provider,get_hours"]);
    assert_eq!(
        outline(&["store/v1.Shelf"]),
        [
            "Provider",
            "east/Sunrise",
            "store/",
            "store/v1/Shelf",
            "west/Sunset"
        ]
    );
    assert_eq!(outline(&["store", "index"]), outline(&[]));
}

#[test]
fn a_wrong_selector_gets_a_suggestion() {
    for selector in ["store.v1.Shlef", "shelf"] {
        let message = sdk(&[selector]).err().unwrap().to_string();
        assert!(
            message.ends_with("did you mean `store.v1.Shelf`?"),
            "{message}"
        );
    }
}

#[test]
fn inputs_outputs_and_cycles_are_found() {
    let sdk = sdk(&[]).unwrap();
    let [sunrise, sunset, receipt] = ["shop:east:Sunrise", "shop:west:Sunset", "shop:west:Receipt"]
        .map(|it| decl(&sdk.model, it));
    assert!(sdk.is_input(sunset) && !sdk.is_output(sunset));
    assert!(sdk.is_output(receipt) && !sdk.is_input(receipt));
    let cycle = [sunrise, sunset].map(|it| sdk.names.module_of(it));
    assert_eq!(sdk.packages[0].cycles, [cycle]);
}

#[test]
fn a_shared_dependency_keeps_what_an_earlier_package_needs() {
    let (deps, out) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let object = json!({"type": "object"});
    let types = json!({"base:a:Anvil": object, "base:b:Bellows": object, "base:c:Chisel": object});
    let base = json!({"name": "base", "version": "1.0.0", "types": types});
    fs::write(deps.path().join("base-1.0.0.json"), base.to_string()).unwrap();
    let options = Options {
        languages: vec![Language::Python],
        ..Options::default()
    };
    let user = |name: &str, token: &str| {
        let resource = holding(&format!("/base/v1.0.0/schema.json#/types/{token}"));
        let schema = json!({"name": name, "resources": {format!("{name}:index:User"): resource}});
        let source = Source::new("user.json", schema.to_string());
        Arc::new(
            pentaform_schema::load(&[source], &[deps.path().into()])
                .into_model()
                .unwrap(),
        )
    };
    let write = |model| {
        let folders = generate_for(out.path(), model, &options).unwrap();
        let base = folders.iter().find(|it| it.path == "python/base").unwrap();
        let text: String = base
            .files
            .iter()
            .map(|it| String::from_utf8_lossy(&it.bytes))
            .collect();
        let held = ["Anvil", "Bellows", "Chisel"].map(|name| text.contains(name));
        (
            held,
            writer::write(out.path(), &folders).unwrap().is_empty(),
        )
    };
    let (first, second) = (
        user("first", "base:a:Anvil"),
        user("second", "base:b:Bellows"),
    );
    assert_eq!(write(&first), ([true, false, false], false));
    assert_eq!(write(&second), ([true, true, false], false));
    assert_eq!(write(&first), ([true, true, false], true));

    writer::write(out.path(), &generate(&model(base), &options).unwrap()).unwrap();
    assert_eq!(write(&first), ([true, true, true], true));
}

#[test]
fn a_required_setting_may_be_absent_in_every_language() {
    let sdks = |required: &[&str]| {
        let config = json!({"variables": {"region": {"type": "string"}}, "defaults": required});
        let provider = json!({"inputProperties": {"other": {"type": "string"}}});
        let schema = json!({"name": "shop", "config": config, "provider": provider});
        let model = model(schema);
        let required = model.package_ids().any(|id| model[id].config[0].required);
        (required, generate(&model, &Options::default()).unwrap())
    };
    let (required, optional) = (sdks(&["region"]), sdks(&[]));
    assert_eq!((required.0, optional.0), (true, false));
    assert!(required.1 == optional.1);
}

#[test]
fn each_core_has_the_version_that_sdks_require() {
    let folders = generate(&shop(), &Options::default()).unwrap();
    for (language, manifest, line) in [
        ("rust", "Cargo.toml", "version = \"VERSION\""),
        ("typescript", "package.json", "\"version\": \"VERSION\""),
        ("python", "pyproject.toml", "version = \"VERSION+local\""),
        ("csharp", "Pentaform.csproj", "<Version>VERSION</Version>"),
    ] {
        let core = format!("{language}/pentaform");
        let core = folders.iter().find(|it| it.path == core).unwrap();
        let file = core.files.iter().find(|it| it.path == manifest).unwrap();
        let line = line.replace("VERSION", env!("CARGO_PKG_VERSION"));
        assert!(
            String::from_utf8_lossy(&file.bytes).contains(&line),
            "{line}"
        );
    }
}
