//! Resources and functions when all goes well.

use std::fs;

use serde_json::json;

use super::{declare, step, take_calls, verbs, with_depot};

const SECRET: &str = "a-secret-note";

fn program(zone: &str, weight: u32) -> String {
    format!(
        "auto = depot.Crate('auto', zone='{zone}', net_weight={weight}, note=pf.secret('{SECRET}'))\n\
         named = depot.Crate('named', name='fixed', zone='{zone}')\n\
         depot.Parcel('parcel', holder=named, label=auto.url)\n\
         depot.Parcel('sealed', label='sealed')\n\
         for name in 'url', 'grams', 'combination':\n    pf.output(name, getattr(auto, name))\n\
         pf.output('route', depot.get_route(goal_name='port').route)"
    )
}

#[test]
fn resources_are_created_updated_replaced_read_and_deleted() {
    let project = with_depot("pulumi-lifecycle", &program("a", 2));
    // The name is made up anew by the run that follows the saved plan.
    let plan = project.event("preview --save-plan plan.json", "plan");
    let foreseen = json!({
        "combination": "[unknown]", "grams": 2000, "route": "home to port", "url": "[unknown]",
    });
    assert_eq!(plan["outputs"], foreseen);
    let ran = project.run("up --plan plan.json");
    assert_eq!(
        ran.text().matches("Crate \"auto\": noted [secret]").count(),
        1,
        "{}",
        ran.text()
    );
    let outputs = project.json("output");
    assert_eq!(outputs["combination"], "[secret]");
    let url = outputs["url"].as_str().unwrap();
    assert!(url.starts_with("depot://home/auto-"), "{url}");
    let calls = take_calls(&project);
    let sent = |name: &str| &calls.iter().find(|it| it["name"] == name).unwrap()["properties"];
    assert_eq!(sent("auto")["note"]["value"], SECRET);
    assert_eq!(sent("parcel")["holder"]["id"], "fixed");
    let export = project.run("stack export").stdout;
    // The last is a secret only of the inputs that the plugin has checked.
    for secret in [SECRET, "left-right", "wax-and-string"] {
        assert!(!export.contains(secret), "{export}");
    }
    project.run("preview --expect-no-changes");

    declare(&project, &program("a", 3));
    let plan = project.event("up --yes", "plan");
    let weight = json!([{"path": "net_weight", "old": 2, "new": 3, "forcesReplacement": false}]);
    assert_eq!(step(&plan, "auto")["differences"], weight);
    assert_eq!(step(&plan, "parcel")["action"], "same");
    assert_eq!(verbs(&take_calls(&project), "auto"), ["Update"]);

    declare(&project, &program("b", 3));
    let plan = project.event("up --yes", "plan");
    assert_eq!(
        step(&plan, "auto")["differences"][0]["forcesReplacement"],
        true
    );
    let calls = take_calls(&project);
    assert_eq!(verbs(&calls, "auto"), ["Create", "Delete"]);
    assert_eq!(verbs(&calls, "named"), ["Delete", "Create"]);
    assert_eq!(verbs(&calls, "parcel"), ["Update"]);
    assert_ne!(project.json("output")["url"], url);

    project.write("depot/fixed", "8");
    fs::remove_file(project.dir.join("depot/parcel")).unwrap();
    let plan = project.event("preview --refresh", "plan");
    let actions = ["auto", "named", "parcel"].map(|name| step(&plan, name)["action"].clone());
    assert_eq!(actions, ["same", "update", "create"]);

    project.write("depot/parcel", "");
    project.run("destroy --yes");
    assert_eq!(fs::read_dir(project.dir.join("depot")).unwrap().count(), 0);
}

#[test]
fn an_old_plugin_gets_plain_values_and_no_previews() {
    let project = with_depot("pulumi-old", &program("a", 2));
    project.write(
        "pentaform.dev.toml",
        "[depot]\nold = true\nregion = 'north'\n",
    );
    let plan = project.event("up --yes", "plan");
    assert_eq!(plan["outputs"]["grams"], "[unknown]");
    assert_eq!(plan["outputs"]["route"], "north to port");
    let calls = take_calls(&project);
    let sent = |name: &str| &calls.iter().find(|it| it["name"] == name).unwrap()["properties"];
    assert_eq!(sent("auto")["note"], SECRET);
    assert_eq!(sent("parcel")["holder"], "fixed");
    assert!(!project.run("stack export").stdout.contains(SECRET));
    project.run("preview --expect-no-changes");
}

#[test]
fn an_object_is_imported_by_its_id() {
    let project = with_depot(
        "pulumi-import",
        "depot.Crate('old', name='found', net_weight=5)",
    );
    project.write("depot/found", "5");
    project.run("import depot:index:Crate old found --yes");
    project.run("preview --expect-no-changes");
}
