//! Unit tests with mocks: of scenarios, and of the parts of the core that only Rust has.

use std::collections::{BTreeMap, HashMap};

use pentaform::serde_json::json as value;
use pentaform::testing::{self, Created, Mocks};
use pentaform::{Component, Context, InvokeOptions, Options, Output, Result, Value};
use pentaform::{all, format, json, list, map};
use pentaform_probe::net::{self, Firewall, GetZonesArgs, Protocol, RuleArgs};

use crate::{failures, firewall, named, resources, values};

fn outputs(program: impl FnOnce(&Context) -> Result) -> Value {
    testing::run(program, Mocks::new(), &[]).unwrap().outputs
}

#[track_caller]
fn assert_fails(program: impl FnOnce(&Context) -> Result, mocks: Mocks, text: &str) {
    let error = testing::run(program, mocks, &[("size", "big")]).unwrap_err();
    assert!(error.to_string().contains(text), "{error}");
}

#[test]
fn a_function_is_mocked() -> Result {
    let mocks = Mocks::new()
        .resource(|_| Ok(value!({ "address": "south" })))
        .function(|_| Ok(value!({ "zone_names": ["mock-a"] })));
    let run = testing::run(resources::functions, mocks, &[])?;
    assert_eq!(
        run.outputs,
        value!({ "plain": "mock-a", "region": "south" })
    );
    Ok(())
}

#[test]
fn a_mocked_output_reaches_its_dependents() -> Result {
    let mocks = Mocks::new().resource(|call| {
        let id = std::format!("fw-{}", call.name.as_deref().unwrap_or_default());
        Ok(Created::new(id, value!({ "address": "10.0.0.1" })))
    });
    let run = testing::run(values::unknowns, mocks, &[])?;
    assert_eq!(run.outputs["id"], "fw-a");
    assert_eq!(run.outputs["comment"], "at 10.0.0.1");
    let inputs = value!({ "display_name": "b", "comment": "at 10.0.0.1" });
    assert_eq!(run.resource("b").inputs, inputs);
    assert_eq!(run.resource("b").dependencies, [&*run.resource("a").urn]);
    Ok(())
}

#[test]
fn a_wrong_property_fails() {
    assert_fails(failures::wrong_property, Mocks::new(), "cidr_blocks");
}

#[test]
fn errors_and_panics_are_reported() {
    let address = || Mocks::new().resource(|_| Ok(value!({ "address": "x" })));
    assert_fails(failures::throws, Mocks::new(), "program broke");
    assert_fails(failures::failing_callback, address(), "callback broke");
    let broken = Mocks::new().function(|_| panic!("mock broke"));
    assert_fails(resources::functions, broken, "mock broke");
}

#[test]
fn bad_values_are_reported() {
    let not_a_number = |ctx: &Context| {
        Firewall::new(ctx, "a", named("a").ratio(f64::NAN), Options::new());
        Ok(())
    };
    assert_fails(not_a_number, Mocks::new(), "must be finite");
    let setting = |ctx: &Context| ctx.config().require::<i64>("size").map(drop);
    assert_fails(setting, Mocks::new(), "should be an integer, and is `big`");
    let miscast = |ctx: &Context| {
        let number = Output::of(value!("7")).cast::<i64>();
        ctx.output("next", number.apply(|number| number + 1));
        Ok(())
    };
    assert_fails(miscast, Mocks::new(), "expected an integer, got a string");
    let padded = |ctx: &Context| {
        ctx.output("text", format!("{:>5}", Output::of(1)));
        Ok(())
    };
    assert_fails(padded, Mocks::new(), "a width or a precision");
}

#[test]
fn a_provider_that_breaks_its_schema_is_reported() {
    let read = |ctx: &Context| {
        let args = GetZonesArgs::new().region("north");
        net::get_zones(ctx, args, InvokeOptions::new())?.zone_names();
        Ok(())
    };
    assert_fails(read, Mocks::new(), "expected a list, got nothing");
}

#[test]
fn format_mixes_outputs_with_the_standard_syntax() {
    let outputs = outputs(|ctx| {
        let (host, protocol, port) = (Output::of("h"), Output::of(Protocol::Udp), 53_u16);
        let text = format!("{{{0}:{port}}} {0} {1:03} {name}", host, 7, name = protocol);
        ctx.output("text", text);
        Ok(())
    });
    assert_eq!(outputs["text"], "{h:53} h 007 udp");
}

#[test]
fn json_takes_expressions_and_native_collections() {
    let outputs = outputs(|ctx| {
        let (one, key) = (Output::of(1), "key");
        let native = BTreeMap::from([("b", vec![one]), ("a", Vec::new())]);
        let text = json!({
            key: [-1, [], {}, null, one, 1 + 1, { "deep": [one] }],
            "maps": vec![map! { "x" => one, "y" => "z" }],
            "native": native,
        });
        ctx.output("text", text);
        Ok(())
    });
    let expected = concat!(
        r#"{"key":[-1,[],{},null,1,2,{"deep":[1]}],"#,
        r#""maps":[{"x":1,"y":"z"}],"native":{"a":[],"b":[1]}}"#
    );
    assert_eq!(outputs["text"], expected);
}

#[test]
fn native_values_are_inputs() -> Result {
    let program = |ctx: &Context| {
        let blocks = vec!["10.0.0.0/8".to_owned()];
        let args = named("a")
            .ratio(2)
            .comment(None::<String>)
            .labels(HashMap::from([("tier", "web")]))
            .rules([
                RuleArgs::new().port(1).cidr_blocks(&blocks),
                RuleArgs::new().port(2).cidr_blocks(list![]),
            ]);
        let a = Firewall::new(ctx, "a", args, Options::new());
        let is_tcp = |protocol| protocol == Some(Protocol::Tcp);
        ctx.output("tcp", a.rules().at(0).protocol().apply(is_tcp));
        let both = all([a.comment(), a.labels().get("tier")]);
        ctx.output("both", both.apply(|both| std::format!("{both:?}")));
        Ok(())
    };
    let run = testing::run(program, Mocks::new(), &[])?;
    let expected = value!({ "tcp": true, "both": r#"[None, Some("web")]"# });
    assert_eq!(run.outputs, expected);
    let inputs = &run.resource("a").inputs;
    assert_eq!(inputs["ratio"].as_f64(), Some(2.0));
    assert_eq!(inputs["rules"][0]["cidr_blocks"], value!(["10.0.0.0/8"]));
    assert_eq!(inputs["rules"][1]["cidr_blocks"], value!([]));
    Ok(())
}

#[test]
fn transforms_run_from_the_nearest_outwards() -> Result {
    let appending = |text: &'static str| {
        Options::new().transform(move |draft| {
            let name = draft.get("displayName").expect("it is required");
            draft.set("displayName", format!("{} {text}", name));
        })
    };
    let program = |ctx: &Context| {
        let outer = Component::new(ctx, "t:t:Outer", "outer", appending("outer"));
        let inner = Component::new(ctx, "t:t:Inner", "inner", appending("inner").parent(outer));
        Firewall::new(ctx, "a", named("a"), appending("own").parent(inner));
        firewall(ctx, "b");
        Ok(())
    };
    let run = testing::run(program, Mocks::new(), &[])?;
    assert_eq!(
        run.resource("a").inputs["display_name"],
        "a own inner outer"
    );
    assert_eq!(run.resource("b").inputs["display_name"], "b");
    Ok(())
}
