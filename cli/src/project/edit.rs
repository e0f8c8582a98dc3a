//! Changes a TOML file that a person has typed, and keeps their comments and line ends.

use std::fmt;

use anyhow::Result;
use toml_edit::{Array, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

use super::files;

/// It prints as the file's new text.
pub struct Edited {
    pub document: DocumentMut,
    /// The document as it was, without the comments at its end.
    earlier: String,
    line_end: &'static str,
}

impl Edited {
    pub fn parse(text: &str) -> Result<Edited> {
        let document = text.parse::<DocumentMut>();
        let document = document.map_err(|error| files::syntax_error(text, error.span(), error))?;
        Ok(Edited {
            earlier: body(&document),
            document,
            line_end: files::line_end(text),
        })
    }

    /// Makes the tables that are missing on the way. `None` if a value is in the way.
    pub fn table(&mut self, path: &[impl AsRef<str>]) -> Option<&mut dyn TableLike> {
        let mut table: &mut dyn TableLike = self.document.as_table_mut();
        let mut is_inline = false;
        for name in path {
            let mut empty = Table::new();
            empty.set_implicit(true);
            let item = table.entry(name.as_ref()).or_insert(match is_inline {
                true => toml_edit::value(InlineTable::new()),
                false => Item::Table(empty),
            });
            is_inline = item.is_inline_table();
            table = item.as_table_like_mut()?;
        }
        Some(table)
    }

    /// Also removes the tables that this leaves empty. Comments on lines of their own stay.
    pub fn remove(&mut self, path: &[String]) {
        let Some((name, outer)) = path.split_last() else {
            return;
        };
        let Some(table) = self.table(outer) else {
            return;
        };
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
        if is_empty {
            self.remove(outer);
        }
    }
}

impl fmt::Display for Edited {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (body, comments) = (body(&self.document), raw(Some(self.document.trailing())));
        // Comments at the end belong to what stood before them, not to what has been appended.
        let parts = match body.strip_prefix(&self.earlier) {
            Some(appended) => [&self.earlier, &comments, appended],
            None => [&body, &comments, ""],
        };
        let mut lines = parts.into_iter().flat_map(str::lines);
        lines.try_for_each(|line| write!(f, "{line}{}", self.line_end))
    }
}

fn body(document: &DocumentMut) -> String {
    let mut document = document.clone();
    document.set_trailing("");
    document.to_string()
}

/// Keeps the comments around the value that it replaces.
pub fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    let mut value = value.into();
    match table.get_mut(key) {
        Some(Item::Value(earlier)) => {
            *value.decor_mut() = earlier.decor().clone();
            *earlier = value;
        }
        _ => drop(table.insert(key, Item::Value(value))),
    }
}

/// Adds `text` unless it is listed, on a line of its own if the list ends on one.
pub fn insert(list: &mut Array, text: &str) {
    if list.iter().any(|listed| listed.as_str() == Some(text)) {
        return;
    }
    let last = list.iter().last().map(Value::decor);
    let end = raw(last.and_then(|it| it.suffix())) + &raw(Some(list.trailing()));
    let Some((comments, before_bracket)) = end.rsplit_once('\n') else {
        return list.push(text);
    };
    let before_last = raw(last.and_then(|it| it.prefix()));
    let indent = before_last.rsplit_once('\n').map_or("  ", |it| it.1);
    if let Some(last) = list.iter_mut().last() {
        last.decor_mut().set_suffix("");
    }
    list.push_formatted(Value::from(text).decorated(format!("{comments}\n{indent}"), ""));
    list.set_trailing_comma(true);
    list.set_trailing(format!("\n{before_bracket}"));
}

/// An element goes together with the comments above it and at the end of its line.
pub fn retain(list: &mut Array, keeps: impl Fn(&Value) -> bool) {
    for index in (0..list.len()).rev() {
        if list.get(index).is_some_and(&keeps) {
            continue;
        }
        // The comment that ends a line is held by whatever follows that line.
        let removed = raw(list.remove(index).decor().prefix());
        let Some((of_previous, _)) = removed.split_once('\n') else {
            continue;
        };
        let with_it = |next: String| {
            let rest = next.split_once('\n').map_or("", |it| it.1);
            format!("{of_previous}\n{rest}")
        };
        match list.get_mut(index).map(Value::decor_mut) {
            Some(next) => next.set_prefix(with_it(raw(next.prefix()))),
            None => list.set_trailing(with_it(raw(Some(list.trailing())))),
        }
    }
}

fn raw(text: Option<&RawString>) -> String {
    text.and_then(RawString::as_str).unwrap_or("").to_owned()
}
