//! Where two values differ, in content or in secrecy.

use std::collections::BTreeSet;

use pentaform_runtime::{Properties, Value};
use serde_json::Value as Json;

/// A stack output, with a mark wherever `masked` hides a part of it.
pub fn with_secrets(revealed: Json, masked: &Json) -> Value {
    match revealed {
        _ if masked == "[secret]" => Value::from(revealed).into_secret(),
        Json::Array(items) => {
            let items = items.into_iter().enumerate();
            Value::List((items.map(|(index, it)| with_secrets(it, &masked[index]))).collect())
        }
        Json::Object(fields) => {
            let fields = fields.into_iter().map(|(key, field)| {
                let field = with_secrets(field, &masked[&key]);
                (key, field)
            });
            Value::Object(fields.collect())
        }
        scalar => scalar.into(),
    }
}

/// A line for each, which starts with its path.
pub fn differences(expected: &Value, found: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    compare(
        "",
        Side::of(expected, false),
        Side::of(found, false),
        &mut lines,
    );
    lines
}

/// A value without its mark, and whether it or anything around it has one.
#[derive(Clone, Copy)]
struct Side<'a> {
    value: &'a Value,
    is_secret: bool,
}

impl<'a> Side<'a> {
    fn of(value: &'a Value, is_in_secret: bool) -> Side<'a> {
        Side {
            value: value.peeled(),
            is_secret: is_in_secret || matches!(value, Value::Secret(_)),
        }
    }

    fn part(self, part: &'a Value) -> Side<'a> {
        Side::of(part, self.is_secret)
    }
}

fn compare(path: &str, expected: Side, found: Side, lines: &mut Vec<String>) {
    let shown = |value: &Value| value.revealed().to_json();
    match (expected.value, found.value) {
        (Value::List(wanted), Value::List(got)) if wanted.len() == got.len() => {
            for (index, (wanted, got)) in wanted.iter().zip(got).enumerate() {
                let path = format!("{path}[{index}]");
                compare(&path, expected.part(wanted), found.part(got), lines);
            }
        }
        (Value::Special(wanted, _), Value::Special(got, _)) if wanted != got => {
            lines.push(format!("{path} should be {wanted:?}, but is {got:?}"));
        }
        // Stack outputs show assets and references as plain objects.
        (Value::Object(wanted), Value::Object(got))
        | (Value::Special(_, wanted), Value::Object(got) | Value::Special(_, got)) => {
            for key in keys(wanted, got) {
                let path = format!("{path}[{key:?}]");
                match (wanted.get(key), got.get(key)) {
                    (Some(wanted), Some(got)) => {
                        compare(&path, expected.part(wanted), found.part(got), lines);
                    }
                    (Some(it), _) => lines.push(format!("{path} is missing: {}", shown(it))),
                    (_, it) => lines.extend(it.map(|it| format!("{path} is extra: {}", shown(it)))),
                }
            }
        }
        (wanted, got) if is_same(wanted, got) => {}
        (wanted, got) => {
            let (wanted, got) = (shown(wanted), shown(got));
            return lines.push(format!("{path} should be {wanted}, but is {got}"));
        }
    }
    if expected.is_secret != found.is_secret && is_leaf(expected.value) {
        let not = if expected.is_secret { "" } else { " not" };
        lines.push(format!("{path} should{not} be secret"));
    }
}

fn keys<'a>(one: &'a Properties, other: &'a Properties) -> BTreeSet<&'a String> {
    one.keys().chain(other.keys()).collect()
}

fn is_leaf(value: &Value) -> bool {
    match value {
        Value::List(items) => items.is_empty(),
        Value::Object(fields) | Value::Special(_, fields) => fields.is_empty(),
        other => *other != Value::Null,
    }
}

/// A whole number may be written with or without an exponent, but must be exactly equal.
fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Int(integer), Value::Float(float)) | (Value::Float(float), Value::Int(integer)) => {
            float.fract() == 0.0 && *float as i128 == i128::from(*integer)
        }
        _ => one == other,
    }
}
