//! The calls that a provider gets, and what becomes of its faults, with the stand-in.

use std::fs;
use std::path::Path;

use pentaform_provider_terraform::Binary;
use pentaform_runtime::provider::{Change, Failure, Object, Outcome, Planned};
use pentaform_runtime::{Properties, Value};
use serde_json::{Value as Json, json};

use crate::stand_in::{self, ADDRESS};
use crate::support::{Started, problems, properties};

impl Started {
    pub fn stand_in(arguments: &str) -> (Started, tempfile::TempDir) {
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stand_in");
        let mirror = tempfile::tempdir().unwrap();
        let binary = Binary {
            address: ADDRESS.to_owned(),
            version: "1.0.0".to_owned(),
            path: stand_in::install(&sources, mirror.path(), arguments),
        };
        let started = Started::with(binary, &[], json!({"region": "north"}));
        (started, mirror)
    }

    pub fn mishap(&self, words: &str) {
        fs::write(self.dir.path().join("mishap"), words).unwrap();
    }

    pub fn calls(&self) -> Vec<Json> {
        stand_in::take_calls(self.dir.path())
    }

    /// Each call since the last look, with the private data that it was given.
    fn trail(&self) -> String {
        let word = |call: &Json| match call["private"].as_str() {
            Some(private) => format!("{}({private})", call["call"]),
            None => call["call"].to_string(),
        };
        let words: Vec<String> = self.calls().iter().map(word).collect();
        words.join(", ").replace('"', "")
    }

    fn plan_thing(&self, inputs: Json, prior: Option<&Object>) -> Result<Planned, Failure> {
        self.provider.plan(&self.request("Thing", inputs, prior))
    }
}

fn stored(object: &Object) -> Json {
    let text = object.private["state"]["json"].as_str().unwrap();
    text.parse().unwrap()
}

#[test]
fn a_start_asks_for_the_schema_only_if_the_provider_needs_that() {
    let (modern, _mirror) = Started::stand_in("");
    let configured = json!({
        "call": "configure", "config": {"region": "north"},
        "version": "1.13.0", "defers": false, "write_only": true,
    });
    let validated = json!({"call": "validate provider", "config": {"region": "north"}});
    assert_eq!(modern.calls(), [validated, configured]);

    let (old, _mirror) = Started::stand_in("--no-capabilities");
    assert_eq!(old.trail(), "schema, validate provider, configure");
    let thing = old.create("Thing", json!({"name": "a"}));
    old.calls();
    let resource = old.request("Thing", json!({}), None).resource;
    old.provider.delete(resource, &thing, None).unwrap();
    assert_eq!(old.trail(), "upgrade, apply(pa)");
}

#[test]
fn private_data_passes_from_each_call_to_the_next() {
    let (it, _mirror) = Started::stand_in("");
    it.calls();
    let made = it.create("Thing", json!({"name": "a"}));
    assert_eq!(it.trail(), "validate, plan(), apply(p)");

    let mut request = it.request("Thing", json!({"name": "a", "note": "n"}), Some(&made));
    let updated = it.apply(&request).unwrap();
    assert_eq!(it.trail(), "validate, upgrade, plan(pa), apply(pap)");
    let read = it
        .provider
        .read(request.resource, &updated)
        .unwrap()
        .unwrap();
    assert_eq!(it.trail(), "upgrade, read(papa)");

    request = it.request("Thing", json!({"name": "b"}), Some(&read));
    let planned = it.provider.plan(&request).unwrap();
    assert_eq!(it.trail(), "validate, upgrade, plan(papar), plan(paparp)");
    it.provider.delete(request.resource, &read, None).unwrap();
    assert_eq!(it.trail(), "upgrade, plan(papar), apply(paparp)");
    it.provider.apply(&request, &planned).unwrap();
    assert_eq!(it.trail(), "plan(), apply(p)");
}

#[test]
fn a_replacement_is_forced_only_by_what_differs_or_is_write_only() {
    let (it, _mirror) = Started::stand_in("");
    let thing = it.create("Thing", json!({"name": "a", "pin": "1234"}));
    let change = |mishap: &str, note: Json| {
        it.mishap(mishap);
        let inputs = json!({"name": "a", "pin": "5678", "note": note});
        it.plan_thing(inputs, Some(&thing)).map(|it| it.change)
    };
    let replace = |name: &str| Change::Replace {
        changed: vec![name.to_owned()],
        forced_by: vec![name.to_owned()],
    };
    let changed = vec!["note".to_owned()];
    assert_eq!(change("", Json::Null).unwrap(), Change::None);
    assert_eq!(change("", json!("n")).unwrap(), Change::Update { changed });
    assert_eq!(change("replace-pin", Json::Null).unwrap(), replace("pin"));
    assert_eq!(change("replace-whole", Json::Null).unwrap(), Change::None);
    assert_eq!(
        change("replace-whole", json!("n")).unwrap(),
        replace("note")
    );
    let nowhere = problems(change("replace-nowhere", Json::Null));
    assert!(nowhere.contains("(standin_thing.tags.none)"), "{nowhere}");
}

#[test]
fn only_the_legacy_sdk_may_depart_from_the_config_or_the_plan() {
    let (it, _mirror) = Started::stand_in("");
    let request = it.request("Thing", json!({"name": "a", "note": "n", "pin": "1"}), None);
    for (mishap, complaint, is_excused) in [
        ("plan-otherwise", "note: the provider planned a value", true),
        ("apply-otherwise", "note: the provider did something", true),
        ("plan-the-pin", "pin: the provider put a write-only", false),
        ("leave-unknown", ": the provider left values unknown", false),
    ] {
        it.mishap(mishap);
        let refused = problems(it.apply(&request));
        assert!(refused.starts_with(complaint), "{refused}");
        it.mishap(&format!("{mishap} legacy"));
        assert_eq!(it.apply(&request).is_ok(), is_excused, "{mishap}");
    }
    let Outcome::Partial(left) = it.apply(&request).unwrap_err().outcome else {
        panic!("the object was made");
    };
    assert_eq!(stored(&left)["note"], Json::Null);
}

#[test]
fn a_final_plan_must_keep_what_the_first_knew() {
    let (it, _mirror) = Started::stand_in("");
    let request = |name: &str, note: Value| {
        let mut request = it.request("Thing", json!({ "name": name }), None);
        request.inputs.insert("note".to_owned(), note);
        request
    };
    let confirm = |mishap: &str, name: &str| {
        it.mishap(mishap);
        let (early, late) = (request("a", Value::Unknown), request(name, "n".into()));
        let [earlier, planned] = [&early, &late].map(|asked| it.provider.plan(asked).unwrap());
        it.provider.confirm(&late, &planned, &earlier)
    };
    confirm("", "a").unwrap();
    let refused = problems(confirm("fickle legacy", "a"));
    assert!(refused.contains("changed its plan after"), "{refused}");
    // An input that was itself planned wrongly is not this provider's fault.
    confirm("fickle", "b").unwrap();
}

#[test]
fn a_failed_apply_says_what_is_left() {
    let (it, _mirror) = Started::stand_in("");
    let thing = it.create("Thing", json!({"name": "a"}));
    let outcome = |mishap: &str, prior| {
        it.mishap(mishap);
        let request = it.request("Thing", json!({"name": "a", "note": "n"}), prior);
        it.apply(&request).unwrap_err().outcome
    };
    assert!(matches!(outcome("refuse", None), Outcome::Unchanged));
    assert!(matches!(
        outcome("refuse", Some(&thing)),
        Outcome::Unchanged
    ));
    assert!(matches!(outcome("halfway", None), Outcome::Partial(left) if left.id == thing.id));
    let update = outcome("halfway", Some(&thing));
    assert!(matches!(update, Outcome::Unready(_)));

    it.mishap("panic");
    let failure = it.apply(&it.request("Thing", json!({"name": "b"}), None));
    assert!(matches!(&failure, Err(it) if matches!(it.outcome, Outcome::Unknown)));
    let crash = problems(failure);
    let words = "exit status: 2. Its last output:\npanic: index out of range";
    assert!(crash.contains(words), "{crash}");
}

#[test]
fn every_deferred_reply_is_an_error() {
    let (it, _mirror) = Started::stand_in("");
    let thing = it.create("Thing", json!({"name": "a"}));
    let request = it.request("Thing", json!({"name": "b"}), None);
    let (provider, resource) = (&it.provider, request.resource);
    let echo = it.model.function_ids().next().unwrap();
    it.mishap("defer");
    for refused in [
        problems(provider.plan(&request)),
        problems(provider.read(resource, &thing)),
        problems(provider.find(resource, "a", &Properties::new())),
        problems(provider.delete(resource, &thing, None)),
        problems(provider.invoke(echo, &properties(json!({"givenText": "a"})))),
    ] {
        assert!(refused.contains("deferred its work"), "{refused}");
    }
}

#[test]
fn null_blocks_from_a_read_are_stored_as_empty_ones() {
    let (it, _mirror) = Started::stand_in("");
    let thing = it.create("Thing", json!({"name": "a"}));
    let resource = it.request("Thing", json!({}), None).resource;
    it.mishap("null-blocks");
    let state = stored(&it.provider.read(resource, &thing).unwrap().unwrap());
    assert_eq!(state["doors"], json!([]));
    assert_eq!(state["group"], json!({"etag": null, "label_text": null}));
    assert_eq!(state["rules"], Json::Null);
}

#[test]
fn what_terraform_never_sends_is_not_sent() {
    let (it, _mirror) = Started::stand_in("");
    it.calls();
    let three = problems(it.plan_thing(json!({"name": "a", "doors": [{}, {}, {}]}), None));
    assert_eq!(three, "doors: takes at most 2, but has 3");
    let twice = json!({"name": "a", "tags": {"e\u{301}": "1", "\u{e9}": "2"}});
    assert!(problems(it.plan_thing(twice, None)).starts_with("tags: two of its keys"));
    assert_eq!(it.trail(), "");

    let mut request = it.request("Thing", json!({"name": "a"}), None);
    let doors = Value::List(vec![Value::Unknown]);
    request.inputs.insert("doors".to_owned(), doors);
    it.provider.plan(&request).unwrap();
    assert_eq!(it.calls()[0]["config"]["doors"], "?");
}

#[test]
fn a_data_source_that_must_wait_is_validated_and_not_read() {
    let (it, _mirror) = Started::stand_in("");
    let echo = it.model.function_ids().next().unwrap();
    let foresee = |text| {
        let arguments = Properties::from([("givenText".to_owned(), text)]);
        it.provider.foresee(echo, &arguments)
    };
    it.calls();
    let result = foresee("a".into()).unwrap().to_json();
    assert_eq!(result, json!({"givenText": "a", "answer": "[unknown]"}));
    assert_eq!(it.trail(), "validate");
    it.mishap("invalid");
    assert_eq!(problems(foresee(Value::Unknown)), "givenText: not allowed");
}

#[test]
fn nothing_is_applied_after_a_cancel() {
    let (it, _mirror) = Started::stand_in("");
    let request = it.request("Thing", json!({"name": "a"}), None);
    let planned = it.provider.plan(&request).unwrap();
    it.calls();
    it.provider.cancel();
    let failure = it.provider.apply(&request, &planned).unwrap_err();
    assert!(matches!(failure.outcome, Outcome::Unchanged));
    assert_eq!(it.trail(), "");
}
