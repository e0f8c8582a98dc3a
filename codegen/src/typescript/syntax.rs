//! Text from a schema as literals, keys and comments.

use pentaform_schema::Header;

use super::TYPESCRIPT;
use crate::{doc, text};

pub fn quoted(text: &str) -> String {
    text::quoted(text, TYPESCRIPT)
}

pub fn is_identifier(name: &str) -> bool {
    let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '$';
    name.chars().all(is_part) && name.starts_with(|c: char| !c.is_ascii_digit())
}

/// A property's name in a type.
pub fn key(name: &str) -> String {
    match is_identifier(name) {
        true => name.to_owned(),
        false => quoted(name),
    }
}

/// A property's name in an object literal, where a bare `__proto__` would set the prototype.
pub fn literal_key(name: &str) -> String {
    match name {
        "__proto__" => format!("[{}]", quoted(name)),
        _ => key(name),
    }
}

pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

/// A doc comment to go before a declaration, with the indentation of the line after it.
#[derive(Default)]
pub struct Comment {
    paragraphs: Vec<String>,
    deprecation: Option<String>,
}

impl Comment {
    pub fn new(description: Option<&str>, deprecation: Option<&str>) -> Comment {
        let description = description.map(|text| doc::markdown(text, TYPESCRIPT));
        Comment {
            paragraphs: Vec::from_iter(description.filter(|text| !text.is_empty())),
            deprecation: deprecation.map(|text| doc::line(text, TYPESCRIPT)),
        }
    }

    pub fn of(header: &Header) -> Comment {
        Comment::new(header.description.as_deref(), header.deprecation.as_deref())
    }

    pub fn with(mut self, paragraph: impl IntoIterator<Item = String>) -> Comment {
        self.paragraphs.extend(paragraph);
        self
    }

    pub fn print(&self, indent: &str) -> String {
        let described = self.paragraphs.iter().map(|text| inert(text));
        let deprecated = self.deprecation.iter();
        let deprecated = deprecated.map(|text| format!("@deprecated {}", inert(text)));
        let text = Vec::from_iter(described.chain(deprecated)).join("\n\n");
        if text.is_empty() {
            return text;
        }
        if !text.contains('\n') {
            return format!("/** {} */\n{indent}", text.trim_end());
        }
        let lines = text.lines().map(|line| format!("{indent} * {line}"));
        let lines: String = lines.map(|line| format!("{}\n", line.trim_end())).collect();
        format!("/**\n{lines}{indent} */\n{indent}")
    }
}

/// Keeps text from ending its comment, or from passing for a tag such as `@ts-ignore`.
fn inert(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    let mut previous = ' ';
    for character in text.chars() {
        let starts_tag = character == '@' && (previous.is_whitespace() || "{*/".contains(previous));
        if starts_tag || (previous, character) == ('*', '/') {
            safe.push('\\');
        }
        safe.push(character);
        previous = character;
    }
    safe
}
