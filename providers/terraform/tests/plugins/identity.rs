//! Identities, and the ids of resources that have no `id`, with the stand-in.

use pentaform_runtime::provider::Change;
use pentaform_runtime::{Properties, Value};
use serde_json::{Value as Json, json};

use crate::support::{Started, problems};

const ID: &str = r#"{"name":"a","zone":"north"}"#;

fn identities(calls: &[Json], call: &str) -> Vec<Json> {
    let calls = calls.iter().filter(|it| it["call"] == call);
    calls.map(|it| it["identity"].clone()).collect()
}

#[test]
fn an_identity_is_stored_sent_back_and_upgraded() {
    let (it, _mirror) = Started::stand_in("");
    let identity: Json = ID.parse().unwrap();
    let mut keyed = it.create("Keyed", json!({"name": "a"}));
    let today = keyed.clone();
    assert_eq!(keyed.private["identity"], json!({"version": 1, "json": ID}));

    keyed.private["identity"] = json!({"version": 0, "json": r#"{"key":"a"}"#});
    it.calls();
    let update = it.request("Keyed", json!({"name": "a", "note": "n"}), Some(&keyed));
    it.provider.read(update.resource, &keyed).unwrap();
    it.apply(&update).unwrap();
    let calls = it.calls();
    for call in ["read", "plan", "apply"] {
        assert_eq!(identities(&calls, call), std::slice::from_ref(&identity));
    }

    let same = it.request("Keyed", json!({"name": "a"}), Some(&keyed));
    let planned = it.provider.plan(&same).unwrap();
    assert_eq!(planned.change, Change::None);
    assert_eq!(it.provider.upgraded(&same, &planned), Some(today));

    it.calls();
    let replace = it.request("Keyed", json!({"name": "b"}), Some(&keyed));
    assert_eq!(it.provider.plan(&replace).unwrap().id, Value::Unknown);
    assert_eq!(identities(&it.calls(), "plan"), [identity, Json::Null]);

    keyed.private["identity"]["version"] = 2.into();
    assert!(problems(it.provider.read(same.resource, &keyed)).contains("a newer version"));
}

#[test]
fn without_an_id_the_identity_serves_and_without_that_it_is_empty() {
    let (it, _mirror) = Started::stand_in("");
    for (kind, first_planned, id) in [("Keyed", Value::Unknown, ID), ("Bare", "".into(), "")] {
        let planned_id = |prior| {
            let request = it.request(kind, json!({"name": "a", "note": "n"}), prior);
            it.provider.plan(&request).unwrap().id
        };
        let object = it.create(kind, json!({"name": "a"}));
        assert_eq!(planned_id(None), first_planned);
        assert_eq!(object.id.as_deref(), Some(id));
        assert_eq!(planned_id(Some(&object)), id.into());
    }
}

#[test]
fn an_id_that_is_a_json_object_is_an_identity() {
    let (it, _mirror) = Started::stand_in("");
    it.create("Keyed", json!({"name": "a", "note": "there"}));
    let find = |kind: &str, id: &str| {
        let resource = it.request(kind, json!({}), None).resource;
        it.calls();
        it.provider.find(resource, id, &Properties::new())
    };
    let found = find("Keyed", r#" { "name": "a" }"#).unwrap().unwrap();
    let asked = json!({"call": "import", "id": "", "identity": {"name": "a", "zone": null}});
    assert_eq!(it.calls()[0], asked);
    assert_eq!(found.outputs["note"], "there".into());
    assert_eq!(find("Keyed", ID).unwrap(), Some(found.clone()));
    assert_eq!(find("Keyed", "a").unwrap(), Some(found));
    assert_eq!(find("Keyed", r#"{"name":"b"}"#).unwrap(), None);

    assert_eq!(find("Bare", ID).unwrap(), None);
    assert_eq!(it.calls()[0]["id"], ID);

    for (id, cause) in [
        ("{name: a}", "key must be a string at line 1 column 2"),
        (r#"{"nam":"a"}"#, "there is no `nam` in it"),
        (r#"{"name":1}"#, "name: expected a string"),
        (r#"{"zone":"north"}"#, "`name` is missing"),
    ] {
        let advice = "It is a JSON object of `name`, `zone` (optional)";
        let expected = format!(": cannot read the identity to import: {cause}. {advice}");
        assert_eq!(problems(find("Keyed", id)), expected);
    }
}
