//! `schema import terraform` and `terraform:` packages, with the real random provider.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use pentaform_provider_terraform::{Requirement, plugin_path, target};

use crate::support::Sandbox;

fn provider(kind: &str) -> PathBuf {
    let wanted = Requirement::parse(&format!("hashicorp/{kind}")).unwrap();
    wanted.locate(&plugin_path()).unwrap().path
}

/// Puts the provider `kind` in the sandbox's mirror, as this version of the random provider.
fn mirror(sandbox: &Sandbox, kind: &str, version: &str) -> PathBuf {
    let folder = format!("mirror/mirror.test/hashicorp/random/{version}/{}", target());
    let link = sandbox.path(&folder).join("terraform-provider-random");
    fs::create_dir_all(sandbox.path(&folder)).unwrap();
    _ = fs::remove_file(&link);
    symlink(provider(kind), &link).unwrap();
    link
}

#[test]
fn a_binary_and_opentofus_dump_of_it_give_the_same_schema() {
    let sandbox = Sandbox::new();
    let binary = mirror(&sandbox, "random", "3.9.0");
    let required = r#"{ source = "mirror.test/hashicorp/random" }"#;
    let module = format!("terraform {{\n required_providers {{\n random = {required}\n }}\n}}\n");
    sandbox.write("main.tf", module);
    let tofu = |arguments: &str| {
        let mut tofu = Command::new("tofu");
        tofu.args(arguments.split(' '))
            .current_dir(sandbox.path(""));
        sandbox
            .finish(tofu.env("CHECKPOINT_DISABLE", "1"))
            .success()
    };
    tofu("init -plugin-dir=mirror");
    sandbox.write("dump.json", tofu("providers schema -json"));

    let import = |source: &str| {
        let command = format!("schema import terraform {source} --name random --out a/out.json");
        let said = sandbox.run(&command).success();
        assert_eq!(said, "Wrote a/out.json: 10 resources, 0 functions.\n");
        sandbox.read("a/out.json")
    };
    let from_binary = import(binary.to_str().unwrap());
    assert!(from_binary.contains(r#""random:index/password:Password""#));
    assert!(from_binary == import("dump.json --provider hashicorp/random@3.9.0"));
    assert!(from_binary == import("hashicorp/random@3.9.0"));
    assert!(from_binary.replace("3.9.0", "0.0.0") == import("dump.json"));
    sandbox.run("schema check --strict a/out.json").success();

    let over_it = "schema import terraform dump.json --name random --out a/../dump.json";
    let error = sandbox.run(over_it).failure();
    assert!(error.contains("is among the files to import"), "{error}");
}

#[test]
fn a_failed_import_says_why_and_leaves_the_earlier_file() {
    let sandbox = Sandbox::new();
    sandbox.write("out.json", "earlier");
    sandbox.write("other.json", "{}");
    symlink(provider("random"), sandbox.path("loose")).unwrap();
    for (arguments, cause) in [
        ("gone.json", "gone.json"),
        ("other.json", "not the output of `tofu providers schema"),
        ("loose", "with --provider NAMESPACE/TYPE@VERSION"),
        ("loose --provider a/b", "--provider needs one version"),
        ("hashicorp/random@99", "is not installed"),
        ("hashicorp/random --only random_pet", "did you mean `Pet`?"),
        (
            "hashicorp/random --only Pasword",
            "did you mean `Password`?",
        ),
    ] {
        let command = format!("schema import terraform {arguments} --name p --out out.json");
        let error = sandbox.run(&command).failure();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(sandbox.read("out.json"), "earlier");
}

#[test]
fn a_project_keeps_to_the_binary_that_it_pinned() {
    let sandbox = Sandbox::new();
    let manifest = "format = 1\nname = \"shop\"\nlanguage = \"python\"\n";
    sandbox.write("pentaform.toml", manifest);
    let run = |arguments: &str| {
        let mut command = sandbox.command();
        command.env("PENTAFORM_PLUGIN_PATH", sandbox.path("mirror"));
        sandbox.finish(command.args(arguments.split(' ')))
    };
    mirror(&sandbox, "random", "3.9.0");
    let said = run("add terraform:hashicorp/random@~>3.0 --only Pet").success();
    assert!(said.starts_with("Added random 3.9.0."), "{said}");
    let lock = sandbox.read("pentaform.lock");

    mirror(&sandbox, "random", "3.10.0");
    run("install").success();
    assert_eq!(sandbox.read("pentaform.lock"), lock);

    mirror(&sandbox, "local", "3.9.0");
    let error = run("install").failure();
    assert!(error.contains("is not the one that pentaform.lock pins"));
}

#[test]
fn a_plugin_ends_when_pentaform_is_killed() {
    let sandbox = Sandbox::new();
    let pipe = sandbox.path("pipe");
    sandbox.finish(Command::new("mkfifo").arg(&pipe)).success();
    let hold_the_pipe = r#"exec 3> "$PIPE"; echo "$TMPDIR" >&3; sleep 60; echo survived >&3"#;
    sandbox.write("plugin", format!("#!/bin/sh\n{hold_the_pipe}\n"));
    fs::set_permissions(sandbox.path("plugin"), PermissionsExt::from_mode(0o755)).unwrap();

    let arguments = "schema import terraform plugin --provider a/b@1 --name b --out out.json";
    let mut command = sandbox.command();
    command.args(arguments.split(' ')).env("PIPE", &pipe);
    let mut pentaform = command.spawn().unwrap();
    let mut pipe = BufReader::new(File::open(pipe).unwrap());
    let (mut sockets, mut rest) = (String::new(), String::new());
    pipe.read_line(&mut sockets).unwrap();
    pentaform.kill().unwrap();
    pentaform.wait().unwrap();
    // Reading ends once no process holds the pipe.
    pipe.read_to_string(&mut rest).unwrap();
    assert_eq!(rest, "");
    assert!(!fs::exists(sockets.trim_end()).unwrap());
}
