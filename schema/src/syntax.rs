//! From bytes to a tree, and from a place in the tree back to its line.

mod json;
mod yaml;

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::node::{Node, Step};

/// How many objects and lists may be inside each other.
pub const MAX_DEPTH: usize = 64;

pub struct SyntaxError {
    pub line: usize,
    pub message: String,
    pub suggestion: &'static str,
}

impl SyntaxError {
    /// It looks like a space, and YAML notices it only on the next line that is not blank.
    fn naming_no_break_space(mut self, text: &str) -> SyntaxError {
        let lines = (1..=self.line).zip(text.lines());
        let filled = Vec::from_iter(lines.filter(|(_, line)| !line.trim().is_empty()));
        let mut near = filled[filled.len().saturating_sub(2)..].iter().copied();
        let is_out_of_place = |line: &str| {
            line.contains(":\u{a0}") || line.trim_start_matches(' ').starts_with('\u{a0}')
        };
        if let Some((line, _)) = near.find(|(_, line)| is_out_of_place(line)) {
            self.line = line;
            self.suggestion = "type a space in place of the no-break space in this line";
        }
        self
    }

    pub fn too_deep(line: usize) -> SyntaxError {
        SyntaxError {
            line,
            message: format!("the nesting is over the limit of {MAX_DEPTH} levels"),
            suggestion: "nest less; a schema can declare the inner part under `types`",
        }
    }
}

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, SyntaxError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text);
    }
    let before = text.split(char::REPLACEMENT_CHARACTER).next();
    Err(SyntaxError {
        line: before.unwrap_or_default().split('\n').count(),
        message: "the file is not UTF-8 text".to_owned(),
        suggestion: "save it as UTF-8",
    })
}

#[derive(Clone, Copy)]
pub enum Syntax {
    Json,
    Yaml,
    /// These give a list of documents.
    JsonStream,
    YamlStream,
    KubectlStream,
}

impl Syntax {
    pub fn of(label: &str) -> Syntax {
        let extension = Path::new(label).extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("yaml" | "yml") => Syntax::Yaml,
            _ => Syntax::Json,
        }
    }

    /// For JSON, its stream; and otherwise `yaml`.
    pub fn stream(self, yaml: Syntax) -> Syntax {
        match self {
            Syntax::Json => Syntax::JsonStream,
            _ => yaml,
        }
    }

    /// A JSON pointer within the path's own document.
    pub fn pointer(self, path: &[Step]) -> String {
        let outer = usize::from(!matches!(self, Syntax::Json | Syntax::Yaml));
        path.iter().skip(outer).map(Step::to_string).collect()
    }

    pub fn parse(self, text: &str) -> Result<Node, SyntaxError> {
        let parsed = match self {
            Syntax::Json => json::parse(text),
            Syntax::Yaml => yaml::parse(text),
            Syntax::JsonStream => Ok(Node::List([json::parse(text)?].into())),
            Syntax::YamlStream => yaml::parse_stream(text),
            Syntax::KubectlStream => yaml::parse_as_kubectl(text),
        };
        parsed.map_err(|error| error.naming_no_break_space(text))
    }

    /// The line of each path in `text`, which has been parsed before.
    pub fn lines(self, text: &str, paths: &[Vec<Step>]) -> Vec<usize> {
        match self {
            Syntax::Json => json::lines(text, paths),
            Syntax::Yaml => yaml::lines(text, paths),
            Syntax::JsonStream => {
                let inner = |path: &Vec<_>| path.iter().skip(1).copied().collect();
                json::lines(text, &paths.iter().map(inner).collect::<Vec<_>>())
            }
            Syntax::YamlStream | Syntax::KubectlStream => yaml::stream_lines(text, paths),
        }
    }
}

/// One level of a document, with keys and values read as `K` and `V`. A scalar has none.
struct Children<K, V>(Vec<(Option<K>, V)>);

impl<K, V> Children<K, V> {
    /// The children by the step that leads to each.
    fn by_step<'a>(&'a self, name: fn(&K) -> &str) -> HashMap<Step<'a>, &'a (Option<K>, V)> {
        let mut repeats = HashMap::new();
        let mut step = |position, key: &'a Option<K>| match key.as_ref().map(name) {
            None => Step::Index(position),
            Some(name) => {
                let repeat = *repeats.entry(name).and_modify(|n| *n += 1).or_insert(0);
                Step::Key { name, repeat }
            }
        };
        let children = self.0.iter().enumerate();
        children
            .map(|(position, child)| (step(position, &child.0), child))
            .collect()
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Children<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = ChildrenVisitor(PhantomData);
        deserializer.deserialize_any(visitor).map(Children)
    }
}

struct ChildrenVisitor<K, V>(PhantomData<(K, V)>);

macro_rules! without_children {
    ($($method:ident($($scalar:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $scalar)?) -> Result<Self::Value, E> {
            Ok(Vec::new())
        }
    )*};
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for ChildrenVisitor<K, V> {
    type Value = Vec<(Option<K>, V)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("any value")
    }

    without_children! {
        visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| access.next_element().transpose());
        items.map(|item| Ok((None, item?))).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| access.next_entry().transpose());
        entries
            .map(|entry| entry.map(|(key, value)| (Some(key), value)))
            .collect()
    }
}
