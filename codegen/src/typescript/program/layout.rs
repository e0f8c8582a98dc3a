//! Where TypeScript's formatters break literals and calls.

use pentaform_schema::Literal;

use crate::program::code::{Choice, Code, code};
use crate::program::strings::{escaped, interleave, is_multiline, least_escaped};
use crate::typescript::TYPESCRIPT;
use crate::typescript::syntax::{is_identifier, literal_key};
use crate::typescript::types::constant;

/// After a shorter key than this, a long value stays on the key's line.
const SHORTEST_KEY_TO_BREAK_AFTER: usize = 5;

pub struct Value {
    pub code: Code,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// With this many entries.
    Object(usize),
    Array(usize),
    /// A string or a path, which moves to the next line if it is too long.
    Movable,
    Other,
}

impl Value {
    pub fn atom(code: impl Into<Code>) -> Value {
        Value::new(Kind::Other, code)
    }

    pub fn new(kind: Kind, code: impl Into<Code>) -> Value {
        let code = code.into();
        Value { code, kind }
    }

    pub fn is_bracketed(&self) -> bool {
        matches!(self.kind, Kind::Object(1..) | Kind::Array(1..))
    }
}

fn is_alike(a: &Value, b: &Value) -> bool {
    std::mem::discriminant(&a.kind) == std::mem::discriminant(&b.kind)
}

pub fn array(items: Vec<Value>) -> Value {
    let is_rich = |it: &Value| matches!(it.kind, Kind::Object(2..) | Kind::Array(2..));
    let is_table = items.len() > 1
        && items
            .iter()
            .all(|it| is_rich(it) && is_alike(it, &items[0]));
    let kind = Kind::Array(items.len());
    let items = items.into_iter().map(|it| it.code).collect();
    Value::new(kind, Code::list("[", items, "]", "").broken_if(is_table))
}

pub fn object(entries: Vec<(&str, Value)>) -> Value {
    let kind = Kind::Object(entries.len());
    let entries = entries.into_iter().map(|(key, value)| {
        let key = match is_identifier(key) {
            true => literal_key(key),
            false => one_line(key),
        };
        match value.kind {
            Kind::Movable if value.code.flat() == key && is_identifier(&key) => value.code,
            Kind::Movable if key.len() >= SHORTEST_KEY_TO_BREAK_AFTER => {
                code![
                    key,
                    ":",
                    code![Code::line(" "), value.code].indent().group()
                ]
            }
            _ => code![key, ": ", value.code],
        }
    });
    Value::new(kind, Code::list("{", entries.collect(), "}", " "))
}

pub fn call(callee: impl Into<Code>, arguments: Vec<Value>) -> Value {
    let open = code![callee.into(), "("];
    let codes = Vec::from_iter(arguments.iter().map(|it| it.code.clone()));
    let spread = Code::list(open.clone(), codes, ")", "");
    let Some((last, others)) = arguments.split_last() else {
        return Value::atom(spread);
    };
    let can_hug = last.is_bracketed()
        && others.last().is_none_or(|before| !is_alike(before, last))
        && others.iter().all(|it| it.code.width().is_some());
    if !can_hug {
        return Value::atom(spread);
    }
    let others = Code::from_iter(others.iter().map(|it| code![it.code.flat(), ", "]));
    Value::atom(Choice {
        hugged: code![open, others, last.code.clone().broken_if(true), ")"],
        spread,
        unless_fits: None,
    })
}

/// A constant whose value has operators, and so starts a new line if it is long.
pub fn assignment(name: &str, value: Code) -> Code {
    let value = code![Code::line(" "), value.group()].indent().group();
    code!["const ", name, " =", value, ";"]
}

pub fn scalar(value: &Literal) -> String {
    match value {
        Literal::String(text) => one_line(text),
        Literal::Number(_) => constant(value).trim_end_matches(".0").to_owned(),
        _ => constant(value),
    }
}

pub fn one_line(text: &str) -> String {
    least_escaped(text, TYPESCRIPT)
}

pub fn text(text: &str) -> Value {
    match is_multiline(text) {
        true => Value::atom(template(&[text.to_owned()], &[])),
        false => Value::new(Kind::Movable, one_line(text)),
    }
}

pub fn template(texts: &[String], values: &[Value]) -> String {
    let is_multiline = is_multiline(&texts.join("x"));
    let texts = texts.iter().map(|text| {
        let text = if is_multiline {
            text.replace('\\', "\\\\")
        } else {
            escaped(text, TYPESCRIPT)
        };
        text.replace('`', "\\`").replace("${", "\\${")
    });
    let holes = Vec::from_iter(values.iter().map(|it| format!("${{{}}}", it.code.flat())));
    let start = if is_multiline { "\\\n" } else { "" };
    format!("`{start}{}`", interleave(texts, &holes))
}
