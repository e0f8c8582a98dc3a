use serde_json::json;

use super::*;

fn ty(json: serde_json::Value) -> Type {
    json.try_into().unwrap()
}

fn number(text: &str) -> Cty {
    Cty::Number(Number::parse(text).unwrap())
}

#[test]
fn equal_numbers_have_one_form() {
    for (text, plain) in [
        ("+007.500", "7.5"),
        ("-0.0", "0"),
        ("1.5e3", "1500"),
        ("-15E-4", "-0.0015"),
        ("-inf", "-Inf"),
    ] {
        assert_eq!(Number::parse(text).unwrap().as_str(), plain);
    }
    for text in ["", ".", "1e", "0x1f", "NaN", "1e999999999"] {
        assert_eq!(Number::parse(text), None, "{text}");
    }
}

#[test]
fn both_encodings_keep_every_value() {
    let ty = ty(json!(["object", {
        "any": "dynamic",
        "map": ["map", "bool"],
        "numbers": ["list", "number"],
        "pair": ["tuple", ["string", ["set", "number"]]],
    }]));
    let text = concat!(
        r#"{"any":{"type":["list","string"],"value":["a\"\n",null]},"map":{"":true},"#,
        r#""numbers":[9007199254740993,123456789012345678901234567890.000000000000000000001,"#,
        r#"-0.1,"Inf"],"pair":["é",[2,10]]}"#
    );
    let value = json::read(text.as_bytes(), &ty).unwrap();
    assert_eq!(json::write(&value), text);
    assert_eq!(Cty::decode(&value.encode(), &ty).unwrap(), value);
}

#[test]
fn messagepack_has_the_bytes_that_plugins_expect() {
    assert_eq!(msgpack::write(&Cty::Null), [0xc0]);
    assert_eq!(msgpack::write(&Cty::Unknown), [0xd4, 0, 0]);
    assert_eq!(msgpack::write(&number("6.0")), [6]);
    assert_eq!(msgpack::write(&number("0.1")), b"\xa30.1");
    let dynamic = Cty::dynamic(Type::Bool, Cty::Bool(true));
    assert_eq!(msgpack::write(&dynamic), b"\x92\xc4\x06\"bool\"\xc3");

    let read = |bytes: &[u8]| msgpack::read(bytes, &Type::Number);
    let refined_unknown = [0xc7, 3, 12, 0x81, 1, 0xc2];
    assert_eq!(read(&refined_unknown), Ok(Cty::Unknown));
    let float = [&[0xcb][..], &0.1_f64.to_be_bytes()].concat();
    assert_eq!(read(&float), Ok(number("0.1")));
    let largest = [0xcf, 255, 255, 255, 255, 255, 255, 255, 255];
    assert_eq!(read(&largest), Ok(number("18446744073709551615")));
    assert_eq!(read(&[0xc3]), Err("expected a number".to_owned()));
}

#[test]
fn sets_ignore_order_and_merge_only_what_is_known() {
    let set = |items: &[&str]| Cty::set(items.iter().map(|text| number(text)).collect());
    assert!(set(&["1", "2", "1.0"]).is_same(&set(&["2", "1"])));
    let open = Cty::set(vec![Cty::Unknown, Cty::Unknown]);
    assert_eq!(open.children().len(), 2);
    assert!(!open.is_same(&open));
}

#[test]
fn an_object_gets_exactly_its_types_keys() {
    let ty = ty(json!(["object", {"kept": "bool", "new": "bool"}]));
    let value = json::read(br#"{"kept": true, "removed": 1}"#, &ty).unwrap();
    assert_eq!(json::write(&value), r#"{"kept":true,"new":null}"#);
    let wrong = json::read(br#"{"kept": "hunter2"}"#, &ty);
    assert_eq!(wrong, Err("kept: expected a boolean".to_owned()));
}

#[test]
fn a_dynamic_value_states_its_type_once() {
    let read =
        |json: serde_json::Value| json::read(json.to_string().as_bytes(), &Type::Dynamic).unwrap();
    let typed = |ty, value| json!({"type": ty, "value": value});
    let (text, one) = (
        typed(json!("string"), json!("a")),
        typed(json!("number"), json!(1)),
    );
    let divided = typed(
        json!(["object", {"a": "dynamic", "b": ["list", "dynamic"]}]),
        json!({"a": text, "b": [one, one]}),
    );
    let whole = typed(
        json!(["object", {"a": "string", "b": ["list", "number"]}]),
        json!({"a": "a", "b": [1, 1]}),
    );
    assert_eq!(read(divided), read(whole));
    let mixed = typed(json!(["list", "dynamic"]), json!([text, one]));
    assert_eq!(json::write(&read(mixed.clone())), mixed.to_string());
}

#[test]
fn dynamic_values_cannot_nest_without_end() {
    let text = r#"{"type":"dynamic","value":"#.repeat(5000) + "null" + &"}".repeat(5000);
    let refused = json::read(text.as_bytes(), &Type::Dynamic);
    assert_eq!(refused, Err("it is nested over 128 levels deep".to_owned()));
}
