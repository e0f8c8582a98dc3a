//! Very large programs, and messages that no core would send.

use std::io::Write;

use serde_json::json;

use crate::program::Core;
use crate::rig::{NOTHING, Rig, changes, fails_with};

#[test]
fn a_chain_of_ten_thousand_comes_up_and_goes_down() {
    let chain = |core: &mut Core| {
        let mut link = json!("start");
        for index in 0..10_000 {
            let thing = core.thing(&index.to_string(), json!({"link": link}));
            link = core.id(thing);
        }
    };
    let rig = Rig::with(chain);
    assert_eq!(rig.world.names().len(), 10_000);
    rig.destroy().unwrap();
    let calls = rig.world.take_calls();
    assert!(
        calls
            .into_iter()
            .eq((0..10_000).rev().map(|index| format!("delete {index}")))
    );
}

#[test]
fn a_value_of_fifty_megabytes_is_stored() {
    const SIZE: usize = 50 << 20;
    let rig = Rig::default();
    let up = rig.run_program(
        |core| _ = core.thing("a", json!({"link": "x".repeat(SIZE)})),
        |engine, state, program| {
            let frontend = std::sync::Arc::new(Silent);
            pentaform_runtime::Engine { frontend, ..engine }.up(state, program, None)
        },
    );
    up.unwrap();
    assert_eq!(
        rig.record("a").values.inputs["link"]
            .as_str()
            .unwrap()
            .len(),
        SIZE
    );
}

struct Silent;

impl pentaform_runtime::report::Frontend for Silent {
    fn event(&self, _event: pentaform_runtime::report::Event) {}

    fn approve(&self, _plan: &pentaform_runtime::report::Plan) -> bool {
        true
    }
}

#[test]
fn a_long_chain_of_operations_needs_no_recursion() {
    let rig = Rig::with(|core| {
        let chained = (0..30_000).fold(json!("end"), |of, _| {
            core.op(json!({"op": "value", "of": of}))
        });
        core.output("chained", chained);
    });
    assert_eq!(rig.state().outputs()["chained"], "end".into());
}

#[test]
fn values_nest_up_to_the_stated_limit() {
    let nested = |depth| {
        move |core: &mut Core| {
            let data = (0..depth).fold(json!(1), |of, _| {
                core.op(json!({"op": "value", "of": [of]}))
            });
            core.thing("a", json!({"data": data}));
        }
    };
    let rig = Rig::with(nested(100));
    assert_eq!(changes(rig.preview(nested(100))), NOTHING);
    fails_with(
        rig.preview(nested(5_000)),
        "nested too deeply; the limit is 100 lists",
    );
}

#[test]
fn garbage_on_the_socket_is_an_error() {
    let deep = format!(
        r#"{{"type":"output","name":"x","value":{}"#,
        "[".repeat(100_000)
    );
    let lines: [(&[u8], &str); 11] = [
        (b"\xff\x00\xfe", "cannot read"),
        (b"[]", "cannot read"),
        (deep.as_bytes(), "cannot read"),
        (br#"{"type":"node","id":1,"op":"explode"}"#, "cannot read"),
        (
            br#"{"type":"output","name":"x","value":{"int":"1e99"}}"#,
            "64 bits",
        ),
        (
            br#"{"type":"node","id":1,"op":"value","of":{"node":1}}"#,
            "never sent",
        ),
        (
            br#"{"type":"node","id":1,"op":"resource","token":"a:b:C","name":"x"}"#,
            "`a:b:C`",
        ),
        (
            br#"{"type":"wait","node":18446744073709551615}"#,
            "never sent",
        ),
        (br#"{"type":"return","node":1,"value":1}"#, "out of turn"),
        (br#"{"type":"hello","protocol":1}"#, "out of turn"),
        (br#"{"type":"mocked","request":1}"#, "not asked"),
    ];
    let rig = Rig::with(|core| _ = core.thing("a", json!({})));
    for (line, complaint) in lines {
        fails_with(
            rig.up(|core| drop(core.socket.write_all(&[line, b"\n"].concat()))),
            complaint,
        );
    }
    assert_eq!(rig.world.take_calls(), NOTHING);
}

#[test]
fn an_output_beyond_the_limit_is_left_out_and_state_still_opens() {
    let rig = Rig::with(|core| _ = core.thing("a", json!({})));
    let deep = (0..70).fold(json!(1), |inner, _| json!({"in": inner}));
    rig.world.drift("a", "data", deep);
    rig.refresh().unwrap();
    let warning = "the output `data` is not kept, as it is nested too deeply";
    assert!(rig.watcher.events.lock().unwrap().contains(warning));
    assert!(
        rig.record("a")
            .values
            .object
            .unwrap()
            .outputs
            .keys()
            .eq(["arn"])
    );
}

#[test]
fn what_no_run_could_apply_is_refused() {
    let refused = |inputs, options, message| {
        let rig = Rig::default();
        fails_with(
            rig.up(|core| _ = core.thing_with("a", inputs, options)),
            message,
        );
        assert_eq!(rig.world.take_calls(), NOTHING);
    };
    refused(
        json!({"link": {"literal": {"unknown": true}}}),
        json!({}),
        "cannot send an unknown value",
    );
    refused(
        json!({}),
        json!({"timeouts": {"delete": -1}}),
        "a timeout cannot be negative",
    );
}
