//! The order of replacements and deletions, and renames that must destroy nothing.

use std::sync::atomic::Ordering;

use serde_json::{Value as Json, json};

use crate::program::Core;
use crate::rig::{NOTHING, Rig, changes, fails_with};
use crate::world::Mishap;

/// `b` is replaced with `a`, `c` is updated, and `d` only comes after it.
fn family(zone: &str, b_options: Json) -> impl FnOnce(&mut Core) + Send {
    move |core| {
        let a = core.thing("a", json!({"zone": zone}));
        let id = core.id(a);
        core.thing_with("b", json!({"base": id}), b_options);
        core.thing("c", json!({"link": id}));
        core.thing_with("d", json!({"zone": zone}), json!({"dependsOn": [a]}));
    }
}

#[test]
fn dependents_that_are_replaced_too_are_deleted_first() {
    let rig = Rig::with(family("one", json!({})));
    let steps = ["replace a", "replace b", "replace d", "update c"];
    let plan = rig.preview(family("two", json!({}))).unwrap();
    let noted = plan
        .steps
        .iter()
        .filter(|step| step.notes == [r#"deleted before Thing "a""#]);
    assert_eq!(
        noted.map(|step| step.name.as_str()).collect::<Vec<_>>(),
        ["b", "d"]
    );
    assert_eq!(changes(Ok(plan)), steps);

    assert_eq!(changes(rig.up(family("two", json!({})))), steps);
    let mut calls = rig.world.take_calls();
    calls[..2].sort();
    calls[4..].sort();
    assert_eq!(
        calls,
        [
            "delete b", "delete d", "delete a", "create a", "create b", "create d", "update c"
        ]
    );
}

#[test]
fn a_protected_dependent_stops_the_run_before_any_deletion() {
    let protected = || json!({"protect": true});
    let rig = Rig::with(family("one", protected()));
    for outcome in [
        rig.up(family("two", protected())),
        rig.up(|_| {}),
        rig.destroy(),
    ] {
        fails_with(outcome, r#"Thing "b": it is protected"#);
    }
    assert_eq!(rig.world.take_calls(), NOTHING);
}

fn pair(zone: &str, options: Json) -> impl FnOnce(&mut Core) + Send {
    move |core| {
        let a = core.thing_with("a", json!({"zone": zone}), options);
        let id = core.id(a);
        core.thing("b", json!({"link": id}));
    }
}

#[test]
fn a_finished_delete_is_not_repeated_and_a_failed_one_is() {
    let rig = Rig::with(pair("one", json!({})));
    let attempt = || {
        (
            rig.up(pair("two", json!({}))).is_ok(),
            rig.world.take_calls().join(", "),
        )
    };
    rig.world.fail("delete a", Mishap::Refuse);
    assert_eq!(attempt(), (false, "delete a".to_owned()));
    rig.world.mend();
    rig.world.fail("create a", Mishap::Refuse);
    assert_eq!(attempt(), (false, "delete a, create a".to_owned()));
    assert_eq!(attempt(), (false, "create a".to_owned()));
    rig.world.mend();
    assert_eq!(attempt(), (true, "create a, update b".to_owned()));
    assert_eq!(
        rig.world.thing("b").1["link"],
        rig.world.thing("a").0.into()
    );
}

#[test]
fn create_before_delete_keeps_the_old_object_until_its_delete_succeeds() {
    let options = || json!({"createBeforeDelete": true});
    let rig = Rig::with(pair("one", options()));
    rig.world.fail("delete a", Mishap::Refuse);
    rig.up(pair("two", options())).unwrap_err();
    assert_eq!(rig.world.take_calls(), ["create a", "update b", "delete a"]);
    assert_eq!(rig.names(), ["a", "a", "b"]);
    rig.world.mend();
    assert_eq!(changes(rig.up(pair("two", options()))), ["delete a"]);
    assert_eq!(rig.world.thing("a").1["zone"], "two".into());
}

#[test]
fn destroy_deletes_dependents_first() {
    let rig = Rig::with(pair("one", json!({})));
    assert_eq!(changes(rig.destroy()), ["delete a", "delete b"]);
    assert_eq!(rig.world.take_calls(), ["delete b", "delete a"]);
    assert_eq!(rig.state().records().count(), 0);
}

#[test]
fn a_rename_is_pointed_out_and_leaves_the_object_alive() {
    let named = |name| move |core: &mut Core| _ = core.thing(name, json!({"fixedId": "shared"}));
    let rig = Rig::with(named("old"));
    let plan = rig.preview(named("new")).unwrap();
    assert!(plan.steps[0].notes[0].contains(r#"an alias with the name "old""#));
    rig.up(named("new")).unwrap();
    assert_eq!(rig.world.take_calls(), ["delete old", "create new"]);
    assert_eq!(
        (rig.names(), rig.world.names()),
        (vec!["new".to_owned()], vec!["new".to_owned()])
    );
}

#[test]
fn a_rename_that_a_dependent_holds_up_is_read_back() {
    let named = |name| {
        move |core: &mut Core| {
            let thing = core.thing(name, json!({"fixedId": "shared"}));
            let id = core.id(thing);
            core.thing("user", json!({"link": id}));
        }
    };
    let rig = Rig::with(named("old"));
    fails_with(rig.up(named("new")), r#"Thing "new": it is gone"#);
    assert_eq!(changes(rig.up(named("new"))), ["create new"]);
    assert_eq!(rig.world.names(), ["new", "user"]);
}

#[test]
fn an_equal_physical_key_is_a_move() {
    let file = |name, size| {
        move |core: &mut Core| _ = core.thing(name, json!({"path": "x", "diskSize": size}))
    };
    let rig = Rig::with(file("first", 1));
    assert_eq!(changes(rig.up(file("second", 1))), ["move second"]);
    assert_eq!(changes(rig.up(file("third", 2))), ["update third"]);
    assert_eq!(rig.world.take_calls(), ["update third"]);
    assert_eq!(rig.names(), ["third"]);
}

#[test]
fn two_resources_can_swap_their_keys_and_cannot_share_one() {
    let files = |a, b| {
        move |core: &mut Core| {
            let first = core.thing("a", json!({"path": a}));
            core.thing_with(
                "b",
                json!({"path": b}),
                json!({"dependsOn": [first], "createBeforeDelete": true}),
            );
        }
    };
    let rig = Rig::with(files("x", "y"));
    rig.up(files("y", "x")).unwrap();
    assert_eq!(
        (rig.world.thing("a").0, rig.world.thing("b").0),
        ("y".to_owned(), "x".to_owned())
    );
    fails_with(rig.up(files("z", "z")), "manages the same object");
}

/// A callback on `a`'s ARN declares the others.
fn behind_callback(zone: &str, names: &'static [&str]) -> impl FnOnce(&mut Core) + Send {
    move |core| {
        let a = core.thing("a", json!({"zone": zone}));
        let arn = core.get(a, "arn");
        core.apply(arn, move |core, _| {
            names
                .iter()
                .map(|name| core.thing(name, json!({})))
                .count()
                .into()
        });
    }
}

#[test]
fn resources_behind_an_unknown_value_are_not_yet_determined() {
    let rig = Rig::with(behind_callback("one", &["x", "y"]));
    let plan = rig.preview(behind_callback("two", &["x", "y"])).unwrap();
    assert!(plan.incomplete);
    assert_eq!(
        changes(Ok(plan)),
        ["replace a", "undetermined x", "undetermined y"]
    );
    assert_eq!(
        changes(rig.up(behind_callback("two", &["x", "y"]))),
        ["replace a"]
    );
}

#[test]
fn a_deletion_found_late_is_asked_about_again() {
    let rig = Rig::with(behind_callback("one", &["x", "y"]));
    rig.watcher.refuses_late_steps.store(true, Ordering::SeqCst);
    fails_with(
        rig.up(behind_callback("two", &["x"])),
        "beyond the approved plan",
    );
    assert_eq!(rig.world.names(), ["a", "x", "y"]);
    rig.watcher
        .refuses_late_steps
        .store(false, Ordering::SeqCst);
    assert_eq!(
        changes(rig.up(behind_callback("three", &["x"]))),
        ["delete y", "replace a"]
    );
}

#[test]
fn a_superseded_object_stays_while_a_dependent_may_use_it() {
    let options = || json!({"createBeforeDelete": true});
    let rig = Rig::with(pair("one", options()));
    rig.world.fail("update b", Mishap::Refuse);
    rig.up(pair("two", options())).unwrap_err();
    let with_another = |core: &mut Core| {
        core.thing("another", json!({}));
        pair("two", options())(core);
    };
    rig.up(with_another).unwrap_err();
    assert!(!rig.world.take_calls().contains(&"delete a".to_owned()));
}

#[test]
fn an_object_that_a_replacement_deletes_after_its_create_is_read_back() {
    let rig = Rig::with(|core| _ = core.thing("a", json!({"fixedId": "x"})));
    let handed_over = |core: &mut Core| {
        let b = core.thing("b", json!({"fixedId": "x"}));
        core.thing_with("a", json!({"fixedId": "y"}), json!({"dependsOn": [b]}));
    };
    fails_with(rig.up(handed_over), r#"Thing "b": it is gone"#);
}

#[test]
fn a_replacement_honours_stored_protection_and_new_retention() {
    let rig = Rig::with(pair("one", json!({"protect": true})));
    fails_with(rig.up(pair("two", json!({}))), "protected");
    for create_first in [false, true] {
        let rig = Rig::with(pair("one", json!({})));
        rig.up(pair(
            "two",
            json!({"retainOnDelete": true, "createBeforeDelete": create_first}),
        ))
        .unwrap();
        assert_eq!(rig.world.take_calls(), ["create a", "update b"]);
    }
}

fn contained(zone: &str) -> impl FnOnce(&mut Core) + Send {
    move |core| {
        let holder = core.thing("holder", json!({"zone": zone}));
        core.thing_with("inside", json!({}), json!({"deletedWith": holder}));
    }
}

#[test]
fn a_contained_resource_stays_in_state_until_its_container_has_gone() {
    let rig = Rig::with(contained("one"));
    rig.world.fail("delete holder", Mishap::Refuse);
    rig.destroy().unwrap_err();
    assert_eq!(rig.names(), ["holder", "inside"]);
}

#[test]
fn a_contained_resource_is_replaced_with_its_container() {
    let rig = Rig::with(contained("one"));
    assert_eq!(
        changes(rig.up(contained("two"))),
        ["replace holder", "replace inside"]
    );
    assert_eq!(
        rig.world.take_calls(),
        ["delete holder", "create holder", "create inside"]
    );
}
