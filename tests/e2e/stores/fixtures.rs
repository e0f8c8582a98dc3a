//! Files that the first release wrote. They are never made again: every later version opens them.

use std::collections::BTreeMap;
use std::fs;

use pentaform_runtime::SavedPlan;
use pentaform_runtime::state::{Access, Keyring, State, Status, Version};
use serde_json::{Value, json};

use super::{Kind, Site};
use crate::formats::{fixture, text};

crate::on_each_store!(an_export_of_format_1_opens);

fn open_whole(site: &Site) -> Version {
    let keyring = Keyring::given(&text("key.txt"));
    let state = State::open(site.store(), keyring, Access::Read).unwrap();
    let records: Vec<_> = state.records().map(|(_, record)| record).collect();
    let [machine, component, page, token, report] = records[..] else {
        panic!("{records:?}");
    };
    assert_eq!(machine.token, "pentaform:providers:host");
    assert!(component.component);
    assert_eq!(page.parent.as_ref(), Some(&component.urn));
    assert_eq!(page.provider.as_ref(), Some(&machine.urn));
    assert_eq!(page.id(), Some("index.html"));
    assert!(token.secret && token.protect);
    let secret = pentaform_runtime::Value::from(json!("open sesame")).into_secret();
    assert_eq!(token.values.inputs["input"], secret);
    assert_eq!(report.status(), Status::Tainted);
    assert!(report.property_dependencies["input"].contains(&page.urn));
    assert_eq!(state.outputs()["token"], secret);
    let history = site.history();
    assert!(history.ends_with(&["state taint succeeded".into(), "up succeeded".into()]));

    // The program that made it finds nothing to do but replace what is tainted.
    site.project.write("__main__.py", &text("__main__.py"));
    let totals = site.project.event("up --yes", "done")["totals"].take();
    assert_eq!(totals, json!({"replace": 1, "same": 4}));
    state.version()
}

#[test]
fn a_state_file_and_a_plan_of_format_1_open() {
    let site = Site::new("format-1", Kind::Sqlite);
    let folder = site.project.dir.join(".pentaform/state");
    fs::create_dir_all(&folder).unwrap();
    fs::copy(fixture("state.db"), folder.join("dev.db")).unwrap();
    let version = open_whole(&site);

    // The plan pins the host package of its day, so a later version can read it but not apply it.
    let written: Value = serde_json::from_str(&text("plan.json")).unwrap();
    let packages = serde_json::from_value(written["packages"].clone()).unwrap();
    let plan = SavedPlan::parse(&text("plan.json")).unwrap();
    plan.check_current(&version, &packages).unwrap();
    assert_eq!(json!(plan), written);
}

/// A snapshot, a journal that adds and removes an entry, and a lease that has ended.
#[test]
fn a_bucket_of_format_1_opens() {
    let site = Site::new("bucket-of-format-1", Kind::S3);
    let objects: BTreeMap<String, String> = serde_json::from_str(&text("bucket.json")).unwrap();
    for (name, content) in objects {
        site.bucket.as_ref().unwrap().put(&name, &content);
    }
    // The lease is of no seconds from that write, and the server's clock has whole ones.
    std::thread::sleep(std::time::Duration::from_secs(1));
    open_whole(&site);
}

fn an_export_of_format_1_opens(site: Site) {
    site.project.write("export.json", &text("export.json"));
    site.project.run("stack import export.json");
    open_whole(&site);
}
