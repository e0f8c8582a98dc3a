//! What a new user runs first.

use crate::project::{Project, empty_folder};
use crate::{in_each_language, languages};

in_each_language!(a_new_project_comes_up);

fn a_new_project_comes_up(language: &str) {
    let parent = Project::at(empty_folder(&format!("new é {language}")));
    parent.run(&format!("new {language} shop"));
    let project = Project::at(parent.dir.join("shop"));

    project.try_run("up").expect(1).says("--yes");
    assert_eq!(project.json("state list"), serde_json::json!([]));
    project.try_run("preview --expect-no-changes").expect(3);

    // As in docs/getting-started.md.
    project.run("config set length 32");
    project.run("up --yes");
    let settings = project.read("settings.env").unwrap();
    assert_eq!(settings.len(), "PASSWORD=\n".len() + 32);
    let ignored = project.read(".gitignore").unwrap();
    assert!(ignored.lines().any(|line| line == "/settings.env"));
    project.run("preview --expect-no-changes");

    project.run("destroy --yes");
    assert_eq!(project.read("settings.env"), None);
}

#[test]
fn the_quickstart_provisions_real_files() {
    let project = Project::copy("examples/quickstart", empty_folder("quickstart"));
    project.run("up --yes");
    languages::lint(&project, "rust");
    let listed = project.json("state list");
    let is_on_disk = |record: &&serde_json::Value| {
        record["type"] == "host:index:File" || record["type"] == "host:index:Directory"
    };
    let on_disk = listed.as_array().unwrap().iter().filter(is_on_disk);
    let paths: Vec<_> = on_disk
        .map(|record| project.dir.join(record["id"].as_str().unwrap()))
        .collect();
    assert!(
        paths.len() >= 2 && paths.iter().all(|path| path.exists()),
        "{paths:?}"
    );

    project.run("preview --expect-no-changes");
    project.run("destroy --yes");
    assert!(!paths.iter().any(|path| path.exists()), "{paths:?}");
}
