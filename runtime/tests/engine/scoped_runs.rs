//! Targets, forced replacements and saved plans.

use std::collections::BTreeMap;

use pentaform_runtime::{SavedPlan, Scope};
use serde_json::json;

use crate::program::Core;
use crate::rig::{NOTHING, Rig, changes, fails_with};

/// Each resource uses the one before it.
fn chain(names: &'static [&str], size: i64) -> impl FnOnce(&mut Core) + Send {
    move |core| {
        let mut link = json!("start");
        for name in names {
            let thing = core.thing(name, json!({"link": link, "diskSize": size}));
            link = core.id(thing);
        }
        core.output("last", link);
    }
}

fn scoped(rig: &mut Rig, scope: serde_json::Value) -> &Rig {
    rig.scope = serde_json::from_value(scope).unwrap();
    rig
}

#[test]
fn a_targeted_run_leaves_the_others_as_they_are_recorded() {
    let mut rig = Rig::with(chain(&["a", "b", "c", "d"], 1));
    let before = (rig.record("a"), rig.record("d"));
    let edited = || chain(&["a", "b", "c", "new"], 2);
    assert_eq!(
        changes(scoped(&mut rig, json!({"targets": ["b"]})).preview(edited())),
        ["update b"]
    );
    let scope = json!({"targets": ["b"], "targetDependents": true, "excludes": ["d", "new"]});
    assert_eq!(
        changes(scoped(&mut rig, scope).up(edited())),
        ["update b", "update c"]
    );
    assert_eq!((rig.record("a"), rig.record("d")), before);
    assert_eq!(rig.state().outputs()["last"], "id-4".into());
    assert_eq!(
        changes(scoped(&mut rig, json!({})).up(edited())),
        ["create new", "delete d", "update a"]
    );
}

#[test]
fn a_scope_that_would_corrupt_state_is_refused() {
    let mut rig = Rig::with(chain(&["a", "b"], 1));
    let only_a = || json!({"targets": ["a"]});
    fails_with(
        scoped(&mut rig, only_a()).up(chain(&["b", "a"], 1)),
        "cycle",
    );
    fails_with(
        scoped(&mut rig, only_a()).up(chain(&["b"], 1)),
        "--target-dependents",
    );
    fails_with(scoped(&mut rig, only_a()).destroy(), "--target-dependents");
    fails_with(
        scoped(&mut rig, only_a()).up(chain(&["new", "a", "b"], 1)),
        "does not exist yet",
    );
    let replacing = json!({"targets": ["a"], "replace": ["a"]});
    fails_with(
        scoped(&mut rig, replacing).up(chain(&["a", "b"], 1)),
        "--target-dependents",
    );
    fails_with(
        scoped(&mut rig, json!({"targets": ["c"]})).up(chain(&["a", "b"], 1)),
        "matches no resource",
    );
    assert_eq!(rig.world.take_calls(), NOTHING);
}

#[test]
fn destroy_takes_a_target_with_its_dependents() {
    let mut rig = Rig::with(chain(&["a", "b", "c"], 1));
    scoped(
        &mut rig,
        json!({"targets": ["b"], "targetDependents": true}),
    )
    .destroy()
    .unwrap();
    assert_eq!(rig.world.take_calls(), ["delete c", "delete b"]);
}

#[test]
fn a_replacement_can_be_asked_for() {
    let mut rig = Rig::with(chain(&["a", "b"], 1));
    let up = scoped(&mut rig, json!({"replace": ["a"]})).up(chain(&["a", "b"], 1));
    assert_eq!(changes(up), ["replace a", "update b"]);
}

#[test]
fn up_is_held_to_a_saved_plan() {
    let rig = Rig::with(chain(&["a", "b"], 1));
    let planned = || chain(&["a", "b", "c"], 2);
    let (version, packages) = (rig.state().version(), BTreeMap::new());
    let saved = SavedPlan::new(
        &rig.preview(planned()).unwrap(),
        version,
        packages.clone(),
        Scope::default(),
    );
    let file = serde_json::to_string(&saved).unwrap();
    let saved = || SavedPlan::parse(&file).ok();

    fails_with(
        rig.up_with(saved(), chain(&["a", "c"], 2)),
        r#"Thing "b": the saved plan has update, not delete"#,
    );
    fails_with(
        rig.up_with(saved(), chain(&["a", "b", "c"], 3)),
        "`diskSize` is not as in the saved plan",
    );
    fails_with(
        rig.up_with(saved(), chain(&["a", "b"], 2)),
        "now there is no step",
    );
    assert_eq!(rig.world.take_calls(), NOTHING);

    saved()
        .unwrap()
        .check_current(&rig.state().version(), &packages)
        .unwrap();
    let other = BTreeMap::from([("fake".to_owned(), "hash".to_owned())]);
    fails_with(
        saved()
            .unwrap()
            .check_current(&rig.state().version(), &other),
        "`fake` has changed",
    );
    assert_eq!(
        changes(rig.up_with(saved(), planned())),
        ["create c", "update a", "update b"]
    );
    fails_with(
        saved()
            .unwrap()
            .check_current(&rig.state().version(), &packages),
        "stale",
    );
    fails_with(SavedPlan::parse(r#"{"format": 2}"#), "newer");
}

#[test]
fn a_target_cannot_take_the_object_of_a_resource_that_is_left_out() {
    let file = || json!({"path": "x"});
    let mut rig = Rig::with(|core| _ = core.thing("a", file()));
    let both = |core: &mut Core| {
        ["a", "b"]
            .iter()
            .for_each(|name| _ = core.thing(name, file()))
    };
    fails_with(
        scoped(&mut rig, json!({"targets": ["b"]})).up(both),
        "manages the same object",
    );
}

#[test]
fn a_saved_plan_holds_an_explicit_provider_to_its_configuration() {
    let program =
        |region| move |core: &mut Core| _ = core.provider("own", json!({"region": region}));
    let rig = Rig::default();
    let plan = rig.preview(program("east")).unwrap();
    let saved = SavedPlan::new(
        &plan,
        rig.state().version(),
        BTreeMap::new(),
        Scope::default(),
    );
    fails_with(
        rig.up_with(Some(saved), program("west")),
        "`region` is not as in the saved plan",
    );
}
