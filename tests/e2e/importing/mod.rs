//! Importing the state of Terraform and of Pulumi.

mod from_pulumi;
mod from_terraform;

use crate::project::Project;

/// The names of the resources that this one depends on in state.
fn dependencies(project: &Project, resource: &str) -> Vec<String> {
    let shown = project.json(&format!("state show {resource}"));
    let urns = shown["dependencies"].as_array().unwrap().iter();
    urns.map(|urn| pentaform_runtime::Urn::name_in(urn.as_str().unwrap()))
        .collect()
}

/// The code that an import has printed previews no change, as the whole program.
fn assert_code_matches(project: &Project, printed: &str) {
    let (_, code) = printed
        .split_once("Add this to the program:")
        .expect(printed);
    let program = project.read("__main__.py").unwrap();
    project.write("__main__.py", code);
    project.run("preview --expect-no-changes");
    project.write("__main__.py", &program);
}

#[test]
fn a_file_of_another_kind_is_named() {
    let project = Project::python("import-other-files", "");
    for (flag, text, said) in [
        ("terraform", "", "it is not a Terraform state file"),
        (
            "terraform",
            r#"{"version": 3, "modules": []}"#,
            "it has version 3",
        ),
        (
            "terraform",
            r#"{"version": 3, "backend": {}}"#,
            "it only names a backend",
        ),
        (
            "terraform",
            r#"{"encrypted_data": "AA=="}"#,
            "it is encrypted",
        ),
        (
            "terraform",
            r#"{"format_version": "1.0"}"#,
            "`tofu state pull`",
        ),
        (
            "terraform",
            r#"{"version": 3, "deployment": {}}"#,
            "pass it with --pulumi-state",
        ),
        (
            "terraform",
            r#"{"version": 4, "resources": [{}]}"#,
            "missing field `mode` at line 1",
        ),
        (
            "terraform",
            r#"{"version": "4"}"#,
            "no whole number as its `version`",
        ),
        ("pulumi", "{", "it is not a Pulumi export"),
        (
            "pulumi",
            r#"{"version": 4, "terraform_version": "1"}"#,
            "pass it with --terraform-state",
        ),
        (
            "pulumi",
            r#"{"version": 3, "checkpoint": {}}"#,
            "`pulumi stack export --file FILE`",
        ),
        (
            "pulumi",
            r#"{"version": 5, "deployment": {}}"#,
            "it has version 5",
        ),
        (
            "pulumi",
            r#"{"version": 3, "deployment": {"resources": [{}]}}"#,
            "has no Pulumi URN",
        ),
    ] {
        project.write("state.json", text);
        let ran = project.try_run(&format!("import --{flag}-state state.json --yes"));
        ran.expect(1).says(said);
    }
    for wrong in [
        "",
        "host.File only-a-name",
        "--terraform-state a --pulumi-state b",
        "--pulumi-state a host.File name id",
        "--pulumi-state a --parent b",
        "host.File name id --exclude other",
    ] {
        project.try_run(&format!("import {wrong}")).expect(2);
    }
}
