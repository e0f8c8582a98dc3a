//! An object that the program names by another form of its id outlives its old record.

use serde_json::{Value as Json, json};

use crate::program::Core;
use crate::rig::{NOTHING, Rig, changes};
use crate::world::Mishap;

fn with_a() -> Rig {
    Rig::with(|core| _ = core.thing("a", json!({})))
}

/// Declares `b` under a provider that is configured from a new resource, whose create would clear
/// away the undeclared resources of its type.
fn under_unknown_provider(mut b: Json) -> impl FnOnce(&mut Core) + Send {
    move |core| {
        let account = core.thing("account", json!({}));
        let region = core.id(account);
        b["options"]["provider"] = core.provider("far", json!({"region": region})).into();
        (b["op"], b["token"], b["name"]) =
            (json!("resource"), json!("fake:index:Thing"), json!("b"));
        core.node(b);
    }
}

#[test]
fn an_import_that_is_left_out_of_the_run_holds_the_deletion_back() {
    let importing =
        |core: &mut Core| _ = core.thing_with("b", json!({}), json!({"import": "arn:id-1"}));
    let mut rig = with_a();
    rig.scope.targets = vec!["a".to_owned()];
    let plan = rig.preview(importing).unwrap();
    assert_eq!(
        plan.steps[0].notes,
        ["Thing \"b\" may name its object, so it stays until that is read"]
    );
    rig.up(importing).unwrap();
    assert_eq!(rig.names(), ["a"]);
    rig.scope.targets.clear();
    assert_eq!(changes(rig.up(importing)), ["forget a", "import b"]);
    assert_eq!(rig.world.take_calls(), NOTHING);
}

#[test]
fn so_does_an_import_or_look_up_whose_provider_is_not_known_yet() {
    for b in [
        json!({"options": {"import": "arn:id-1"}}),
        json!({"lookup": "arn:id-1"}),
    ] {
        let rig = with_a();
        let planned = changes(rig.preview(under_unknown_provider(b.clone())));
        assert!(
            planned.contains(&"undetermined a".to_owned()),
            "{planned:?}"
        );
        let done = changes(rig.up(under_unknown_provider(b)));
        assert!(done.contains(&"forget a".to_owned()), "{done:?}");
        assert_eq!(rig.world.take_calls(), ["create account"]);
    }
}

#[test]
fn the_object_stays_when_such_an_import_fails() {
    let mut rig = with_a();
    rig.continue_on_error = true;
    rig.world.fail("read", Mishap::Refuse);
    let b = json!({"options": {"import": "arn:id-1"}});
    rig.up(under_unknown_provider(b)).unwrap_err();
    assert_eq!(rig.world.names(), ["a", "account"]);
}

#[test]
fn it_is_deleted_once_the_import_has_named_another() {
    let rig = Rig::with(|core| {
        core.thing("a", json!({}));
        core.thing("old", json!({}));
    });
    let b = json!({"options": {"import": "arn:id-2"}});
    rig.up(under_unknown_provider(b)).unwrap();
    assert_eq!(rig.world.take_calls(), ["create account", "delete a"]);
}
