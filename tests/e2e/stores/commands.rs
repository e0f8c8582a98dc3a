//! `pentaform stack`.

use serde_json::{Value, json};

use super::{Kind, Site, batch};

crate::on_each_store!(
    history_lists_runs_that_changed_something,
    import_checks_what_it_is_given,
    rm_refuses_a_stack_with_resources,
);

#[test]
fn stacks_are_made_listed_and_selected() {
    let Site { project, .. } = Site::new("select", Kind::Sqlite);
    let refused = |command: &str, text| project.try_run(command).expect(1).says(text);
    refused("stack select prod", "stack new prod");
    refused("stack new ../prod", "is no stack name");
    assert_eq!(project.json("stack new prod"), json!({"name": "prod"}));
    refused("stack new prod", "already");
    project.run("stack select prod");
    assert_eq!(
        project.run("stack list").stdout,
        "  dev   local\n* prod  local\n"
    );
    refused("stack export", "`prod` has no state");
    refused("stack export --stack dev", "`dev` has no state");
    project.run("stack rm prod --yes");
    let only = json!([{"name": "dev", "selected": true, "store": null}]);
    assert_eq!(project.json("stack list"), only);
}

#[test]
fn the_reserved_table_is_checked_and_kept_from_the_program() {
    let Site { project, .. } = Site::new("reserved", Kind::Sqlite);
    for (file, fault) in [
        ("[pentaform]\nformat = 2\nnew = 1", "upgrade pentaform"),
        ("[pentaform]\nstor = 's3://b'", "unknown field `stor`"),
        ("[pentaform]\nregion = 'x'", "need a `store`"),
        ("pentaform = 1", "is reserved"),
    ] {
        project.write("pentaform.dev.toml", file);
        project.try_run("state list").expect(1).says(fault);
    }
    project.write(
        "pentaform.dev.toml",
        "\u{feff}[pentaform]\r\nformat = 1\r\n",
    );
    let program = "import pentaform as pf\npf.output('seen', pf.config.get('pentaform', 'no'))";
    project.write("__main__.py", program);
    assert_eq!(project.event("preview", "plan")["outputs"]["seen"], "no");
}

fn history_lists_runs_that_changed_something(site: Site) {
    let project = &site.project;
    project.try_run("up").expect(1).says("not approved");
    project.run("stack history").says("No run has changed");
    project.run("up --yes");
    project.run("up --yes");
    project.run("state protect settings --yes");
    site.configure("files = 2");
    project.write("out/1/in the way", "");
    project.try_run("up --yes").expect(1);
    let expected = ["up failed", "state protect succeeded", "up succeeded"];
    assert_eq!(site.history(), expected);
    let runs = project.json("stack history");
    assert_eq!(runs[0]["totals"], json!({"create": 1}));
    assert_eq!(runs[2]["totals"], json!({"create": 2}));
    assert!(runs[2]["user"].as_str().unwrap().starts_with("ada@"));
    project.run("stack history").says("succeeded   2 created");

    let full = json!(vec![&runs[2]; 100]).to_string();
    let full = batch(&[("history", Some(&full))]);
    site.locked_store().commit(&full).unwrap();
    project.run("state taint settings --yes");
    let runs = site.history();
    assert_eq!((runs.len(), &*runs[0]), (100, "state taint succeeded"));
}

fn import_checks_what_it_is_given(site: Site) {
    let project = &site.project;
    project.run("up --yes");
    let text = project.run("stack export").stdout;
    assert!(!text.contains(&site.read("settings.env")));
    project.run("state rm settings --yes");
    let before = project.run("stack export").stdout;

    let export: Value = serde_json::from_str(&text).unwrap();
    let edited = |edit: fn(&mut Value)| {
        let mut export = export.clone();
        edit(&mut export);
        export.to_string()
    };
    let lose_password = |it: &mut Value| {
        it["entries"].as_object_mut().unwrap().remove("resource/0");
    };
    let swap = |it: &mut Value| {
        it["entries"]["resource/0"]["sealed"] = it["entries"]["resource/1"]["sealed"].clone();
    };
    let stranger = edited(|it| it["entries"]["meta"]["lineage"] = "other".into());
    for (text, option, fault) in [
        (
            text[..text.len() / 2].to_owned(),
            "--force",
            "not an export",
        ),
        (
            edited(|it| it["entries"] = json!({})),
            "--force",
            "no entries",
        ),
        (edited(|it| it["format"] = 2.into()), "--force", "upgrade"),
        (edited(lose_password), "--force", "which is not in it"),
        (edited(swap), "--force", "was altered"),
        (stranger, "", "is from another stack"),
        (text.clone(), "", "is older than the stack"),
    ] {
        project.write("given.json", &text);
        let ran = project.try_run(&format!("stack import given.json {option}"));
        ran.expect(1).says(fault);
    }
    assert_eq!(project.run("stack export").stdout, before);

    project.write(
        "given.json",
        &format!("\u{feff}{}", text.replace('\n', "\r\n")),
    );
    let imported = project.json("stack import given.json --force");
    let serial = export["entries"]["meta"]["serial"].as_u64().unwrap();
    assert_eq!(imported["serial"], serial + 2);
    assert_eq!(site.resources(), ["password ok", "settings ok"]);
    assert_eq!(
        site.history()[..2],
        ["stack import succeeded", "state rm succeeded"]
    );
}

fn rm_refuses_a_stack_with_resources(site: Site) {
    let project = &site.project;
    project.run("up --yes");
    let refused = |command: &str, text| project.try_run(command).expect(1).says(text);
    refused("stack rm dev --yes", "has 2 resources");
    refused("stack rm dev --force", "not approved");
    assert_eq!(site.resources().len(), 2);
    project.run("stack rm dev --force --yes");
    assert!(site.store().load().unwrap().is_empty());
    assert!(site.bucket.iter().all(|bucket| bucket.data().is_empty()));
    assert!(!project.dir.join("pentaform.dev.toml").exists());
    assert!(project.dir.join("settings.env").exists());
}

#[test]
fn a_stack_moves_between_stores_without_loss() {
    let mut site = Site::new("moving", Kind::Sqlite);
    // All but what an import itself changes.
    let contents = |site: &Site| {
        let mut entries = site.project.json("stack export")["entries"].take();
        entries["meta"]["serial"].take();
        entries["history"].take();
        entries
    };
    site.project.run("up --yes");
    let local = contents(&site);
    let export = site.project.run("stack export").stdout;
    site.project.write("dev.json", &export);

    site.share("moving");
    for command in ["preview", "up --yes", "destroy --yes", "stack export"] {
        let ran = site.project.try_run(command).expect(1);
        ran.says("its local state has 2 resources");
        ran.says("pentaform stack import --stack dev dev.json");
    }
    site.project.run("stack import dev.json");
    assert_eq!(contents(&site), local);
    site.configure("files = 1");
    let totals = site.project.event("up --yes", "done")["totals"].take();
    assert_eq!(totals, json!({"create": 1, "same": 2}));
    let shared = contents(&site);
    let export = site.project.run("stack export").stdout;
    site.project.write("dev.json", &export);

    site.bucket = None;
    site.configure("files = 1");
    site.project.run("stack import dev.json");
    assert_eq!(contents(&site), shared);
    site.project.run("preview --expect-no-changes");
    let runs = ["stack import succeeded", "up succeeded"];
    assert_eq!(site.history(), runs.repeat(2));
}
