//! A compact tree of a JSON or YAML document.
//!
//! Unlike derived structs it takes any shape and keeps duplicate keys, so that one run can report
//! every problem.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

#[derive(Debug)]
pub enum Node {
    Null,
    Bool(bool),
    Int(i64),
    Number(f64),
    Text(Box<str>),
    List(Box<[Node]>),
    /// Sorted by key; equal keys keep the document's order.
    Map(Box<[Entry]>),
}

pub type Entry = (Box<str>, Node);

impl Node {
    /// The value under `key`. A null counts as absent.
    pub fn get(&self, key: &str) -> Option<&Node> {
        let entries = self.entries();
        let found = entries.binary_search_by(|(name, _)| (**name).cmp(key)).ok();
        let value = &entries[found?].1;
        (!matches!(value, Node::Null)).then_some(value)
    }

    pub fn entries(&self) -> &[Entry] {
        match self {
            Node::Map(entries) => entries,
            _ => &[],
        }
    }

    pub fn text(&self) -> Option<&str> {
        match self {
            Node::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn kind(&self) -> &'static str {
        match self {
            Node::Null => "null",
            Node::Bool(_) => "a boolean",
            Node::Int(_) | Node::Number(_) => "a number",
            Node::Text(_) => "a string",
            Node::List(_) => "a list",
            Node::Map(_) => "an object",
        }
    }

    /// Calls `visit` with every node and the steps that lead to it, parents first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&[Step<'a>], &'a Node)) {
        self.walk_from(&mut Vec::new(), visit);
    }

    fn walk_from<'a>(
        &'a self,
        path: &mut Vec<Step<'a>>,
        visit: &mut impl FnMut(&[Step<'a>], &'a Node),
    ) {
        visit(path, self);
        let mut descend = |step, child: &'a Node| {
            path.push(step);
            child.walk_from(path, visit);
            path.pop();
        };
        match self {
            Node::List(items) => {
                for (position, item) in items.iter().enumerate() {
                    descend(Step::Index(position), item);
                }
            }
            Node::Map(entries) => {
                for equal in entries.chunk_by(|a, b| a.0 == b.0) {
                    for (repeat, (name, value)) in equal.iter().enumerate() {
                        descend(Step::Key { name, repeat }, value);
                    }
                }
            }
            _ => {}
        }
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Node::Null => serde_json::Value::Null,
            Node::Bool(value) => (*value).into(),
            Node::Int(value) => (*value).into(),
            Node::Number(value) => (*value).into(),
            Node::Text(text) => (**text).into(),
            Node::List(items) => items.iter().map(Node::to_json).collect(),
            Node::Map(entries) => entries
                .iter()
                .map(|(key, value)| (&**key, value.to_json()))
                .collect(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step<'a> {
    Index(usize),
    /// `repeat` counts the earlier keys of the same name in the same object.
    Key {
        name: &'a str,
        repeat: usize,
    },
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Step::Index(position) => write!(f, "/{position}"),
            Step::Key { name, .. } => write!(f, "/{}", name.replace('~', "~0").replace('/', "~1")),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(NodeVisitor::<Node>::new())
    }
}

/// Reads what is inside a list or an object as `Child`.
pub struct NodeVisitor<Child>(PhantomData<Child>);

impl<Child> NodeVisitor<Child> {
    pub fn new() -> Self {
        NodeVisitor(PhantomData)
    }
}

impl<'de, Child: Deserialize<'de> + Into<Node>> Visitor<'de> for NodeVisitor<Child> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(Node::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(Node::Int(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(i64::try_from(value).map_or(Node::Number(value as f64), Node::Int))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Node, E> {
        match value.is_finite() {
            true => Ok(Node::Number(value)),
            false => Err(E::custom("a number must be finite")),
        }
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        Ok(Node::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element::<Child>()? {
            items.push(item.into());
        }
        Ok(Node::List(items.into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let mut entries: Vec<Entry> = Vec::new();
        while let Some((key, value)) = access.next_entry::<_, Child>()? {
            entries.push((key, value.into()));
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(Node::Map(entries.into()))
    }
}
