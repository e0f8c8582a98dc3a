//! A program's own text, as string literals and comments.

use super::code::{Code, code};
use super::{Expr, Form};
use crate::Language;
use crate::text::{is_invisible, quoted};

const COMMENT_WIDTH: usize = 72;

/// Line comments in which no text can end the comment or pass for a tool's directive.
pub(super) fn comment(marker: &str, text: Option<&str>) -> Vec<Code> {
    let words = text
        .unwrap_or_default()
        .split(|c: char| c.is_whitespace() || is_invisible(c));
    let mut lines: Vec<String> = Vec::new();
    for word in words.filter(|word| !word.is_empty()) {
        let is_directive = word.starts_with(['@', '+', '<'])
            || word.starts_with(char::is_lowercase) && word.contains(':')
            || ["noqa", "biome-"].iter().any(|it| word.starts_with(it));
        match lines.last_mut() {
            Some(line) if is_directive || line.len() + word.len() < COMMENT_WIDTH => {
                line.extend([" ", word]);
            }
            _ if is_directive => lines.push(format!("`{word}`")),
            _ => lines.push(word.to_owned()),
        }
    }
    Vec::from_iter(lines.iter().map(|line| code![marker, " ", line]))
}

/// A `Format` as its texts, and the values between them. There is one more text than values.
pub(crate) fn pieces(parts: &[Expr]) -> (Vec<String>, Vec<&Expr>) {
    let (mut texts, mut values) = (vec![String::new()], Vec::new());
    for part in parts {
        let last = texts.len() - 1;
        match &part.form {
            Form::Literal(value) => texts[last].push_str(&value.to_text()),
            _ => {
                values.push(part);
                texts.push(String::new());
            }
        }
    }
    (texts, values)
}

/// Whether a text is easier to read over several lines, and is safe there from editors and tools.
pub(crate) fn is_multiline(text: &str) -> bool {
    let is_hidden = |c: char| is_invisible(c) && c != '\n' && c != '\t';
    text.trim_matches('\n').contains('\n')
        && !text.contains(is_hidden)
        && !text
            .split('\n')
            .any(|line| line.ends_with(char::is_whitespace))
}

/// Each text with the value after it.
pub(crate) fn interleave(texts: impl IntoIterator<Item = String>, holes: &[String]) -> String {
    let holes = holes.iter().map(String::as_str).chain([""]);
    texts
        .into_iter()
        .zip(holes)
        .map(|(text, hole)| text + hole)
        .collect()
}

/// Whether it is easier to read as a raw literal, and nothing in it needs an escape there.
pub(crate) fn suits_raw(text: &str) -> bool {
    is_multiline(text) || text.contains('"') && !text.contains(is_invisible)
}

/// For a template in which braces mark the holes.
pub(crate) fn doubled_braces(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

/// What stands for `text` between the quotes of any kind of literal, with `"` left bare.
pub(crate) fn escaped(text: &str, language: Language) -> String {
    let inner = |part: &str| {
        let literal = quoted(part, language);
        literal[1..literal.len() - 1].to_owned()
    };
    Vec::from_iter(text.split('"').map(inner)).join("\"")
}

/// On one line, in double or single quotes: those that need fewer escapes.
pub(crate) fn least_escaped(text: &str, language: Language) -> String {
    match text.matches('"').count() <= text.matches('\'').count() {
        true => quoted(text, language),
        false => format!("'{}'", escaped(text, language).replace('\'', "\\'")),
    }
}
