//! Programs, providers and stores that fail.

use std::net::Shutdown;
use std::sync::atomic::Ordering;

use pentaform_runtime::Resolution;
use pentaform_runtime::state::Status;
use serde_json::json;

use crate::program::Core;
use crate::rig::{NOTHING, Rig, changes, fails_with};
use crate::world::Mishap;

/// `b` uses `a`; `c` stands alone.
fn three(core: &mut Core) {
    let a = core.thing("a", json!({"diskSize": 1}));
    let id = core.id(a);
    core.thing("b", json!({"link": id}));
    core.thing("c", json!({}));
}

#[test]
fn a_program_that_ends_without_saying_done_deletes_nothing() {
    let rig = Rig::with(three);
    let vanishes = |core: &mut Core| {
        core.thing("a", json!({"diskSize": 2}));
        core.socket.shutdown(Shutdown::Both).unwrap();
    };
    fails_with(rig.up(vanishes), "before it had finished");
    let fails = |core: &mut Core| core.send(json!({"type": "fail", "message": "it broke"}));
    fails_with(rig.up(fails), "it broke");
    assert_eq!(rig.world.take_calls(), NOTHING);
    assert_eq!(rig.names(), ["a", "b", "c"]);
}

#[test]
fn the_intent_is_stored_before_each_call() {
    let rig = Rig::default();
    let mut store = rig.store.clone();
    rig.world.cloud().on_call = Some(Box::new(move |call| {
        use pentaform_runtime::state::Store;
        let (operation, name) = call.split_once(' ').unwrap();
        let (intent, name) = (
            format!(r#""intent":"{operation}""#),
            format!(r#""name":"{name}""#),
        );
        let entries = store.load().unwrap();
        assert!(
            entries
                .values()
                .any(|body| body.contains(&intent) && body.contains(&name))
        );
        assert_eq!(
            entries
                .values()
                .filter(|body| body.contains(r#""intent""#))
                .count(),
            1
        );
    }));
    rig.up(three).unwrap();
    rig.up(|core| _ = core.thing("a", json!({"diskSize": 2})))
        .unwrap();
    assert_eq!(rig.world.take_calls().len(), 6);
}

#[test]
fn an_interrupted_create_is_named_and_can_be_adopted() {
    let rig = Rig::default();
    rig.world.fail("create a", Mishap::Crash);
    fails_with(rig.up(three), "cannot create a");
    let record = rig.record("a");
    assert_eq!(record.status(), Status::Interrupted);
    assert_eq!(record.values.inputs["diskSize"], json!(1).into());

    rig.world.mend();
    rig.world.take_calls();
    for outcome in [rig.up(three), rig.destroy()] {
        fails_with(
            outcome,
            "pentaform state resolve 'urn:pentaform:fake:index:Thing::a' --id",
        );
    }
    fails_with(
        rig.resolve(&record, Resolution::Adopt("id-9".to_owned())),
        "no object",
    );
    rig.resolve(&record, Resolution::Adopt(rig.world.thing("a").0))
        .unwrap();
    assert_eq!(changes(rig.up(three)), ["create b", "create c"]);
    assert_eq!(rig.world.names(), ["a", "b", "c"]);
}

#[test]
fn an_interrupted_create_can_be_forgotten() {
    let rig = Rig::default();
    rig.world.fail("create a", Mishap::Crash);
    rig.up(three).unwrap_err();
    rig.world.mend();
    rig.resolve(&rig.record("a"), Resolution::Forget).unwrap();
    assert_eq!(
        changes(rig.preview(three)),
        ["create a", "create b", "create c"]
    );
}

#[test]
fn an_interrupted_create_with_a_physical_key_is_made_again() {
    let file = |core: &mut Core| _ = core.thing("a", json!({"path": "x"}));
    let rig = Rig::default();
    rig.world.fail("create a", Mishap::Crash);
    rig.up(file).unwrap_err();
    rig.world.mend();
    fails_with(rig.up(|_| {}), "state resolve");
    assert_eq!(changes(rig.up(file)), ["create a"]);
    assert_eq!(
        (rig.world.names(), rig.record("a").status()),
        (vec!["a".to_owned()], Status::Ok)
    );
}

#[test]
fn an_interrupted_update_or_delete_is_read_first() {
    let bigger = |core: &mut Core| _ = core.thing("a", json!({"diskSize": 2}));
    let rig = Rig::with(|core| _ = core.thing("a", json!({"diskSize": 1})));
    rig.world.fail("update a", Mishap::Crash);
    rig.world.fail("delete a", Mishap::Crash);
    rig.up(bigger).unwrap_err();
    assert_eq!(changes(rig.up(bigger)), NOTHING);
    assert_eq!(rig.record("a").status(), Status::Ok);
    rig.destroy().unwrap_err();
    assert_eq!(changes(rig.up(bigger)), ["create a"]);
}

fn with_partial_create() -> Rig {
    let rig = Rig::default();
    rig.world.fail("create a", Mishap::Halfway);
    fails_with(rig.up(three), "cannot create a");
    assert_eq!(rig.world.take_calls(), ["create a"]);
    assert_eq!(rig.record("a").status(), Status::Tainted);
    rig.world.mend();
    rig
}

#[test]
fn a_partial_create_is_replaced_created_or_destroyed() {
    assert_eq!(
        changes(with_partial_create().up(three)),
        ["create b", "create c", "replace a"]
    );

    let rig = with_partial_create();
    rig.world.cloud().things.clear();
    assert_eq!(changes(rig.up(three)), ["create a", "create b", "create c"]);

    let rig = with_partial_create();
    rig.destroy().unwrap();
    assert_eq!(rig.world.names(), NOTHING);
}

#[test]
fn continue_on_error_does_all_that_does_not_depend_on_the_failure() {
    let mut rig = Rig::with(|core| _ = core.thing("old", json!({"path": "x"})));
    rig.continue_on_error = true;
    rig.world.fail("create a", Mishap::Refuse);
    fails_with(rig.up(three), "cannot create a");
    assert_eq!(rig.names(), ["c"]);
    assert_eq!(rig.world.names(), ["c"]);
}

#[test]
fn an_interrupt_lets_the_step_in_flight_finish() {
    let rig = Rig::default();
    let interrupted = rig.interrupted.clone();
    rig.world.cloud().on_call = Some(Box::new(move |_| interrupted.store(true, Ordering::SeqCst)));
    fails_with(rig.up(three), "interrupted");
    assert_eq!(rig.world.names(), ["a"]);
    assert_eq!(rig.record("a").status(), Status::Ok);
}

#[test]
fn a_store_that_refuses_writes_stops_new_steps_and_keeps_the_result() {
    let rig = Rig::default();
    let refuses = rig.store.refuses_writes.clone();
    rig.world.cloud().on_call = Some(Box::new(move |_| refuses.store(true, Ordering::SeqCst)));
    let outcome = rig.run_program(three, |engine, state, program| {
        let outcome = engine.up(state, program, None);
        assert!(state.unsaved().any(|record| record.id() == Some("id-1")));
        outcome
    });
    let error = outcome.unwrap_err();
    assert!(
        error.contains("the disk is full") && error.contains("id-1"),
        "{error}"
    );
    assert_eq!(rig.world.names(), ["a"]);
    assert_eq!(rig.record("a").status(), Status::Interrupted);
}

#[test]
fn refresh_shows_drift_and_drops_only_what_is_certainly_gone() {
    let rig = Rig::with(three);
    rig.world.drift("b", "diskSize", json!(9));
    let gone = rig.world.thing("a").0;
    rig.world.cloud().things.remove(&gone);

    rig.world.fail("read", Mishap::Refuse);
    fails_with(rig.refresh(), "does not answer");
    assert_eq!(rig.names(), ["a", "b", "c"]);
    rig.world.mend();

    assert_eq!(changes(rig.preview(three)), NOTHING);
    let plan = rig.refresh().unwrap();
    assert_eq!(plan.steps[1].differences[0].path, "disk_size");
    assert_eq!(changes(Ok(plan)), ["forget a", "update b"]);
    assert_eq!(changes(rig.up(three)), ["create a", "update b"]);
}

#[test]
fn refreshing_first_plans_from_what_is_there() {
    let mut rig = Rig::with(three);
    rig.world.drift("a", "diskSize", json!(9));
    rig.scope.refresh = true;
    assert_eq!(changes(rig.preview(three)), ["update a"]);
    rig.up(three).unwrap();
    assert_eq!(rig.world.thing("a").1["diskSize"], json!(1).into());
}

#[test]
fn every_wrong_input_is_reported_in_one_run() {
    let rig = Rig::default();
    let error = rig.up(|core| {
        core.thing("fine", json!({}));
        core.thing("a", json!({"disk_sise": 1}));
        core.thing("b", json!({"rules": [{"object": {"maxSize": "big"}}]}));
    });
    assert_eq!(
        error.unwrap_err(),
        "main:2: Thing \"a\": there is no property `disk_sise`; did you mean `disk_size`?\n\
         main:3: Thing \"b\": `rules[0].max_size`: expected an integer, found a string"
    );
    assert_eq!(rig.world.take_calls(), NOTHING);
}
