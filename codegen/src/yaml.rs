//! Writes Pentaform YAML.

use serde_json::{Value as Json, json};

use crate::Language;
use crate::program::strings::is_multiline;
use crate::text::quoted;

/// YAML readers refuse a longer key, unless it is marked as one.
const LONGEST_PLAIN_KEY: usize = 1000;

/// A value, or a mapping whose entries keep their order.
#[derive(Debug, Clone)]
pub enum Yaml {
    Value(Json),
    Entries(Vec<(String, Yaml)>),
}

impl From<Json> for Yaml {
    fn from(value: Json) -> Yaml {
        Yaml::Value(value)
    }
}

/// Text in which nothing is a reference.
pub fn plain_text(text: &str) -> Json {
    text.replace("${", "$${").into()
}

pub fn reference(path: &str) -> Json {
    format!("${{{path}}}").into()
}

/// Whether a map with this key would be read as a function.
pub fn is_function(key: &str) -> bool {
    key.starts_with("fn::") || key.starts_with('!')
}

/// Data in which nothing is a reference or a function.
pub fn data(value: Json) -> Json {
    json!({"fn::literal": value})
}

impl Yaml {
    /// Leaves out each entry that is null or an empty mapping.
    pub fn section<K: Into<String>>(entries: impl IntoIterator<Item = (K, Yaml)>) -> Yaml {
        let entries = entries.into_iter().filter(|(_, value)| match value {
            Yaml::Entries(entries) => !entries.is_empty(),
            Yaml::Value(value) => !value.is_null() && *value != json!({}),
        });
        Yaml::Entries(entries.map(|(key, value)| (key.into(), value)).collect())
    }

    /// With an empty line between sections, and between their entries.
    pub fn document(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, 0, 2);
        text.trim_start().to_owned() + "\n"
    }

    /// What follows a key's colon or an element's dash. Entries are set apart `airy` levels down.
    fn write(&self, text: &mut String, depth: usize, airy: usize) {
        let start = format!("\n{}", "  ".repeat(depth));
        match self {
            Yaml::Entries(entries) => {
                for (position, (key, value)) in entries.iter().enumerate() {
                    text.push_str(if position > 0 && airy > 0 { "\n" } else { "" });
                    let key = match scalar(key) {
                        long if long.len() > LONGEST_PLAIN_KEY => format!("? {long}{start}"),
                        key => key,
                    };
                    text.extend([&start, &key, ":"]);
                    value.write(text, depth + 1, airy.saturating_sub(1));
                }
            }
            Yaml::Value(Json::Object(entries)) if !entries.is_empty() => {
                let entries = entries
                    .iter()
                    .map(|(key, it)| (key.clone(), it.clone().into()));
                Yaml::Entries(entries.collect()).write(text, depth, 0);
            }
            Yaml::Value(Json::Array(items)) if !items.is_empty() => {
                for item in items {
                    let mut inner = String::new();
                    Yaml::from(item.clone()).write(&mut inner, depth + 1, 0);
                    text.extend([&start, "- ", inner.trim_start()]);
                }
            }
            Yaml::Value(Json::String(lines)) if fits_block(lines) => {
                text.push_str(if lines.ends_with('\n') { " |" } else { " |-" });
                for line in lines.lines() {
                    text.extend([if line.is_empty() { "\n" } else { &start }, line]);
                }
            }
            Yaml::Value(Json::String(line)) => text.extend([" ", &scalar(line)]),
            Yaml::Value(other) => text.extend([" ", &other.to_string()]),
        }
    }
}

fn fits_block(text: &str) -> bool {
    is_multiline(text) && !text.starts_with(char::is_whitespace) && !text.ends_with("\n\n")
}

/// Without quotes where no YAML reader could take it for anything else.
fn scalar(text: &str) -> String {
    const WORDS: [&str; 9] = ["true", "false", "null", "yes", "no", "on", "off", "y", "n"];
    let is_plain = text.starts_with(|c: char| c.is_ascii_alphabetic() || "/$_".contains(c))
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || " -_./:@=+${}".contains(c))
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && !WORDS.contains(&text.to_lowercase().as_str());
    match is_plain {
        true => text.to_owned(),
        // Go's escapes are YAML's too.
        false => quoted(text, Language::Go),
    }
}
