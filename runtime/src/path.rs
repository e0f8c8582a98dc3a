//! Places inside a value.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Properties, Value};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Path(pub Vec<Step>);

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Step {
    Index(usize),
    /// A property or a map's key.
    Key(String),
}

impl Path {
    /// The path of a top-level property.
    pub fn property(name: &str) -> Path {
        Path(vec![Step::Key(name.to_owned())])
    }

    /// The reverse of its `Display`.
    pub fn parse(text: &str) -> Option<Path> {
        let steps = crate::pattern::parse(text)?.into_iter();
        steps.collect::<Option<_>>().map(Path)
    }

    pub(crate) fn child(&self, step: Step) -> Path {
        Path(self.0.iter().cloned().chain([step]).collect())
    }

    /// The top-level property that it lies in.
    pub fn root(&self) -> Option<&str> {
        match self.0.first()? {
            Step::Key(name) => Some(name),
            Step::Index(_) => None,
        }
    }

    /// A copy of what stands here: secret inside a secret, and unknown inside an unknown.
    pub fn find(&self, properties: &Properties) -> Option<Value> {
        let mut value = properties.get(self.root()?)?;
        let mut secret = false;
        for step in &self.0[1..] {
            secret |= matches!(value, Value::Secret(_));
            value = match (value.peeled(), step) {
                (Value::Unknown, _) => break,
                (Value::List(items), Step::Index(index)) => items.get(*index)?,
                (Value::Object(fields), Step::Key(key)) => fields.get(key)?,
                _ => return None,
            };
        }
        Some(value.clone().secret_if(secret))
    }

    /// Puts a value here, or unsets it. A missing object on the way is made; a list never changes
    /// its length.
    pub fn put(&self, properties: &mut Properties, value: Option<Value>) {
        let mut root = Value::Object(std::mem::take(properties));
        put(&mut root, &self.0, value);
        if let Value::Object(fields) = root {
            *properties = fields;
        }
    }
}

fn put(container: &mut Value, steps: &[Step], value: Option<Value>) {
    match (container, steps, value) {
        (Value::Secret(inner), _, value) => put(inner, steps, value),
        (Value::Object(fields), [Step::Key(key)], Some(value)) => {
            fields.insert(key.clone(), value);
        }
        (Value::Object(fields), [Step::Key(key)], None) => {
            fields.remove(key);
        }
        (Value::Object(fields), [Step::Key(key), rest @ ..], value) => {
            if value.is_some() && rest.iter().all(|step| matches!(step, Step::Key(_))) {
                let empty = Value::Object(Properties::new());
                fields.entry(key.clone()).or_insert(empty);
            }
            if let Some(field) = fields.get_mut(key) {
                put(field, rest, value);
            }
        }
        (Value::List(items), [Step::Index(index), rest @ ..], value) => {
            match (items.get_mut(*index), value) {
                (Some(item), Some(value)) if rest.is_empty() => *item = value,
                (Some(item), value) => put(item, rest, value),
                (None, _) => {}
            }
        }
        _ => {}
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_word =
            |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_');
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Index(index) => write!(out, "[{index}]")?,
                Step::Key(key) if !is_word(key) => write!(out, "[{}]", serde_json::json!(key))?,
                Step::Key(key) if position == 0 => write!(out, "{key}")?,
                Step::Key(key) => write!(out, ".{key}")?,
            }
        }
        Ok(())
    }
}
