//! The Go backend. Some tests need `go` and `gofmt` on PATH.

use std::fs;
use std::path::Path;
use std::process::Command;

use pentaform_codegen::{Folder, GoModules, Language, Options, generate, writer};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Map, Value, json};

use crate::hostile;

/// The core, then the schema's SDK.
fn folders(schema: Value) -> Vec<Folder> {
    let options = Options {
        languages: vec![Language::Go],
        ..Options::default()
    };
    generate(&crate::model(schema), &options).unwrap()
}

/// Runs a tool that prints nothing when all is well.
fn assert_quiet(dir: &Path, tool: &str, args: &[&str]) {
    let output = Command::new(tool).args(args).current_dir(dir).output();
    let output = output.unwrap_or_else(|error| panic!("{tool}: {error}; run `cargo xtask tools`"));
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success() && printed.is_empty(), "{printed}");
}

fn samples<S: Strategy>(strategy: S, count: usize) -> impl Iterator<Item = S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

#[test]
fn the_probe_sdk() {
    let schema = include_str!("../../../tests/conformance/probe.json");
    let sdk = folders(serde_json::from_str(schema).unwrap()).remove(1);
    let listed = sdk.files.iter().map(|file| {
        let text = str::from_utf8(&file.bytes).unwrap();
        format!("==> {}\n{text}\n", file.path)
    });
    insta::assert_snapshot!(listed.collect::<String>());
}

#[test]
fn gofmt_changes_no_description() {
    #[rustfmt::skip]
    const PIECES: &[&str] = &[
        "\n", "\n", "\n", "\n\n", "\n\n", "\n\n", " ", "  ", "    ", "\t", "\u{a0}", "Title", "word",
        "Éa", "end.", "- ", "* ", "+ ", "• ", "-", "1. ", "2) ", "# ", "## ", "#", "```", "~~~", "``",
        "`", "''", "'", "[a]: https://a.test", "[a]", "]: ", "+build x", "go:build x", "//go:build x",
        "{", "}", "\\", "*/", "> ",
    ];
    let texts = vec(select(PIECES), 1..24).prop_map(|pieces| pieces.concat());
    let types = samples(texts, 3000).enumerate().map(|(number, text)| {
        let property = json!({"type": "string", "description": text, "deprecationMessage": text});
        let object = json!({"type": "object", "description": text, "properties": {"a": property}});
        (format!("p:index:T{number}"), object)
    });
    let out = tempfile::tempdir().unwrap();
    let schema = json!({"name": "p", "types": types.collect::<Map<_, _>>()});
    writer::write(out.path(), &folders(schema)).unwrap();
    assert_quiet(out.path(), "gofmt", &["-d", "go/p"]);
}

/// Each module has a type of each kind that another takes, and the root is in the cycle.
fn tangled() -> Value {
    let modules = ["index", "east", "west", "far/east"];
    let mut schema = json!({"name": "p", "resources": {}, "types": {}, "functions": {}});
    for (module, next) in modules.iter().zip(modules.iter().cycle().skip(1)) {
        let to = |section: &str, name: &str| json!({"$ref": format!("#/{section}/p:{}:{name}", next.replace('/', "%2F"))});
        let properties = json!({
            "stop": to("types", "Stop"),
            "mode": to("types", "Mode"),
            "depot": to("resources", "Depot"),
            "either": {"oneOf": [to("types", "Stop"), {"type": "string"}]},
        });
        let (depot, method) = (
            format!("p:{module}:Depot"),
            format!("p:{module}:Depot/open"),
        );
        let object = json!({"type": "object", "properties": properties, "required": ["stop"]});
        schema["types"][format!("p:{module}:Stop")] = object.clone();
        schema["types"][format!("p:{module}:Mode")] =
            json!({"type": "string", "enum": [{"value": "on"}]});
        schema["resources"][&depot] = json!({
            "inputProperties": properties, "properties": properties, "stateInputs": object,
            "methods": {"open": method},
        });
        let mut inputs = object.clone();
        inputs["properties"]["__self__"] =
            json!({"$ref": format!("#/resources/{}", depot.replace('/', "%2F"))});
        schema["functions"][method] = json!({"inputs": inputs, "outputs": object});
        schema["functions"][format!("p:{module}:find")] = json!({
            "inputs": {"properties": {"east": to("types", "Stop"), "shared": to("types", "Mode")}},
            "multiArgumentInputs": ["east", "shared"],
            "outputs": object,
        });
        schema["config"] = json!({"variables": properties});
    }
    schema
}

/// Names what is in a cycle by its own module's path.
const USER: &str = r#"package user

import (
	"pentaform.local/p0/east"
	"pentaform.local/p0/west"
	pf "pentaform.local/pentaform"
)

func Declare(ctx *pf.Context, depot *west.Depot) west.StopOutput {
	var stop pf.Input[west.Stop] = west.StopArgs{}
	made := east.NewDepot(ctx, "a", east.DepotArgs{Stop: stop, Mode: west.ModeOn, Depot: depot})
	return made.Open(ctx, east.DepotOpenArgs{Stop: made.Stop()}).Stop()
}
"#;

#[test]
fn cycles_and_hostile_names_pass_gofmt_and_vet() {
    let hostile = samples(hostile::sketches(), 8).map(|it| hostile::schema(&it));
    let mut all = Vec::new();
    for (number, mut schema) in [tangled()].into_iter().chain(hostile).enumerate() {
        schema["language"] = json!({"go": {"rootPackageName": format!("p{number}")}});
        let mut made = folders(schema);
        made[1].path = format!("go/p{number}");
        all.extend(made.into_iter().skip(usize::from(number > 0)));
    }
    let out = tempfile::tempdir().unwrap();
    writer::write(out.path(), &all).unwrap();
    let uses = all.iter().map(|folder| format!("use ./{}\n", folder.path));
    let workspace = format!("go 1.22\n{}", uses.collect::<String>());
    fs::write(out.path().join("go.work"), workspace).unwrap();
    fs::create_dir(out.path().join("go/p0/user")).unwrap();
    fs::write(out.path().join("go/p0/user/user.go"), USER).unwrap();

    assert_quiet(out.path(), "gofmt", &["-d", "go"]);
    // With `-trimpath`, the cache serves the same code from another temporary folder.
    let vet = ["vet", "-trimpath", "pentaform.local/..."];
    assert_quiet(out.path(), "go", &vet);
}

#[test]
fn published_modules_are_named_after_their_folders() {
    let options = Options {
        languages: vec![Language::Go],
        go_modules: Some("example.com/Acme/go/@v1.2.0-rc.1".parse().unwrap()),
        ..Options::default()
    };
    let schema = json!({"name": "aws-native", "resources": {"aws-native:s3:Bucket": {}}});
    let folders = generate(&crate::model(schema), &options).unwrap();
    let files = folders.iter().flat_map(|folder| &folder.files);
    let all = String::from_iter(files.map(|file| str::from_utf8(&file.bytes).unwrap()));
    assert!(all.contains("module example.com/Acme/go/aws-native\n"));
    assert!(all.contains("require example.com/Acme/go/pentaform v1.2.0-rc.1\n"));
    assert!(!all.contains("pentaform.local"));
}

#[test]
fn a_module_path_that_go_would_refuse_is_refused() {
    for (text, advice) in [
        ("", "only ASCII"),
        ("https://example.com/sdks", "only ASCII"),
        ("example.com/a\"b", "only ASCII"),
        ("example.com/../b", "only ASCII"),
        ("sdks/go", "host name"),
        ("Example.com/sdks", "host name"),
        ("example.com@1.2.0", "v0 or v1"),
        ("example.com@v1.2", "v0 or v1"),
        ("example.com@v2.0.0", "v0 or v1"),
    ] {
        let error = text.parse::<GoModules>().unwrap_err().to_string();
        assert!(error.contains(advice), "{text}: {error}");
    }
}
