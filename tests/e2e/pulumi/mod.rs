//! Pulumi plugins, through `depot.py`, which is built on Pulumi's Python library.

mod assets;
mod failures;
mod finding;
mod lifecycle;

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::project::{Project, repository};

/// It does not `exec`, so a driver that kills only its own child leaves the plugin running.
fn install_launcher(project: &Project, path: &str, version: &str) {
    let script =
        format!("#!/bin/sh\nDEPOT_VERSION={version} \"$DEPOT_PYTHON\" \"$DEPOT\" \"$@\"\n");
    project.write(path, &script);
    fs::set_permissions(project.dir.join(path), PermissionsExt::from_mode(0o755)).unwrap();
}

/// A project that can run the plugin, and has not added it.
fn without_depot(name: &str) -> Project {
    let mut project = Project::python(name, "");
    let tools = std::env::var("PENTAFORM_TOOLS").unwrap();
    project.env = vec![
        (
            "DEPOT",
            repository()
                .join("tests/e2e/pulumi/depot.py")
                .display()
                .to_string(),
        ),
        ("DEPOT_PYTHON", format!("{tools}/pulumi/bin/python")),
        (
            "PULUMI_HOME",
            project.dir.join("pulumi-home").display().to_string(),
        ),
    ];
    project
}

pub fn with_depot(name: &str, program: &str) -> Project {
    let project = without_depot(name);
    install_launcher(&project, "pulumi-resource-depot", "1.2.0");
    project.run("add pulumi:./pulumi-resource-depot");
    declare(&project, program);
    project
}

pub fn declare(project: &Project, program: &str) {
    project.program(&format!("import pentaform_depot as depot\n{program}"));
}

/// The changes that the plugin has been asked for since this was last called.
pub fn take_calls(project: &Project) -> Vec<Value> {
    let log = project.read("calls.jsonl").unwrap_or_default();
    project.write("calls.jsonl", "");
    log.lines().map(|line| line.parse().unwrap()).collect()
}

fn verbs(calls: &[Value], name: &str) -> Vec<String> {
    let own = calls.iter().filter(|call| call["name"] == name);
    own.map(|call| call["verb"].as_str().unwrap().to_owned())
        .collect()
}

#[track_caller]
pub fn step<'a>(plan: &'a Value, name: &str) -> &'a Value {
    let mut steps = plan["steps"].as_array().unwrap().iter();
    steps
        .find(|step| step["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {plan:#}"))
}
