use std::sync::Arc;

use insta::assert_snapshot;
use pentaform_schema::{Model, Source};
use serde_json::{Value, json};

use crate::Language;

fn model(mut schema: Value) -> Arc<Model> {
    schema["name"] = json!("p");
    let source = Source::new("p.json", schema.to_string());
    Arc::new(pentaform_schema::load(&[source], &[]).into_model().unwrap())
}

fn diff(old: Value, new: Value) -> String {
    let breaks = super::breaks(&model(old), &model(new), &Language::ALL).unwrap();
    let lines = breaks.iter().map(|it| match it.languages == Language::ALL {
        true => format!("{}: {}\n", it.subject, it.message),
        false => format!("{}: {} {:?}\n", it.subject, it.message, it.languages),
    });
    lines.collect()
}

fn resource(body: Value) -> Value {
    json!({"resources": {"p:index:Box": body}})
}

fn of(kind: &str) -> Value {
    json!({"type": kind})
}

#[test]
fn no_fixture_breaks_itself() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/schemas");
    let paths = std::fs::read_dir(folder)
        .unwrap()
        .map(|it| it.unwrap().path());
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "json")) {
        let loaded = pentaform_schema::load(&[Source::read(&path).unwrap()], &[]);
        let model = Arc::new(loaded.into_model().unwrap());
        assert_eq!(super::breaks(&model, &model, &Language::ALL).unwrap(), []);
    }
}

#[test]
fn additions_and_prose_break_nothing() {
    let old = resource(json!({"inputProperties": {"a": of("string")}, "requiredInputs": ["a"]}));
    let mut new = resource(json!({
        "description": "New.",
        "inputProperties": {"a": of("string"), "b": of("string"), "c": {"type": "integer", "default": 1}},
        "requiredInputs": ["c"],
        "properties": {"d": of("string")},
        "required": ["d"],
    }));
    new["resources"]["p:index:Another"] = json!({});
    assert_eq!(diff(old, new), "");
}

#[test]
fn inputs_may_widen_and_outputs_narrow_only_where_unions_are_native() {
    let narrow = json!({"x": of("string")});
    let wide = json!({"x": {"oneOf": [of("string"), of("boolean")]}});
    let both =
        |properties| resource(json!({"inputProperties": properties, "properties": properties}));
    assert_snapshot!(diff(both(&narrow), both(&wide)), @r"
    p:index:Box: the input `x` was string and is now string | boolean [Rust, Go, CSharp]
    p:index:Box: the output `x` was string and is now string | boolean
    ");
    assert_snapshot!(diff(both(&wide), both(&narrow)), @r"
    p:index:Box: the input `x` was string | boolean and is now string
    p:index:Box: the output `x` was string | boolean and is now string [Rust, Go, CSharp]
    ");
}

#[test]
fn presence_matters_by_direction() {
    let properties = json!({"a": of("string"), "b": of("string")});
    let old = resource(json!({
        "inputProperties": {"a": of("string"), "gone": of("string")},
        "properties": properties,
        "required": ["a"],
    }));
    let new = resource(json!({
        "inputProperties": properties,
        "requiredInputs": ["a", "b"],
        "properties": properties,
        "required": ["b"],
    }));
    assert_snapshot!(diff(old, new), @r"
    p:index:Box: the input `a` must now be given
    p:index:Box: the input `gone` is gone
    p:index:Box: the new input `b` must be given
    p:index:Box: the output `a` may now be absent
    p:index:Box: the output `b` is no longer optional, which changes its type [Rust, Go, CSharp]
    ");
}

#[test]
fn a_new_sibling_can_take_a_name_in_some_languages() {
    let old = resource(json!({"inputProperties": {"diskSize": of("string")}}));
    let new =
        resource(json!({"inputProperties": {"diskSize": of("string"), "disk_size": of("string")}}));
    assert_snapshot!(diff(old, new), @r"
    p:index:Box: the input `diskSize` was spelled `disk_size` and is now `disk_size_` [Rust, Python]
    ");
}

#[test]
fn a_resources_token_may_change_only_with_an_alias() {
    let moved = |body| json!({"resources": {"p:index/box:Box": body}});
    assert_eq!(
        diff(
            resource(json!({})),
            moved(json!({"aliases": ["p:index:Box"]}))
        ),
        ""
    );
    assert_snapshot!(diff(resource(json!({})), moved(json!({}))), @r"
    p:index:Box: the token is now `p:index/box:Box`, with no alias, so existing resources would be replaced
    ");
    assert_eq!(
        diff(resource(json!({})), json!({})),
        "p:index:Box: the resource is gone\n"
    );
}

#[test]
fn enums_functions_and_settings_are_compared() {
    let schema = |values: Value, order: &[&str], result: &str, settings: Value| {
        let inputs =
            serde_json::Map::from_iter(order.iter().map(|it| (it.to_string(), of("number"))));
        json!({
            "config": {"variables": settings},
            "types": {"p::Size": {"type": "string", "enum": values}},
            "functions": {"p::sum": {
                "inputs": {"properties": inputs},
                "multiArgumentInputs": order,
                "returnType": of(result),
            }},
        })
    };
    let old = schema(
        json!([{"value": "s"}, {"value": "m"}]),
        &["a"],
        "number",
        json!({"zone": of("string")}),
    );
    let new = schema(
        json!([{"value": "s"}, {"value": "l"}]),
        &["a", "b"],
        "string",
        json!({}),
    );
    assert_snapshot!(diff(old, new), @r#"
    p: the setting `zone` is gone
    p::Size: the value "m" is gone
    p::sum: its parameters were (a) and are now (a, b) [Rust, Go]
    p::sum: the result was number and is now string
    pentaform:providers:p: the input `zone` is gone
    "#);
}
