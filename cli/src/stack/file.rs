//! Edits `pentaform.<stack>.toml`, and leaves all else in it as it was typed.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use pentaform_runtime::Value;
use pentaform_runtime::state::{DataKey, WrappedKeys};
use toml_edit::{Array, InlineTable, TableLike};

use super::Stack;
use super::options::TABLE;
use super::settings::{SEALED, binding};
use crate::project::edit::{self, Edited};
use crate::project::files;

pub struct SettingsFile {
    path: PathBuf,
    edited: Edited,
}

impl Stack {
    pub fn file(&self) -> Result<SettingsFile> {
        let edited = self.parse_file(Edited::parse)?;
        let path = self.settings_file();
        Ok(SettingsFile { path, edited })
    }

    /// A stack without a file has an empty one.
    pub(super) fn parse_file<T>(&self, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let path = self.settings_file();
        let text = files::read(&path)?.unwrap_or_default();
        parse(&text).with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn file_name(&self) -> String {
        format!("pentaform.{}.toml", self.name)
    }
}

impl SettingsFile {
    pub fn save(&self) -> Result<()> {
        files::replace(&self.path, &self.edited.to_string())
    }

    pub fn set(&mut self, path: &[String], value: &Value) -> Result<()> {
        self.put(path, toml(value)?)
    }

    pub fn seal(&mut self, path: &[String], value: &Value, key: &DataKey) -> Result<()> {
        let sealed = key.seal_setting(&binding(path), value);
        let sealed = sealed.context("the value is too large to seal")?;
        self.put(path, InlineTable::from_iter([(SEALED, sealed)]).into())
    }

    pub fn set_recipients<'a>(&mut self, all: impl Iterator<Item = &'a String>) -> Result<()> {
        let all: Vec<&str> = all.map(String::as_str).collect();
        let item = self.table(&[TABLE.to_owned()])?.entry("recipients");
        let mut one_a_line = Array::new();
        one_a_line.set_trailing("\n");
        let list = item.or_insert(toml_edit::value(one_a_line));
        let list = list.as_array_mut().context("`recipients` is not a list")?;
        // Those that stay keep their comments, which say whose they are.
        edit::retain(list, |it| {
            it.as_str().is_some_and(|text| all.contains(&text))
        });
        all.iter()
            .for_each(|recipient| edit::insert(list, recipient));
        Ok(())
    }

    pub fn set_keys(&mut self, keys: &WrappedKeys) -> Result<()> {
        let table = self.table(&[TABLE, "keys"].map(str::to_owned))?;
        table.clear();
        for (recipient, wrapped) in keys {
            table.insert(recipient, toml_edit::value(wrapped));
        }
        Ok(())
    }

    pub fn remove(&mut self, path: &[String]) -> Result<()> {
        self.table(path.split_last().context("the key is empty")?.1)?;
        self.edited.remove(path);
        Ok(())
    }

    fn put(&mut self, path: &[String], value: toml_edit::Value) -> Result<()> {
        let (name, outer) = path.split_last().context("the key is empty")?;
        edit::set(self.table(outer)?, name, value);
        Ok(())
    }

    /// Makes the tables that are missing on the way. A sealed value only looks like one.
    fn table(&mut self, path: &[String]) -> Result<&mut dyn TableLike> {
        for (depth, name) in (1..).zip(path) {
            ensure!(
                (self.edited.table(&path[..depth])).is_some_and(|it| !it.contains_key(SEALED)),
                "`{name}` is one value, not a table of settings; set or remove all of it"
            );
        }
        self.edited.table(path).context("it is not a table")
    }
}

fn toml(value: &Value) -> Result<toml_edit::Value> {
    Ok(match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Int(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::String(text) => text.into(),
        Value::List(items) => items.iter().map(toml).collect::<Result<Array>>()?.into(),
        Value::Object(fields) => {
            ensure!(!fields.contains_key(SEALED), "`{SEALED}` is a reserved key");
            let mut table = InlineTable::new();
            for (name, field) in fields {
                table.insert(name, toml(field)?);
            }
            table.into()
        }
        _ => bail!("a setting cannot hold null; leave it out"),
    })
}
