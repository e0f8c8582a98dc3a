//! Which binary a source names, and what the lock file holds it to.

use super::{install_launcher, without_depot};

#[test]
fn a_name_finds_the_newest_installed_version_and_stays_with_it() {
    let project = without_depot("pulumi-by-name");
    let install = |version: &str| {
        let path = format!("pulumi-home/plugins/resource-depot-v{version}/pulumi-resource-depot");
        install_launcher(&project, &path, version);
        path
    };
    let missing = project.try_run("add pulumi:depot@1.9.0").expect(1);
    missing.says("run `pulumi plugin install resource depot 1.9.0`");
    install("1.9.0");
    let pinned = install("1.10.0");
    project.run("add pulumi:depot").says("Added depot 1.10.0");
    install("2.0.0");
    project.run("install").says("depot 1.10.0");

    project.write(&pinned, "#!/bin/sh\ntouch ran\n");
    for command in ["install", "add pulumi:depot"] {
        let refused = project.try_run(command).expect(1);
        refused.says("is not the one that pentaform.lock pins");
    }
    assert_eq!(project.read("ran"), None);
    project
        .run("add pulumi:depot@1.9.0")
        .says("Updated depot 1.9.0");
}

#[test]
fn a_plugin_on_the_path_must_have_the_version_asked_for() {
    let mut project = without_depot("pulumi-on-path");
    install_launcher(&project, "bin/pulumi-resource-depot", "1.2.0");
    let (bin, path) = (project.dir.join("bin"), std::env::var("PATH").unwrap());
    project
        .env
        .push(("PATH", format!("{}:{path}", bin.display())));
    let refused = project.try_run("add pulumi:depot@3.0.0").expect(1);
    refused.says("has version 1.2.0, and the project asks for 3.0.0");
    assert!(!project.read("pentaform.toml").unwrap().contains("depot"));
}

#[test]
fn what_is_no_plugin_is_named() {
    let project = without_depot("pulumi-no-plugin");
    install_launcher(&project, "broken", "1.0.0");
    for (script, said) in [
        (
            "echo hello",
            "should first print its port, but said \"hello\"",
        ),
        ("echo 'no such library' >&2; exit 3", "no such library"),
    ] {
        project.write("broken", &format!("#!/bin/sh\n{script}\n"));
        project.try_run("add pulumi:./broken").expect(1).says(said);
    }
    for (source, said) in [
        ("./absent", "./absent is not a file"),
        ("depot@^1", "is not an exact version"),
        ("depot.py", "write a path with a slash"),
    ] {
        project
            .try_run(&format!("add pulumi:{source}"))
            .expect(1)
            .says(said);
    }
}
