//! Where `rustfmt` breaks calls, chains and arrays.

use super::PAGE;
use crate::Language;
use crate::program::code::{Choice, Code, code};
use crate::program::strings::{is_multiline, suits_raw};
use crate::text::quoted;

/// The most that several arguments, elements or links of a chain may take on one line.
const SMALL: usize = 60;
const SMALL_IF: usize = 50;

#[derive(Clone)]
pub struct Value {
    pub code: Code,
    /// As a call's only argument, the form in which it starts on the call's line.
    pub hugged: Option<Code>,
    /// A call that is an argument has to be small to stay on one line.
    pub is_call: bool,
}

impl Value {
    pub fn atom(code: impl Into<Code>) -> Value {
        let code = code.into();
        Value {
            code,
            hugged: None,
            is_call: false,
        }
    }

    pub fn bracketed(code: Code) -> Value {
        let hugged = Some(code.clone().broken_if(true));
        Value {
            code,
            hugged,
            is_call: false,
        }
    }
}

fn delimited(open: Code, items: Vec<Value>, close: &str, hugged: Option<Code>) -> Value {
    let codes = Vec::from_iter(items.iter().map(|it| it.code.clone()));
    let is_limited = codes.len() > 1 || items.iter().any(|it| it.is_call);
    let is_long = is_limited && !Code::join(codes.clone(), ", ").is_within(SMALL);
    let spread = Code::list(open.clone(), codes, close, "").broken_if(is_long);
    Value::bracketed(match hugged.filter(|_| items.len() == 1) {
        Some(only) => Code::from(Choice {
            hugged: code![open, only, close],
            spread,
            unless_fits: None,
        }),
        None => spread,
    })
}

pub fn call(callee: impl Into<Code>, arguments: Vec<Value>) -> Value {
    let hugged = arguments.first().and_then(|it| it.hugged.clone());
    let hugged = hugged.filter(|it| it.head() <= SMALL);
    let call = delimited(code![callee.into(), "("], arguments, ")", hugged);
    Value {
        is_call: true,
        ..call
    }
}

/// `open` is `[`, with a macro's name before it or not.
pub fn array(open: &str, items: Vec<Value>) -> Value {
    let hugged = items.first().and_then(|it| match open {
        "[" if it.code.width().is_none() => Some(it.code.clone()),
        _ => it.hugged.clone(),
    });
    delimited(open.into(), items, "]", hugged)
}

/// A macro's body between braces, which `rustfmt` leaves alone.
pub fn braced(open: &str, entries: Vec<Code>, close: &str) -> Value {
    Value::bracketed(Code::list(open, entries, close, " "))
}

/// `root` and then method calls, each of which starts with its dot.
pub fn chain(root: impl Into<Code>, links: Vec<Code>) -> Value {
    let root = root.into();
    let Some((last, others)) = links.split_last() else {
        return Value::atom(root);
    };
    let before = code![root.clone(), Code::from_iter(others.to_vec())];
    let is_within =
        |width: usize| others.is_empty() || before.is_within(SMALL.saturating_sub(width));
    let lines = Code::from_iter(links.iter().map(|link| code![Code::line(""), link.clone()]));
    let spread = code![root, lines.indent()].group();
    let spread = spread.broken_if(!last.width().is_some_and(is_within));
    let first_line = || {
        let text = last.clone().broken_if(true).render(PAGE);
        text.chars().take_while(|&c| c != '\n').count()
    };
    if !is_within(last.head()) || !others.is_empty() && !is_within(first_line()) {
        return Value::atom(spread);
    }
    let hugged = code![before.flat(), last.clone().broken_if(true)];
    let code = Code::from(Choice {
        hugged: hugged.clone(),
        spread,
        unless_fits: Some(last.clone()),
    });
    let hugged = last.width().is_none().then_some(hugged);
    Value {
        code,
        hugged,
        is_call: false,
    }
}

pub fn conditional(test: &str, then: Code, otherwise: Code, is_chain: bool) -> Value {
    let branch = |body| {
        code![
            "{",
            code![Code::line(" "), body].indent(),
            Code::line(" "),
            "}"
        ]
    };
    let otherwise = if is_chain {
        otherwise.broken_if(true)
    } else {
        branch(otherwise)
    };
    let code = code!["if ", test, " ", branch(then), " else ", otherwise].group();
    let is_long = !code.is_within(SMALL_IF);
    Value::bracketed(code.broken_if(is_long))
}

/// The value moves to the next line if that keeps it whole.
pub fn assignment(target: impl Into<Code>, value: Code) -> Code {
    let value = Choice {
        hugged: code![" ", value.clone()],
        spread: code![Code::line(" "), value.clone()].indent(),
        unless_fits: Some(value),
    };
    code![target.into(), " =", value, ";"]
}

pub fn text(text: &str) -> Value {
    let is_plain = !text.contains(['"', '\\']) && !text.starts_with(char::is_whitespace);
    Value::atom(if is_plain && is_multiline(text) {
        format!("\"\\\n{text}\"")
    } else if suits_raw(text) && !text.contains("\"#") {
        format!("r#\"{text}\"#")
    } else {
        quoted(text, Language::Rust)
    })
}
