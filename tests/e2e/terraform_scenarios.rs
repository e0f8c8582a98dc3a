//! Failures that only a real Terraform provider can show.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;

use pentaform_provider_terraform::{Requirement, plugin_path, target};
use serde_json::json;

use crate::moto::Moto;
use crate::project::Project;
use crate::running::{Running, kill};

const ADD_LOCAL: &str = "add terraform:hashicorp/local --only File";

fn local_file(name: &str, content: &str) -> String {
    format!(
        "import pentaform_local as local\nlocal.File('{name}', filename='file', content={content})"
    )
}

#[test]
fn a_renamed_file_with_a_new_id_still_exists() {
    let project = Project::python("rename-local-file", &local_file("old", "'one'"));
    project.run(ADD_LOCAL);
    project.run("up --yes");
    project.program(&local_file("new", "'two'"));
    project.run("up --yes").says("alias");
    assert_eq!(project.read("file").unwrap(), "two");
    assert_eq!(project.statuses(), ["new ok"]);
}

#[test]
fn a_plugin_that_dies_during_a_create_leaves_it_interrupted() {
    // More than a pipe holds, so the plugin is still writing when it is killed.
    let mut project = Project::python("plugin-dies", &local_file("f", "'x' * 200_000"));
    let real = Requirement::parse("hashicorp/local").unwrap();
    let real = real.locate(&plugin_path()).unwrap();
    let wrapper = format!(
        "mirror/mirror.test/hashicorp/local/{}/{}/terraform-provider-local",
        real.version,
        target()
    );
    let script = "#!/bin/sh\necho $$ > \"$PID_FILE\"\nexec \"$REAL\"\n";
    project.write(&wrapper, script);
    fs::set_permissions(project.dir.join(wrapper), PermissionsExt::from_mode(0o755)).unwrap();
    let inside = |path| project.dir.join(path).display().to_string();
    project.env = vec![
        ("PENTAFORM_PLUGIN_PATH", inside("mirror")),
        ("PID_FILE", inside("pid")),
        ("REAL", real.path.display().to_string()),
    ];
    project.run(ADD_LOCAL);
    project.tool("mkfifo", "file").expect(0);

    let mut run = Running::start(&project, "up");
    run.await_event("started");
    let _reader = File::open(project.dir.join("file")).unwrap();
    kill(
        project.read("pid").unwrap().trim().parse().unwrap(),
        libc::SIGKILL,
    );
    let error = run.await_event("error").to_string();
    assert!(error.contains("SIGKILL"), "{error}");
    assert_eq!(run.finish().0.code(), Some(1));

    fs::remove_file(project.dir.join("file")).unwrap();
    assert_eq!(project.statuses(), ["f interrupted"]);
    project.try_run("up --yes").expect(1).says("--forget");
    assert_eq!(project.read("file"), None);
    project.run("state resolve f --forget");
    project.run("up --yes");
    assert_eq!(project.read("file").unwrap().len(), 200_000);
}

/// The provider sorts the rules, and fills in an empty list wherever the program gives none.
#[test]
fn a_set_that_comes_back_in_another_order_settles() {
    let program = |ports: &str| {
        format!(
            "import pentaform_aws as aws\n\
             rule = lambda port: dict(protocol='tcp', from_port=port, to_port=port, cidr_blocks=['10.0.0.0/8'])\n\
             aws.ec2.SecurityGroup('web', name='web', ingress=[rule(port) for port in [{ports}]])"
        )
    };
    let mut project = Project::python("set-order", &program("8080, 22, 443"));
    let moto = Moto::start(&project.dir.join("moto.log"));
    project.env = moto.env();
    project.write("pentaform.dev.toml", &moto.provider_settings());
    project.run("add terraform:hashicorp/aws@6.46.0 --only ec2.SecurityGroup");
    project.run("up --yes");
    project.run("preview --expect-no-changes");
    let refreshed = project.event("refresh --yes", "done");
    assert_eq!(refreshed["totals"], json!({"same": 1}));
    project.run("preview --expect-no-changes");

    project.program(&program("8080, 22, 80, 443"));
    let plan = project.event("preview", "plan");
    let differences = plan["steps"][0]["differences"].as_array().unwrap();
    assert_eq!(differences.len(), 1, "{plan:#}");
    assert_eq!(differences[0].get("old"), None, "{plan:#}");
    assert_eq!(differences[0]["new"]["from_port"], 80, "{plan:#}");
}
