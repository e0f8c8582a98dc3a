//! What the engine and the Terraform driver do together, beyond what OpenTofu can be compared in.

use std::time::Duration;

use serde_json::json;

use crate::project::Project;
use crate::running::Running;
use crate::stand_in::{self, take_calls};

fn with_stand_in(name: &str, body: &str) -> Project {
    let mut project = Project::python(name, "");
    stand_in::add_to(&mut project);
    project.run("add terraform:test/standin");
    program(&project, body);
    project
}

fn program(project: &Project, body: &str) {
    project.program(&format!("import pentaform_standin as standin\n{body}"));
}

#[test]
fn state_from_an_old_provider_is_upgraded_with_no_change() {
    let declarations = "import pentaform_random as random\n\
        text = random.String('text', length=12, special=False)\n\
        secret = random.Password('secret', length=20, keepers={'of': text.result})\n\
        random.Id('id', byte_length=8)\nrandom.Integer('integer', min=1, max=99)\n\
        random.Pet('pet')\nrandom.Uuid('uuid')\nrandom.Shuffle('shuffle', inputs=['a', 'b'])\n\
        pf.output('text', text.result)\npf.output('secret', secret.result)\n";
    let mut project = Project::python("provider-upgrade", declarations);
    let old = std::env::var("PENTAFORM_TOOLS").unwrap() + "/old-providers/plugins";
    project.env = vec![("PENTAFORM_PLUGIN_PATH", old)];
    project.run("add terraform:hashicorp/random@3.1.0");
    project.run("up --yes");
    let before = project.json("output --show-secrets");
    assert_eq!(
        project.json("state show text")["outputs"].get("numeric"),
        None
    );

    project.env.clear();
    project.run("add terraform:hashicorp/random@3.9.0");
    project.run("preview --expect-no-changes");
    // Version 3.1.0 had neither, and programs are promised both.
    let newer = "pf.output('new', pf.all(text.numeric, secret.bcrypt_hash.apply(len)))";
    project.program(&format!("{declarations}{newer}"));
    let done = project.event("up --yes", "done");
    assert_eq!(done["totals"], json!({"same": 7}));
    let mut after = project.json("output --show-secrets");
    assert_eq!(after["new"], json!([true, 60]));
    after.as_object_mut().unwrap().remove("new");
    assert_eq!(after, before);
    let secret = project.json("state show secret")["outputs"].clone();
    assert_eq!([&secret["result"], &secret["bcryptHash"]], ["[secret]"; 2]);
    project.run("preview --refresh --expect-no-changes");
    project.run("destroy --yes");
}

#[test]
fn an_interrupt_stops_the_provider_and_records_what_it_left() {
    let project = with_stand_in("plugin-stop", "standin.Thing('a', name='a')");
    project.write("mishap", "wait");
    let mut run = Running::start(&project, "up");
    run.await_event("started");
    while project.read("waiting").is_none() {
        std::thread::sleep(Duration::from_millis(20));
    }
    run.signal(libc::SIGINT);
    let (status, events) = run.finish();
    assert_eq!(status.code(), Some(1));
    assert!(json!(events).to_string().contains("got halfway"));
    assert_eq!(project.statuses(), ["a tainted"]);
    project.write("mishap", "");
    let done = project.event("up --yes", "done");
    assert_eq!(done["totals"], json!({"replace": 1}));
}

#[test]
fn what_a_failed_update_or_delete_reports_is_stored_and_then_read() {
    let project = with_stand_in("plugin-fails", "standin.Thing('a', name='a', note='old')");
    project.run("up --yes");
    program(&project, "standin.Thing('a', name='a', note='new')");
    project.write("mishap", "halfway");
    project.try_run("up --yes").expect(1).says("got halfway");
    assert_eq!(project.statuses(), ["a interrupted"]);
    project.write("mishap", "");
    project.run("up --yes");
    assert_eq!(project.read("objects/a").unwrap(), "new");
    assert_eq!(project.statuses(), ["a ok"]);

    project.write("mishap", "halfway");
    project.try_run("destroy --yes").expect(1);
    let sent = take_calls(&project.dir).pop().unwrap()["private"].clone();
    project.run("preview");
    let calls = take_calls(&project.dir);
    let read = calls.iter().find(|it| it["call"] == "read").unwrap();
    assert_eq!(read["private"], format!("{}a", sent.as_str().unwrap()));
}

#[test]
fn write_only_inputs_are_not_stored_unless_they_are_to_be_compared() {
    let thing = |pin: &str, note: &str, options: &str| {
        format!(
            "standin.Thing('a', name='a', note='{note}', pin='{pin}', doors=[{{'pin': '{pin}'}}], \
             opts=pf.ResourceOptions({options}))"
        )
    };
    let project = with_stand_in("write-only", &thing("first pin", "one", ""));
    let ran = project.run("up --yes");
    ran.says("pin: [secret]");
    let shown = project.run("state show a --show-secrets");
    assert!(!(shown.transcript + &ran.transcript).contains("first pin"));

    let ignoring = "ignore_changes=['pin', 'doors']";
    program(&project, &thing("second pin", "two", ignoring));
    project.run("up --yes");
    let applied = take_calls(&project.dir).pop().unwrap();
    assert_eq!(applied["config"]["pin"], "second pin");

    let comparing = "replace_on_changes=['pin']";
    for (pin, action) in [("third", "replace"), ("third", "same"), ("last", "replace")] {
        program(&project, &thing(pin, "two", comparing));
        let done = project.event("up --yes", "done");
        assert_eq!(done["totals"], json!({ action: 1 }));
    }
}

#[test]
fn a_secret_stays_one_in_composed_form_and_changes_only_state() {
    let thing = |note: &str| format!("standin.Thing('a', name='a', note={note})");
    let project = with_stand_in("plugin-secrets", &thing("'Cafe\\u0301 au lait'"));
    project.run("up --yes");
    program(&project, &thing("pf.secret('Cafe\\u0301 au lait')"));
    let done = project.event("up --yes", "done");
    assert_eq!(done["totals"], json!({"same": 1}));
    let outputs = project.json("state show a")["outputs"].clone();
    assert_eq!([&outputs["note"], &outputs["token"]], ["[secret]"; 2]);

    program(
        &project,
        "standin.Thing('b', name=pf.secret('Cafe\\u0301'))",
    );
    project.run("up --yes");
    assert_eq!(project.json("state show b")["id"], "[secret]");
}

#[test]
fn complaints_come_before_any_change_and_in_the_programs_spelling() {
    let body = "standin.Thing('a', name='a', rules=[{'label_text': 'x'}])";
    let project = with_stand_in("plugin-complains", body);
    project.write("mishap", "invalid");
    let refused = project.try_run("up --yes").expect(1);
    refused.says("standin.Thing \"a\": `rules[0].label_text`: not allowed");

    let body = "standin.Thing('b', name='b', note=standin.Keyed('a', name='a').id)";
    program(&project, body);
    project.write("mishap", "warn");
    project.run("preview").says("note: going away");
    project.write("mishap", "fickle");
    let refused = project.try_run("up --yes").expect(1);
    refused.says("changed its plan after that was approved (standin_thing.token)");
    assert_eq!(project.statuses(), ["a ok"]);
}

#[test]
fn an_object_named_by_its_identity_is_not_deleted_under_its_old_name() {
    let project = with_stand_in("identity-move", "standin.Keyed('old', name='a')");
    project.run("up --yes");
    let import = r#"pf.ResourceOptions(import_='{"name": "a"}')"#;
    program(
        &project,
        &format!("standin.Keyed('new', name='a', opts={import})"),
    );
    project.run("up --yes");
    assert_eq!(project.statuses(), ["new ok"]);
    assert!(project.read("objects/a").is_some());
}
