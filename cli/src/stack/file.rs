//! Edits `pentaform.<stack>.toml`, and leaves all else in it as it was typed.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use pentaform_runtime::Value;
use pentaform_runtime::state::{DataKey, WrappedKeys};
use toml_edit::{Array, DocumentMut, InlineTable, Item, RawString, Table, TableLike};

use super::Stack;
use super::options::TABLE;
use super::settings::{SEALED, binding};
use crate::project::files;

pub struct SettingsFile {
    path: PathBuf,
    /// The text of a file that has only comments, which are to stay at its top.
    heading: String,
    document: DocumentMut,
    has_crlf: bool,
}

impl Stack {
    pub fn file(&self) -> Result<SettingsFile> {
        let path = self.settings_file();
        let text = files::read(&path)?.unwrap_or_default();
        let document = text.parse::<DocumentMut>();
        let mut document = document.with_context(|| format!("cannot read {}", path.display()))?;
        let mut heading = String::new();
        if document.is_empty() {
            heading = std::mem::take(&mut document).to_string();
        }
        Ok(SettingsFile {
            path,
            heading,
            document,
            has_crlf: text.contains("\r\n"),
        })
    }

    pub fn file_name(&self) -> String {
        format!("pentaform.{}.toml", self.name)
    }
}

impl SettingsFile {
    pub fn save(&self) -> Result<()> {
        let body = self.document.to_string();
        let end = if self.has_crlf { "\r\n" } else { "\n" };
        let lines = self.heading.lines().chain(body.lines());
        let text: String = lines.flat_map(|line| [line, end]).collect();
        files::replace(&self.path, &text)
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
        let list = item.or_insert(toml_edit::value(Array::new()));
        let list = list.as_array_mut().context("`recipients` is not a list")?;
        // Those that stay keep their comments, which say whose they are.
        list.retain(|listed| listed.as_str().is_some_and(|text| all.contains(&text)));
        for recipient in all {
            if list.iter().all(|listed| listed.as_str() != Some(recipient)) {
                list.push_formatted(toml_edit::Value::from(recipient).decorated("\n  ", ""));
            }
        }
        list.set_trailing_comma(true);
        if !raw(Some(list.trailing())).contains('\n') {
            list.set_trailing("\n");
        }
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

    /// Also removes the tables that this leaves empty. Comments on lines of their own stay.
    pub fn remove(&mut self, path: &[String]) -> Result<()> {
        let (name, outer) = path.split_last().context("the key is empty")?;
        let table = self.table(outer)?;
        let mut above = match table.get(name) {
            Some(Item::Table(own)) => raw(own.decor().prefix()),
            _ => raw(table.key(name).and_then(|key| key.leaf_decor().prefix())),
        };
        let after = table.iter().skip_while(|(key, _)| key != name).skip(1);
        let next = after.filter(|(_, item)| item.is_value()).map(|it| it.0);
        let next = next.map(str::to_owned).next();
        table.remove(name);
        if !above.contains('#') {
            above.clear();
        } else if let Some(mut key) = next.and_then(|next| table.key_mut(&next)) {
            let own = raw(key.leaf_decor().prefix());
            (key.leaf_decor_mut()).set_prefix(std::mem::take(&mut above) + &own);
        }
        let is_empty = table.is_empty();
        let trailing = above + &raw(Some(self.document.trailing()));
        self.document.set_trailing(trailing);
        if is_empty && !outer.is_empty() {
            self.remove(outer)?;
        }
        Ok(())
    }

    fn put(&mut self, path: &[String], mut value: toml_edit::Value) -> Result<()> {
        let (name, outer) = path.split_last().context("the key is empty")?;
        let table = self.table(outer)?;
        match table.get_mut(name) {
            Some(Item::Value(old)) => {
                *value.decor_mut() = old.decor().clone();
                *old = value;
            }
            _ => drop(table.insert(name, Item::Value(value))),
        }
        Ok(())
    }

    /// Makes the tables that are missing on the way.
    fn table(&mut self, path: &[String]) -> Result<&mut dyn TableLike> {
        let mut table: &mut dyn TableLike = self.document.as_table_mut();
        let mut is_inline = false;
        for name in path {
            let mut empty = Table::new();
            empty.set_implicit(true);
            let item = table.entry(name).or_insert(match is_inline {
                true => toml_edit::value(InlineTable::new()),
                false => Item::Table(empty),
            });
            is_inline = item.is_inline_table();
            let inner = item.as_table_like_mut();
            table = inner
                .filter(|inner| !inner.contains_key(SEALED))
                .with_context(|| {
                    format!(
                        "`{name}` is one value, not a table of settings; set or remove all of it"
                    )
                })?;
        }
        Ok(table)
    }
}

fn raw(text: Option<&RawString>) -> String {
    text.and_then(RawString::as_str).unwrap_or("").to_owned()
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
