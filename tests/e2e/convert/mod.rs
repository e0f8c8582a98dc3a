//! Printed programs in each language's own toolchain, against the declarative files that they come
//! from. The echo provider stands in for every cloud.

mod examples;
mod imports;

use std::fs;

use serde_json::json;

use crate::languages::lint;
use crate::project::{Project, copy_tree, empty_folder, repository};

const BUNDLED: [&str; 5] = ["ack", "aliyun", "aws", "kubeform", "kubernetes"];

const PROGRAMS: [&str; 3] = ["every_form.yaml", "ros_template.yaml", "manifests.yaml"];

const DEV: &str = r#"
owner = "ada"
ClusterId = "ehpc-1"
[aliyun]
region = "cn-hangzhou"
"#;

/// Takes the other branch of each condition. Its lists are text, as only the file's reader allows.
const LIVE: &str = r#"
environment = "live"
owner = "grace"
note = "grace"
spareCount = 4
ratio = 1e-7
maybeSealed = false
marks = "x, y"
layout = { rows = [7, 8] }
ClusterId = "ehpc-2"
Stage = "live"
HostnamePrefix = "node"
VSwitchIds = "vsw-c,vsw-d"
[aliyun]
region = "cn-beijing"
"#;

/// A project file with every bundled package, and one with a property of each kind.
fn manifest(language: &str) -> String {
    let bundled = BUNDLED.map(|name| (name, format!("schema/packages/{name}.json")));
    let shop = ("shop", "cli/tests/cli/declarative/shop.yaml".to_owned());
    let mut packages = json!({"host": {"source": "host"}});
    for (name, path) in bundled.into_iter().chain([shop]) {
        let source = format!("schema:{}", repository().join(path).display());
        packages[name] = json!({"source": source, "provider": "echo"});
    }
    let manifest =
        json!({"format": 1, "name": "converted", "language": language, "packages": packages});
    toml::to_string(&manifest).unwrap()
}

/// One project folder serves a language's whole test, so that its SDKs are built once.
fn printed_programs_do_what_their_files_do(language: &str) {
    let root = empty_folder(&format!("convert-{language}"));
    let mut code = Project::at(root.join("code"));
    code.env.push(("RUSTFLAGS", "-D warnings".to_owned()));
    for file in PROGRAMS {
        let yaml = Project::at(root.join(file));
        let outputs = bring_up(&yaml, file);
        clear(&code);
        yaml.run(&format!(
            "convert main.yaml --lang {language} --out ../code"
        ));
        copy_tree(
            &yaml.dir.join(".pentaform/state"),
            &code.dir.join(".pentaform/state"),
        );
        for (stack, before) in outputs {
            code.run(&format!("preview --stack {stack} --expect-no-changes"));
            code.run(&format!("up --stack {stack} --yes"));
            assert_eq!(
                code.json(&format!("output --stack {stack} --show-secrets")),
                before,
                "{file}"
            );
        }
        check_layout(&code, language);
        if file == PROGRAMS[0] {
            check_types(&code, language);
        }
    }
    imports::paste(&code, language);
    examples::compare(&code, language);
}

crate::in_each_language!(printed_programs_do_what_their_files_do);

/// Gives each stack's outputs.
fn bring_up(yaml: &Project, file: &str) -> Vec<(&'static str, serde_json::Value)> {
    let program = fs::read_to_string(repository().join("tests/e2e/convert").join(file)).unwrap();
    yaml.write("main.yaml", &program);
    yaml.write("pentaform.toml", &manifest("yaml"));
    yaml.write("pentaform.dev.toml", DEV);
    yaml.write("pentaform.live.toml", LIVE);
    if file == PROGRAMS[0] {
        yaml.run("config set pin 1234 --secret");
        for setting in [
            "pin 77",
            "token s3cret",
            "extraToken other",
            r#"vault {"a":[1]}"#,
        ] {
            yaml.run(&format!("config set --stack live --secret {setting}"));
        }
    }
    let stacks = if file == "manifests.yaml" {
        &["dev"][..]
    } else {
        &["dev", "live"]
    };
    let outputs = stacks.iter().map(|&stack| {
        yaml.run(&format!("up --stack {stack} --yes"));
        assert!(yaml.json(&format!("state list --stack {stack}"))[1].is_object());
        (
            stack,
            yaml.json(&format!("output --stack {stack} --show-secrets")),
        )
    });
    outputs.collect()
}

/// Removes the project's own files and its state, and keeps what has been built.
fn clear(project: &Project) {
    for folder in ["src", ".pentaform/state"].map(|it| project.dir.join(it)) {
        if folder.exists() {
            fs::remove_dir_all(folder).unwrap();
        }
    }
    let entries = fs::read_dir(&project.dir).into_iter().flatten();
    for file in entries
        .map(|it| it.unwrap().path())
        .filter(|it| it.is_file())
    {
        fs::remove_file(file).unwrap();
    }
}

/// The compilers of Rust and C# have just passed it with warnings as errors.
fn check_types(project: &Project, language: &str) {
    if !["rust", "csharp"].contains(&language) {
        lint(project, language);
        // It links these for TypeScript, and will again.
        _ = fs::remove_file(project.dir.join("node_modules/@types"));
    }
}

/// The formatter, with its default settings, has nothing to change.
fn check_layout(project: &Project, language: &str) {
    let (tool, arguments) = match language {
        "csharp" => (
            "dotnet",
            "format whitespace --folder --verify-no-changes --include Program.cs",
        ),
        "go" => ("gofmt", "-d main.go"),
        "python" => ("ruff", "format --isolated --diff __main__.py"),
        "rust" => ("rustfmt", "--edition 2024 --check src/main.rs"),
        _ => {
            project.write("biome.json", r#"{"formatter": {"indentStyle": "space"}}"#);
            ("biome", "format index.ts")
        }
    };
    let ran = project.tool(tool, arguments).expect(0);
    assert!(
        language != "go" || ran.stdout.is_empty(),
        "{}",
        ran.transcript
    );
}
