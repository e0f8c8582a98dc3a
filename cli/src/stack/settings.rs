//! `pentaform.<stack>.toml`: the program's settings, and a table for each package's provider.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, ensure};
use pentaform_runtime::state::Access;
use pentaform_runtime::{OtherStacks, Properties, Settings, Value};

use super::Stack;
use crate::project::{Project, files};

impl Stack {
    pub(super) fn settings(&self, project: &Project) -> Result<Settings> {
        let path = self.settings_file();
        let text = files::read(&path)?.unwrap_or_default();
        let parse = || fields(text.parse()?);
        let mut all = parse().with_context(|| format!("cannot read {}", path.display()))?;
        all.remove(super::options::TABLE);
        let mut settings = Settings {
            project: project.name.clone(),
            stack: self.name.clone(),
            other_stacks: Some(self.other_stacks()),
            ..Settings::default()
        };
        for (key, value) in all {
            match value {
                Value::Object(table) if project.model.packages.iter().any(|p| p.name == key) => {
                    settings.packages.insert(key, table);
                }
                value => drop(settings.values.insert(key, value)),
            }
        }
        Ok(settings)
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

fn fields(table: toml::Table) -> Result<Properties> {
    let field = |(key, field): (String, _)| {
        let field = value(field).with_context(|| format!("in `{key}`"))?;
        Ok((key, field))
    };
    table.into_iter().map(field).collect()
}

fn value(toml: toml::Value) -> Result<Value> {
    Ok(match toml {
        toml::Value::String(text) => Value::String(text),
        toml::Value::Integer(number) => Value::Int(number),
        toml::Value::Float(number) => {
            ensure!(
                number.is_finite(),
                "{number} is not a number that a program can take"
            );
            Value::number(number)
        }
        toml::Value::Boolean(flag) => Value::Bool(flag),
        toml::Value::Datetime(moment) => Value::String(moment.to_string()),
        toml::Value::Array(items) => {
            Value::List(items.into_iter().map(value).collect::<Result<_>>()?)
        }
        toml::Value::Table(table) => Value::Object(fields(table)?),
    })
}
