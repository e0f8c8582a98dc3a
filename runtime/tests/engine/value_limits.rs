//! A schema's limits on inputs, and its wire names as keys.

use serde_json::json;

use crate::rig::{NOTHING, Rig, fails_with};

#[test]
fn a_value_outside_its_limits_stops_the_run_before_any_change() {
    for (quota, message) in [
        (
            json!({"poolSize": 11}),
            "`quota.pool_size`: expected at most 10, found 11",
        ),
        (
            json!({"zones": ["a", "b", "c"]}),
            "`quota.zones`: expected at most 2 elements, found 3",
        ),
        (
            json!({"zones": ["é", "bc"]}),
            "`quota.zones[1]`: expected at most 1 character, found \"bc\"",
        ),
        (
            json!({"labels": {"object": {"k": "b"}}}),
            "`quota.labels.k`: expected text that matches ^a",
        ),
        (
            json!({"labels": {"object": {"k": "a", "l": "a"}}}),
            "expected at most 1 entry, found 2",
        ),
    ] {
        let rig = Rig::default();
        let up = rig.up(|core| {
            core.thing("fine", json!({}));
            core.thing("a", json!({"quota": {"object": quota}}));
        });
        fails_with(up, message);
        assert_eq!(rig.world.take_calls(), NOTHING);
    }
}

#[test]
fn a_secret_outside_its_limits_is_not_shown() {
    let up = Rig::default().up(|core| {
        let labels = core.secret(json!({"object": {"hidden-key": "hidden-value"}}));
        core.thing("a", json!({"quota": {"object": {"labels": labels}}}));
    });
    let error = up.unwrap_err();
    assert!(
        error.contains("matches ^a, found [secret]") && !error.contains("hidden"),
        "{error}"
    );
}

#[test]
fn an_unknown_value_is_checked_once_it_is_known() {
    let program = |core: &mut crate::program::Core| {
        let first = core.thing("first", json!({}));
        let zones = json!([core.id(first)]);
        core.thing("second", json!({"quota": {"object": {"zones": zones}}}));
    };
    let rig = Rig::default();
    rig.preview(program).unwrap();
    fails_with(rig.up(program), "expected at most 1 character");
    assert_eq!(rig.names(), ["first"]);
}

#[test]
fn a_wire_name_is_a_spelling_of_its_property() {
    let rig = Rig::with(|core| _ = core.thing("a", json!({"quota": {"object": {"PoolSize": 3}}})));
    let quota = rig.record("a").values.inputs["quota"].to_json();
    assert_eq!(quota, json!({"poolSize": 3}));
    let twice = json!({"quota": {"object": {"PoolSize": 3, "pool_size": 3}}});
    fails_with(rig.up(|core| _ = core.thing("a", twice)), "set twice");
}
