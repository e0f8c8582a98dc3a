//! Rust projects among Cargo's own commands.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{Desk, outputs_of_up};
use crate::languages;
use crate::project::{Project, copy_tree, repository};

/// Cargo is offline there, and builds serde_json once for all of these tests.
fn desk(name: &str) -> Desk {
    let mut desk = Desk::new(&format!("rust {name}"));
    let shared = Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds/rust-ecosystem");
    desk.0.env = vec![
        ("CARGO_BUILD_BUILD_DIR", shared.display().to_string()),
        ("CARGO_NET_OFFLINE", "true".to_owned()),
    ];
    desk
}

#[track_caller]
fn edit(project: &Project, path: &str, change: impl FnOnce(&str) -> String) {
    let text = project.read(path).unwrap();
    let changed = change(&text);
    assert_ne!(changed, text);
    project.write(path, &changed);
}

/// Adds a statement at the end of the program that `new` wrote.
#[track_caller]
fn extend_program(project: &Project, statement: &str) {
    edit(project, "src/main.rs", |text| {
        text.replace("Ok(())", &format!("{statement}; Ok(())"))
    });
}

/// The crates of Pentaform that the project is built with, each with its source if it has no path.
fn our_crates(project: &Project) -> Vec<String> {
    let lock: toml::Table = project.read("Cargo.lock").unwrap().parse().unwrap();
    let crates = lock["package"].as_array().unwrap().iter().map(|it| {
        let words = ["name", "source"].map(|key| it.get(key).and_then(toml::Value::as_str));
        Vec::from_iter(words.into_iter().flatten()).join(" ")
    });
    crates.filter(|it| it.starts_with("pentaform")).collect()
}

/// Runs `cargo package` in `source`, and unpacks the one crate that it makes in `to`.
#[track_caller]
fn pack_and_unpack(source: &Project, to: &Project) -> PathBuf {
    let package = "package --no-verify --exclude-lockfile --target-dir packed --allow-dirty";
    source.tool("cargo", package).expect(0);
    let files = fs::read_dir(source.dir.join("packed/package")).unwrap();
    let mut files = files.map(|entry| entry.unwrap().path());
    let packed = files.find(|path| path.extension().is_some_and(|it| it == "crate"));
    let packed = packed.unwrap();
    let unpacked = to.command("tar", "-xzf").arg(&packed).status();
    assert!(unpacked.unwrap().success());
    to.dir.join(packed.file_stem().unwrap())
}

#[test]
fn a_project_takes_dependencies_is_cloned_and_joins_a_workspace() {
    let desk = desk("workspace");
    let root = "[workspace]\nresolver = '3'\nmembers = ['names']\n";
    desk.0.write("Cargo.toml", root);
    let names = "[package]\nname = 'names'\nedition = '2024'\n";
    desk.0.write("names/Cargo.toml", names);
    let names = "pub const SHOP: &str = \"corner\";\n";
    desk.0.write("names/src/lib.rs", names);

    let project = desk.project("rust", "corner");
    // What rust-analyzer runs.
    project.tool("cargo", "check --all-targets").expect(0);
    project.tool("cargo", "add --path ../names").expect(0);
    project.tool("cargo", "add itoa@1").expect(0);
    let output = r#"ctx.output("own", [names::SHOP, itoa::Buffer::new().format(7)])"#;
    extend_program(&project, output);
    let manifest = project.read("Cargo.toml");
    project.run("install");
    assert_eq!(project.read("Cargo.toml"), manifest);

    let clone = desk.git_clone(&project, "clone");
    clone.run("install");
    assert_eq!(outputs_of_up(&clone)["own"], json!(["corner", "7"]));

    edit(&project, "Cargo.toml", |text| {
        text.split_once("[workspace]").unwrap().0.to_owned()
    });
    edit(&desk.0, "Cargo.toml", |text| {
        text.replace("'names'", "'names', 'corner'")
    });
    assert_eq!(outputs_of_up(&project)["own"], json!(["corner", "7"]));
    assert_eq!(our_crates(&desk.0), ["pentaform", "pentaform-host"]);
}

#[test]
fn a_library_uses_each_projects_own_core_and_sdks() {
    let desk = desk("library");
    let library = desk.library("rust", "vault");
    languages::lint(&library, "rust");
    let tested = library.tool("cargo", "test --lib").expect(0);
    tested.says("1 passed");
    let packed = pack_and_unpack(&library, &desk.folder("crates"));
    assert!(packed.join("pentaform.toml").exists() && !packed.join("sdks").exists());

    for (name, path) in [("east", "../vault"), ("west", "../crates/vault-0.1.0")] {
        let project = desk.project("rust", name);
        project.run(&format!("add library:{path}"));
        let declared = r#"vault::PasswordFile::new(ctx, "admin", "admin.txt", Options::new())"#;
        extend_program(&project, &format!("ctx.output(\"at\", {declared}.path())"));
        assert_eq!(outputs_of_up(&project)["at"], "admin.txt");
        assert_eq!(project.read("admin.txt").unwrap().len(), 24);
        assert_eq!(our_crates(&project), ["pentaform", "pentaform-host"]);

        edit(&project, "pentaform.toml", |text| {
            text.split_once("[libraries").unwrap().0.to_owned()
        });
        project.run("install");
        assert!(!project.read("Cargo.toml").unwrap().contains("vault"));
        assert!(!project.dir.join("sdks/libraries/vault").exists());
        assert!(project.dir.join(path).join("src/lib.rs").exists());
    }
}

const VENDORED: &str = r#"
[registries.pentaform]
index = "file:///pentaform"

[source.pentaform]
registry = "file:///pentaform"
replace-with = "unpacked"

[source.unpacked]
directory = "vendor"
"#;

#[test]
fn a_packed_sdk_installs_in_an_empty_project() {
    let desk = desk("packed");
    let generated = desk.host_sdk("rust", "");
    let root = "[workspace]\nresolver = '3'\nmembers = ['generated/rust/*']\n";
    desk.0.write("Cargo.toml", root);
    let project = desk.folder("bare");
    for name in ["pentaform", "host"] {
        let source = desk.folder(&format!("generated/rust/{name}"));
        let unpacked = pack_and_unpack(&source, &desk.folder("bare/vendor"));
        fs::write(unpacked.join(".cargo-checksum.json"), r#"{"files":{}}"#).unwrap();
    }
    fs::remove_dir_all(generated.dir).unwrap();

    let manifest = "[package]\nname = 'bare'\nedition = '2024'\n[workspace]\n\
                    [profile.dev.package.'*']\ndebug = false\nincremental = false\n";
    project.write("Cargo.toml", manifest);
    project.write(".cargo/config.toml", VENDORED);
    let program = repository().join("tests/manual/rust/src/bin/first.rs");
    project.write("src/main.rs", &fs::read_to_string(program).unwrap());
    let add = "add --registry pentaform pentaform@0.1 pentaform-host@1";
    project.tool("cargo", add).expect(0);
    let manifest = "format = 1\nname = 'bare'\nlanguage = 'rust'\npackages.host.source = 'host'\n";
    project.write("pentaform.toml", manifest);

    assert_eq!(outputs_of_up(&project)["summary"], "wrote settings.json");
    let packed = ["pentaform", "pentaform-host"];
    let packed = packed.map(|name| format!("{name} registry+file:///pentaform"));
    assert_eq!(our_crates(&project), packed);
}

#[test]
fn the_manuals_samples_run() {
    let project = desk("manual").folder("manual");
    copy_tree(&repository().join("tests/manual/rust"), &project.dir);
    let outputs = outputs_of_up(&project);
    assert_eq!(outputs["loud"], "LOGIN.JSON");
    assert_eq!([&outputs["known"], &outputs["found"]], ["hello\n"; 2]);
    assert_eq!(project.read("shop.html").unwrap(), "<h1>Welcome</h1>");
    languages::lint(&project, "rust");
    let tested = project.tool("cargo", "test --bin manual").expect(0);
    tested.says("1 passed");
}

/// Stands in for the `[build-dependencies]` entry, which would compile the generator again: the
/// build script is linked with the copy that was built for these tests.
fn lend_the_generator(project: &mut Project) {
    let tests = std::env::current_exe().unwrap();
    let built = tests.parent().unwrap();
    let is_generator = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libpentaform_codegen-") && name.ends_with(".rlib")
    };
    let files = fs::read_dir(built).unwrap().map(|it| it.unwrap().path());
    let newest = |path: &PathBuf| path.metadata().unwrap().modified().unwrap();
    let generator = files.filter(is_generator).max_by_key(newest).unwrap();
    let wrapper = r#"#!/bin/sh
[ "$CARGO_CRATE_NAME" = build_script_build ] || exec "$@"
exec "$@" --extern "pentaform_codegen=$GENERATOR" -L "dependency=$(dirname "$GENERATOR")"
"#;
    project.write("wrapper.sh", wrapper);
    let wrapper = project.dir.join("wrapper.sh");
    fs::set_permissions(&wrapper, fs::Permissions::from_mode(0o755)).unwrap();
    project.env.extend([
        ("GENERATOR", generator.display().to_string()),
        ("RUSTC_WORKSPACE_WRAPPER", wrapper.display().to_string()),
    ]);
}

#[test]
fn a_build_script_generates_an_sdk() {
    let mut project = desk("build script").project("rust", "scripted");
    lend_the_generator(&mut project);
    let sample = repository().join("tests/manual/rust/build_script");
    copy_tree(&sample, &project.dir);
    edit(&project, "src/main.rs", |text| {
        format!("#![deny(warnings)]\n{text}")
    });
    let schema = fs::read_to_string(repository().join("schema/packages/host.json")).unwrap();
    project.write("host.json", &schema);
    assert_eq!(outputs_of_up(&project)["size"], 5);

    project.write("host.json", &schema.replace("index:File", "index:Files"));
    let failed = project.try_run("preview").expect(1);
    failed.says("package `host` has no module, resource or function `File`; did you mean `Files`?");
}
