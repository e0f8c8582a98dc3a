//! Files of format 1, which every later version opens (`docs/compatibility.md`). They are added to,
//! and never made again. Those of whole stores are opened in `stores/fixtures.rs`.

use std::collections::BTreeSet;
use std::fs;
use std::net::TcpListener;
use std::path::PathBuf;

use pentaform_runtime::provider::{Object, Timeouts};
use pentaform_runtime::state::{Export, Keyring, PastRun, Record, Values, Version};
use pentaform_runtime::{SavedPlan, Scope};
use serde::de::{self, DeserializeOwned, Visitor};
use serde_json::{Value, json};

use crate::project::{Project, empty_folder, repository};
use crate::pulumi::{step, with_depot};

pub fn fixture(name: &str) -> PathBuf {
    repository().join("tests/fixtures/format-1").join(name)
}

pub fn text(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

fn copy(folder: &str, test: &str) -> Project {
    let source = format!("tests/fixtures/format-1/{folder}");
    Project::copy(&source, empty_folder(&format!("formats/{test}")))
}

/// Gives the project a state with one object of this kind of provider.
pub fn import_object(project: &Project, kind: &str) {
    project.write("export.json", &text(&format!("providers/{kind}.json")));
    project.run("stack import export.json");
}

/// Each key of each object in `value`.
fn keys_in(value: &Value) -> BTreeSet<String> {
    match value {
        Value::Array(items) => items.iter().flat_map(keys_in).collect(),
        Value::Object(fields) => {
            let inner = fields.values().flat_map(keys_in);
            fields.keys().cloned().chain(inner).collect()
        }
        _ => BTreeSet::new(),
    }
}

/// The keys that a struct is read from.
fn keys_of<T: DeserializeOwned>() -> Vec<&'static str> {
    struct Asked<'a>(&'a mut Vec<&'static str>);
    impl<'de> de::Deserializer<'de> for Asked<'_> {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(de::Error::custom("there is no value"))
        }

        fn deserialize_struct<V: Visitor<'de>>(
            self,
            _: &str,
            keys: &'static [&'static str],
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            self.0.extend(keys);
            self.deserialize_any(visitor)
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
            unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
        }
    }
    let mut keys = Vec::new();
    assert!(T::deserialize(Asked(&mut keys)).is_err() && !keys.is_empty());
    keys
}

#[track_caller]
fn assert_holds(files: &[Value], keys: &[&str]) {
    let held: BTreeSet<_> = files.iter().flat_map(keys_in).collect();
    let lacking = Vec::from_iter(keys.iter().filter(|key| !held.contains(**key)));
    assert!(lacking.is_empty(), "add a fixture that has {lacking:?}");
}

#[test]
fn the_fixtures_hold_every_key_of_state_and_of_a_plan() {
    let json = |name| [text(name).parse::<Value>().unwrap()];
    let state = [
        keys_of::<Record>(),
        keys_of::<Values>(),
        keys_of::<Object>(),
        keys_of::<Timeouts>(),
        keys_of::<PastRun>(),
    ];
    assert_holds(&json("every-key.json"), &state.concat());
    let plan = [
        keys_of::<SavedPlan>(),
        keys_of::<Scope>(),
        keys_of::<Version>(),
    ];
    assert_holds(&json("plan.json"), &plan.concat());
}

/// The keys of a table are those that the error for an unknown one lists.
#[test]
fn the_fixtures_hold_every_key_of_the_files_of_a_project() {
    let manifests = ["project/pentaform.toml", "library/pentaform.toml"];
    let locks = ["project/pentaform.lock", "library/pentaform.lock"];
    let stacks = [
        "project/pentaform.dev.toml",
        "project/pentaform.shared.toml",
    ];
    let tables = [
        (manifests, ""),
        (manifests, "[packages.some]"),
        (manifests, "[libraries.some]"),
        (locks, ""),
        (locks, "[packages.some]"),
        (stacks, "[pentaform]"),
    ];
    for (files, table) in tables {
        let project = copy("project", "keys");
        let file = files[0].strip_prefix("project/").unwrap();
        project.write(file, &format!("format = 1\n{table}\nzzz = 1\n"));
        let ran = project.try_run("preview").expect(1);
        let (_, listed) = ran
            .text()
            .split_once("`zzz`, expected")
            .expect(&ran.transcript);
        let listed = listed.lines().next().unwrap().split('`');
        let keys = Vec::from_iter(listed.skip(1).step_by(2));
        assert!(!keys.is_empty(), "{}", ran.transcript);
        assert_holds(&files.map(|it| toml::from_str(&text(it)).unwrap()), &keys);
    }
}

#[test]
fn every_key_of_state_is_read_and_written_again() {
    let written: Value = text("every-key.json").parse().unwrap();
    let export = Export::parse(&text("every-key.json"), "the fixture".to_owned()).unwrap();
    let state = export.check(Keyring::default()).unwrap();
    let records = state.records();
    let read = records.map(|(_, record)| json!({"head": record, "values": record.values}));
    let entry = |name: &str| written["entries"][name].clone();
    let stored = [0, 1, 2, 3, 10].map(|number| entry(&format!("resource/{number}")));
    assert_eq!(Vec::from_iter(read), stored);
    assert_eq!(json!(state.outputs()), entry("outputs")["values"]);
    assert_eq!(json!(export.history().unwrap()), entry("history"));
}

#[test]
fn a_project_runs_and_its_settings_open_with_each_kind_of_key() {
    let mut project = copy("project", "project");
    let settings = json!({
        "size": 3,
        "stock": {"region": "north"},
        "db": {"password": "open sesame", "ports": [1, 2]},
    });
    let keys = [
        ("PENTAFORM_PASSPHRASE", "mot de passé".to_owned()),
        ("PENTAFORM_KEY", text("classic-key.txt")),
        ("PENTAFORM_KEY", text("key.txt")),
    ];
    for key in keys {
        project.env = vec![key];
        assert_eq!(project.json("config list --show-secrets"), settings);
    }
    assert_eq!(
        project.json("config list --stack shared"),
        json!({"size": 9})
    );
    project.run("up --yes");
    assert_eq!(project.json("output"), json!({"size": 3}));
    let pin = |lock: String| lock.parse::<toml::Table>().unwrap()["packages"]["stock"].clone();
    let lock = project.read("pentaform.lock").unwrap();
    assert_eq!(pin(lock), pin(text("project/pentaform.lock")));
}

/// Its first package is the first thing that is not there.
#[test]
fn a_library_with_every_source_opens_and_its_lock_file_pins() {
    let ran = copy("library", "library").try_run("install").expect(1);
    ran.says("pentaform.lock pins it to version 3.1.4");
}

fn declarative(test: &str, source: &str, resource: &str) -> Project {
    let project = Project::at(empty_folder(&format!("formats/{test}")));
    project.write(
        "pentaform.toml",
        "format = 1\nname = 'small'\nlanguage = 'yaml'\n",
    );
    project.write("main.yaml", &format!("resources: {{{resource}}}\n"));
    let types = fs::read_to_string(repository().join("tests/fixtures/ros-types.json"));
    project.write("types.json", &types.unwrap());
    project.run(&format!("add {source}"));
    import_object(&project, test);
    project
}

#[test]
fn an_object_of_a_terraform_provider_opens() {
    let pet = "dog: {type: random.Pet, properties: {length: 2, separator: '-'}}";
    let project = declarative("terraform", "terraform:hashicorp/random", pet);
    project.run("preview --refresh --expect-no-changes");
}

/// The inputs are as stored. Only the stored template has another `code`.
#[test]
fn an_object_of_ros_opens() {
    let team = "team: {type: aliyun.demo.Team, properties: {code: new, tier: basic}}";
    let mut project = declarative("ros", "ros:types.json", team);
    let unused = TcpListener::bind("127.0.0.1:0").unwrap();
    let endpoint = format!("endpoint = 'http://{}'", unused.local_addr().unwrap());
    let settings = format!("[aliyun]\nregion = 'cn-hangzhou'\n{endpoint}\n");
    project.write("pentaform.dev.toml", &settings);
    let credentials = [
        "ALIBABA_CLOUD_ACCESS_KEY_ID",
        "ALIBABA_CLOUD_ACCESS_KEY_SECRET",
    ];
    project.env = Vec::from(credentials.map(|name| (name, "test".to_owned())));
    let plan = project.event("preview", "plan");
    assert_eq!(step(&plan, "team")["action"], "update");
}

/// The inputs are as stored, but its last change is unfinished.
#[test]
fn an_object_of_a_pulumi_plugin_opens() {
    let program = "depot.Crate('crate', name='fixed', zone='a', net_weight=2)";
    let project = with_depot("formats/pulumi", program);
    import_object(&project, "pulumi");
    let plan = project.event("preview", "plan");
    assert_eq!(step(&plan, "crate")["action"], "update");
}
