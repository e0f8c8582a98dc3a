//! `pentaform.<stack>.toml`: the program's settings, and a table for each package's provider.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, bail, ensure};
use pentaform_runtime::state::{Access, DataKey};
use pentaform_runtime::{OtherStacks, Properties, Settings, Value};

use super::Stack;
use super::options::TABLE;
use crate::project::{Project, files};

/// The one key of a table that is a secret setting.
pub const SEALED: &str = "pentaform:sealed";

impl Stack {
    pub fn settings(&self, project: &Project) -> Result<Settings> {
        let mut settings = Settings {
            project: project.name.clone(),
            stack: self.name.clone(),
            other_stacks: Some(self.other_stacks()),
            ..Settings::default()
        };
        for (key, value) in self.values(|_| true)? {
            match value {
                Value::Object(table) if project.model.packages.iter().any(|p| p.name == key) => {
                    settings.packages.insert(key, table);
                }
                value => drop(settings.values.insert(key, value)),
            }
        }
        Ok(settings)
    }

    /// Every setting. A secret whose path is not to be opened is unknown, and needs no key.
    pub fn values(&self, opens: impl Fn(&[String]) -> bool) -> Result<Properties> {
        let mut reader = Reader {
            stack: self,
            opens: &opens,
            key: None,
            path: Vec::new(),
        };
        self.parse_file(|text| {
            let mut table: toml::Table = files::toml(text)?;
            table.remove(TABLE);
            reader.fields(table)
        })
    }

    pub(super) fn secret_settings(&self) -> Result<Vec<(Vec<String>, Value)>> {
        let mut all = leaves(self.values(|_| true)?);
        all.retain(|(_, value)| value.has_secret());
        Ok(all)
    }

    /// Each stack is read once, so that a run sees one moment of it.
    fn other_stacks(&self) -> OtherStacks {
        let dir = self.dir.clone();
        let cache: Mutex<HashMap<_, Properties>> = Mutex::default();
        Arc::new(move |project, name| {
            let key = (dir.join(project.unwrap_or(".")), name.to_owned());
            let mut cache = cache.lock().map_err(|error| error.to_string())?;
            if !cache.contains_key(&key) {
                let state = Stack::open(&key.0, name).and_then(|stack| stack.state(Access::Read));
                let state = state.map_err(|error| format!("{error:#}"))?;
                cache.insert(key.clone(), state.outputs().clone());
            }
            Ok(cache[&key].clone())
        })
    }
}

/// Each value that is not a table of further settings, with its path.
pub fn leaves(fields: Properties) -> Vec<(Vec<String>, Value)> {
    let mut found = Vec::new();
    for (name, value) in fields {
        match value {
            Value::Object(inner) if !inner.is_empty() => {
                for (mut path, leaf) in leaves(inner) {
                    path.insert(0, name.clone());
                    found.push((path, leaf));
                }
            }
            leaf => found.push((vec![name], leaf)),
        }
    }
    found
}

/// A setting's path as it is bound into its sealed value. This is part of the file's format.
pub(super) fn binding(path: &[String]) -> String {
    serde_json::Value::from(path).to_string()
}

struct Reader<'a> {
    stack: &'a Stack,
    opens: &'a dyn Fn(&[String]) -> bool,
    key: Option<DataKey>,
    path: Vec<String>,
}

impl Reader<'_> {
    fn fields(&mut self, table: toml::Table) -> Result<Properties> {
        let field = |(key, field): (String, _)| Ok((key.clone(), self.inside(key, field)?));
        table.into_iter().map(field).collect()
    }

    fn inside(&mut self, step: String, toml: toml::Value) -> Result<Value> {
        self.path.push(step);
        let value = self.value(toml);
        self.path.pop();
        value
    }

    fn value(&mut self, toml: toml::Value) -> Result<Value> {
        Ok(match toml {
            toml::Value::String(text) => Value::String(text),
            toml::Value::Integer(number) => Value::Int(number),
            toml::Value::Float(number) => {
                ensure!(
                    number.is_finite(),
                    "`{}` is {number}, which is not a number that a program can take",
                    self.path.join(".")
                );
                Value::number(number)
            }
            toml::Value::Boolean(flag) => Value::Bool(flag),
            toml::Value::Datetime(moment) => Value::String(moment.to_string()),
            toml::Value::Array(items) => {
                let item = |(index, item): (usize, _)| self.inside(index.to_string(), item);
                let items = items.into_iter().enumerate().map(item);
                Value::List(items.collect::<Result<_>>()?)
            }
            toml::Value::Table(table) => match table.get(SEALED) {
                None => Value::Object(self.fields(table)?),
                Some(toml::Value::String(sealed)) if table.len() == 1 => self.secret(sealed)?,
                Some(_) => bail!(
                    "in `{}`, `{SEALED}` must be the only key, and hold text",
                    self.path.join(".")
                ),
            },
        })
    }

    fn secret(&mut self, sealed: &str) -> Result<Value> {
        if !(self.opens)(&self.path) {
            return Ok(Value::Unknown.into_secret());
        }
        if self.key.is_none() {
            let keyring = self.stack.keyring()?;
            if !keyring.existing.is_empty() {
                self.key = Some(keyring.open(&keyring.existing)?);
            }
        }
        let open = |key: &DataKey| key.open_setting(&binding(&self.path), sealed);
        self.key.as_ref().and_then(open).with_context(|| {
            format!(
                "`{0}` was not sealed under this name with the key in [{TABLE}.keys]; set it \
                 again with `pentaform config set {0} --secret`",
                self.path.join(".")
            )
        })
    }
}
