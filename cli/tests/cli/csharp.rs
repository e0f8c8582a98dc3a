//! The C# toolchain, with the real `dotnet`. Builds are slow, so projects are few.

use std::fs;

use serde_json::{Value, json};

use crate::support::Sandbox;

const LIBRARY: &str = r#"<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
</PropertyGroup></Project>"#;

const PROGRAM: &str = r#"return Deployment.Run(() =>
{
    new Host.File("f", new() { Path = "kept", Content = "" });
    Deployment.Output("word", Shared.Word);
});"#;

#[test]
fn dotnet_runs_only_when_something_has_changed() {
    let sandbox = Sandbox::new();
    sandbox.run("new csharp app").success();
    let own = r#"<ItemGroup><ProjectReference Include="../shared/shared.csproj" /></ItemGroup>"#;
    let import = r#"<Import Project="sdks/csharp/Pentaform.props" />"#;
    let project = sandbox.read("app/app.csproj").replace(import, own);
    sandbox.write("app/app.csproj", project);
    sandbox.write("app/Program.cs", PROGRAM);
    sandbox.write("shared/shared.csproj", LIBRARY);
    let word_after_up = |word: &str| {
        let source =
            format!(r#"public static class Shared {{ public const string Word = "{word}"; }}"#);
        sandbox.write("shared/Shared.cs", source);
        sandbox.run("-C app up --yes").success();
        outputs(&sandbox)
    };

    assert_eq!(word_after_up("one"), json!({"word": "one"}));
    let project = sandbox.read("app/app.csproj");
    assert!(
        project.contains(own) && project.contains(import),
        "{project}"
    );

    // Any build would make this folder again.
    fs::remove_dir_all(sandbox.path("app/obj")).unwrap();
    sandbox.run("-C app preview --expect-no-changes").success();
    assert!(!sandbox.path("app/obj").exists());

    assert_eq!(word_after_up("two"), json!({"word": "two"}));

    sandbox.write("app/added/Broken.cs", "class {");
    let error = sandbox.run("-C app up --yes").failure();
    assert!(error.contains("Broken.cs(1,"), "{error}");
    assert!(sandbox.path("app/kept").exists());
}

#[test]
fn a_missing_sdk_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run("new csharp app").success();
    let mut command = sandbox.command();
    command.args(["-C", "app", "preview"]).env("PATH", "");
    let error = sandbox.finish(&mut command).failure();
    assert!(error.contains("install the .NET SDK"), "{error}");
}

/// A callback that only returns its argument reads no field, so round trips do not show this.
#[test]
fn callbacks_read_unions_and_references_as_their_types() {
    let sandbox = Sandbox::new();
    sandbox.run("new csharp app").success();
    sandbox.write("app/kinds.json", include_str!("csharp/kinds.json"));
    sandbox.write("app/Program.cs", include_str!("csharp/Kinds.cs"));
    let manifest = r#"
        format = 1
        name = "app"
        language = "csharp"
        packages.kinds = { source = "schema:kinds.json", provider = "echo" }"#;
    sandbox.write("app/pentaform.toml", manifest);
    sandbox.run("-C app up --yes").success();
    let expected = json!({
        "cells": ["integer 8", "text 8", "text inner-id"],
        "inner": "inner-id",
        "positional": "again",
        "shape": "True square 2",
    });
    assert_eq!(outputs(&sandbox), expected);
}

fn outputs(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.run("-C app output --json").success()).unwrap()
}
