//! The limits of an OpenAPI schema, as the canonical schema writes them.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Map, Value as Json};

use crate::Pattern;
use crate::document::{Document, Node};

pub(super) type Limits = Map<String, Json>;

/// Whether we read `pattern` as the server does.
fn can_check(pattern: &str) -> bool {
    // Plain characters to the server, which are operators to us: `\<`, and in a class `[`, `&&`,
    // `--` and `~~`.
    static READ_OTHERWISE: LazyLock<Regex> = LazyLock::new(|| {
        let in_class = r"\[(?:\\.|\[:\w+:\]|[^\]\\])*(?:\[[^:]|&&|--|~~)";
        let pattern = format!(r"(?s)^(?:\\.|[^\\])*?(?:\\[<>]|{in_class})");
        Regex::new(&pattern).expect("the pattern is valid")
    });
    !READ_OTHERWISE.is_match(pattern) && Pattern::try_from(pattern.to_owned()).is_ok()
}

/// Collects the limits of one schema.
pub(super) struct Reader<'a> {
    document: &'a Document<'a>,
    schema: &'a Node,
    pub limits: Limits,
}

impl<'a> Reader<'a> {
    pub(super) fn new(document: &'a Document<'a>, schema: &'a Node) -> Reader<'a> {
        Reader {
            document,
            schema,
            limits: Limits::new(),
        }
    }

    pub(super) fn of_number(&mut self) {
        for (key, exclusive) in [
            ("minimum", "exclusiveMinimum"),
            ("maximum", "exclusiveMaximum"),
        ] {
            if let Some(bound) = self.number(key) {
                let is_exclusive = self.document.flag(self.holder(key), exclusive);
                self.put(if is_exclusive { exclusive } else { key }, bound);
            }
        }
        let step = self.number("multipleOf");
        if let Some(step) = step.filter(|step| step.as_f64() > Some(0.0)) {
            self.put("multipleOf", step);
        }
    }

    pub(super) fn of_text(&mut self) {
        self.lengths("minLength", "maxLength");
        let pattern = self.document.text(self.holder("pattern"), "pattern");
        if let Some(pattern) = pattern.filter(|pattern| can_check(pattern)) {
            self.put("pattern", pattern.into());
        }
    }

    pub(super) fn lengths(&mut self, least: &str, most: &str) {
        for (theirs, ours) in [(least, "minLength"), (most, "maxLength")] {
            match self.holder(theirs).get(theirs) {
                Some(Node::Int(length @ 0..)) => self.put(ours, (*length).into()),
                Some(Node::Number(length @ 0.0..)) if length.fract() == 0.0 => {
                    self.put(ours, (*length as u64).into());
                }
                Some(other) => self.document.wrong_kind(other, "a whole number, 0 or more"),
                None => {}
            }
        }
    }

    pub(super) fn of_elements(&mut self, limits: Limits) {
        if !limits.is_empty() {
            self.put("items", limits.into());
        }
    }

    pub(super) fn allow(&mut self, fits: fn(&Node) -> bool) {
        let values = self.members(fits);
        if !values.is_empty() {
            self.put("allowed", values.into());
        }
    }

    /// The distinct values of `enum`. One of another type could never be given.
    pub(super) fn members(&self, fits: fn(&Node) -> bool) -> Vec<Json> {
        let mut values = Vec::new();
        for node in self.document.list(self.holder("enum"), "enum") {
            let value = node.to_json();
            if !fits(node) && !value.is_null() {
                let message = format!("passed over the value {value}, which does not fit the type");
                (self.document).warn(node, message, "put a string in quotes");
            } else if fits(node) && !values.contains(&value) {
                values.push(value);
            }
        }
        values
    }

    /// The schema, or else the first part of its `allOf` that has `key`.
    fn holder(&self, key: &str) -> &'a Node {
        let parts = self.document.list(self.schema, "allOf");
        let mut holders = [self.schema].into_iter().chain(parts);
        (holders.find(|it| it.get(key).is_some())).unwrap_or(self.schema)
    }

    fn number(&self, key: &str) -> Option<Json> {
        let node = self.holder(key).get(key)?;
        if !matches!(node, Node::Int(_) | Node::Number(_)) {
            self.document.wrong_kind(node, "a number");
            return None;
        }
        Some(node.to_json())
    }

    fn put(&mut self, key: &str, value: Json) {
        self.limits.insert(key.to_owned(), value);
    }
}
