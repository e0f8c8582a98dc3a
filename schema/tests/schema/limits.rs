use pentaform_schema::{Limits, Literal, Type};
use serde_json::{Value as Json, from_value, json};

use crate::check;

#[test]
fn each_limit_passes_its_edge_and_refuses_what_is_beyond() {
    let wide = (1i64 << 53) + 1;
    for (limits, good, bad, expected) in [
        (json!({"minimum": 1}), json!(1), json!(0.5), "at least 1"),
        (
            json!({"maximum": wide - 1}),
            json!(wide - 1),
            json!(wide),
            "at most 9007199254740992",
        ),
        (
            json!({"exclusiveMinimum": 0}),
            json!(1e-9),
            json!(0),
            "more than 0",
        ),
        (
            json!({"exclusiveMaximum": 1.5}),
            json!(1),
            json!(1.5),
            "less than 1.5",
        ),
        (
            json!({"multipleOf": 0.1}),
            json!(0.3),
            json!(0.35),
            "a multiple of 0.1",
        ),
        (
            json!({"multipleOf": 2}),
            json!(-4),
            json!(wide),
            "a multiple of 2",
        ),
        (
            json!({"minLength": 2, "maxLength": 3}),
            json!("日本語"),
            json!("日"),
            "2 to 3 characters",
        ),
        (
            json!({"pattern": "b+"}),
            json!("abc"),
            json!("ac"),
            "text that matches b+",
        ),
        (
            json!({"allowed": [1, "x"]}),
            json!(1.0),
            json!("1"),
            "one of 1, \"x\"",
        ),
    ] {
        let limits: Limits = from_value(limits).unwrap();
        let check = |value: Json| limits.check_scalar(&from_value::<Literal>(value).unwrap());
        assert_eq!(
            (check(good), check(bad)),
            (Ok(()), Err(expected.to_owned()))
        );
        assert_eq!(limits.describe(&Type::String), [expected]);
    }
}

#[test]
fn a_lists_limits_are_described_with_those_of_its_items() {
    let limits = json!({"minLength": 0, "maxLength": 5, "items": {"minimum": 1}});
    let limits: Limits = from_value(limits).unwrap();
    let words = limits.describe(&Type::List(Box::new(Type::Int)));
    assert_eq!(words, ["at most 5 elements", "each at least 1"]);
}

#[test]
fn limits_that_cannot_be_used_are_warnings() {
    for (ty, limits, warning) in [
        ("string", json!([]), "expected an object, found a list"),
        (
            "string",
            json!({"maxLenght": 1}),
            "did you mean `maxLength`?",
        ),
        (
            "string",
            json!({"maxLength": -1}),
            "`maxLength` has to be a whole number",
        ),
        (
            "string",
            json!({"pattern": "(?=a)"}),
            "the pattern cannot be used: look-around",
        ),
        (
            "string",
            json!({"minimum": 1}),
            "`minimum` says nothing of a value of this type",
        ),
        (
            "object",
            json!({"items": {"minimum": 1}}),
            "/limits/items/minimum",
        ),
        (
            "number",
            json!({"multipleOf": 0}),
            "has to be a number above 0",
        ),
        (
            "number",
            json!({"minimum": 2, "maximum": 1}),
            "a minimum is above its maximum",
        ),
        (
            "integer",
            json!({"minimum": 2}),
            "the default 1 is outside the limits",
        ),
    ] {
        let default = (ty == "integer").then_some(1);
        let language = json!({"pentaform": {"limits": limits}});
        let variables = json!({"a": {"type": ty, "default": default, "language": language}});
        let schema = json!({"name": "a", "version": "1.0.0", "config": {"variables": variables}});
        let printed = check("a.json", schema.to_string());
        assert!(
            printed.contains(warning) && !printed.contains("error"),
            "{printed}"
        );
    }
}
