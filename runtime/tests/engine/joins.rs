//! The engine joins lists itself, so a join needs no callback.

use pentaform_runtime::Value;
use serde_json::{Value as Json, json};

use crate::program::Core;
use crate::rig::{Rig, fails_with};

fn output_joined(core: &mut Core, name: &str, list: Json) {
    let joined = core.op(json!({"op": "join", "of": list, "separator": ", "}));
    core.output(name, joined);
}

#[test]
fn a_join_is_unknown_or_secret_as_its_parts_are_and_leaves_the_plan_complete() {
    let plan = Rig::default().preview(|core| {
        let thing = core.thing("a", json!({}));
        let (id, secret) = (core.id(thing), core.secret("b".into()));
        output_joined(core, "plain", json!(["a", 1, true]));
        output_joined(core, "empty", json!([]));
        output_joined(core, "unknown", json!(["a", id]));
        output_joined(core, "secret", json!(["a", secret]));
    });
    let plan = plan.unwrap();
    assert!(!plan.incomplete);
    assert_eq!(plan.outputs["plain"], "a, 1, true".into());
    assert_eq!(plan.outputs["empty"], "".into());
    assert_eq!(plan.outputs["unknown"], Value::Unknown);
    assert_eq!(plan.outputs["secret"], Value::from("a, b").into_secret());
}

#[test]
fn only_a_list_is_joined() {
    let plan = Rig::default().preview(|core| output_joined(core, "text", json!("a")));
    fails_with(plan, "only a list can be joined");
}
