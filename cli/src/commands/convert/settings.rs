//! A declarative program checks its settings and is lenient about their form. Code does neither.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use pentaform_codegen::declarative::{Parameter, ParameterKind, Template};
use pentaform_codegen::program::{Form, Program, SettingId, Test};
use pentaform_schema::Type;
use serde_json::Value as Json;
use toml_edit::{Array, Item, Value};

use crate::project::edit::Edited;
use crate::project::files;
use crate::stack::SEALED;

pub struct StackFiles(Vec<StackFile>);

struct StackFile {
    name: String,
    text: String,
    edited: Edited,
    is_changed: bool,
}

impl StackFiles {
    pub fn read(project: Option<&Path>) -> Result<StackFiles> {
        let mut found = Vec::new();
        for entry in project.map(fs::read_dir).transpose()?.into_iter().flatten() {
            let path = entry?.path();
            let name = path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned();
            if name
                .strip_prefix("pentaform.")
                .is_some_and(|it| it.ends_with(".toml"))
            {
                let text = files::read(&path)?.unwrap_or_default();
                let edited = Edited::parse(&text)
                    .with_context(|| format!("cannot read {}", path.display()))?;
                found.push(StackFile {
                    name,
                    text,
                    edited,
                    is_changed: false,
                });
            }
        }
        found.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(StackFiles(found))
    }

    /// Makes the stacks and the program agree, and says what code will not do as the file did.
    pub fn fit(&mut self, template: &mut Template) -> Vec<String> {
        let (mut warnings, decisive) = (Vec::new(), decisive(&template.program));
        for parameter in &template.parameters {
            let key = &parameter.key;
            let mut limits = parameter.limits.describe(&described_as(parameter));
            limits.extend(
                parameter
                    .unchecked
                    .iter()
                    .map(|_| "text that matches its pattern".into()),
            );
            if !limits.is_empty() {
                warnings.push(format!(
                    "the code does not check that the setting `{key}` is {}",
                    limits.join(", and ")
                ));
            }
            let sealed_in = self.0.iter().find(|file| file.is_sealed(key));
            let settings = (0..).map(SettingId).zip(&mut template.program.settings);
            for (id, setting) in settings.filter(|(_, it)| it.key == *key && !it.secret) {
                match sealed_in {
                    Some(file) if decisive.contains(&id) => warnings.push(format!(
                        "`{key}` is secret in {}, and code cannot decide by a secret; set it again as a plain one",
                        file.name
                    )),
                    Some(_) => setting.secret = true,
                    None => {}
                }
            }
            if let Some(file) = sealed_in.filter(|_| parameter.kind == ParameterKind::List) {
                warnings.push(format!(
                    "`{key}` is sealed in {}; if it is text with commas, set it again with --type json --secret",
                    file.name
                ));
            }
            let mut readings = template.program.settings.iter().filter(|it| it.key == *key);
            let is_text = readings.clone().any(|it| it.ty == Type::String);
            if readings.all(|it| it.ty == Type::String) {
                continue;
            }
            for file in &mut self.0 {
                if file.make_strict(parameter) && is_text {
                    warnings.push(format!(
                        "`{key}` is respelled in {}, which changes the text that is made from it",
                        file.name
                    ));
                }
            }
        }
        for choice in template.choices.iter().flat_map(|it| it.all()) {
            if let Form::Match(id, _) = choice.form {
                let key = &template.program.settings[id.0].key;
                warnings.push(format!(
                    "a condition looks `{key}` up in a map; in code a missing entry is no error"
                ));
            }
        }
        warnings.dedup();
        warnings
    }

    pub fn all(&self) -> impl Iterator<Item = (String, String)> {
        self.0.iter().map(StackFile::entry)
    }

    pub fn changed(&self) -> impl Iterator<Item = (String, String)> {
        self.0
            .iter()
            .filter(|it| it.is_changed)
            .map(StackFile::entry)
    }
}

impl StackFile {
    fn entry(&self) -> (String, String) {
        let text = match self.is_changed {
            true => self.edited.to_string(),
            false => self.text.clone(),
        };
        (self.name.clone(), text)
    }

    fn is_sealed(&self, key: &str) -> bool {
        let nested = || {
            key.split('.')
                .try_fold(self.edited.document.as_item(), Item::get)
        };
        let item = self.edited.document.get(key).or_else(nested);
        item.is_some_and(holds_sealed)
    }

    /// Text such as `a, b` or `True` becomes the list or boolean that it stood for. Says if it has.
    fn make_strict(&mut self, parameter: &Parameter) -> bool {
        let (key, document) = (&*parameter.key, &mut self.edited.document);
        let path = match document.contains_key(key) {
            true => vec![key],
            false => Vec::from_iter(key.split('.')),
        };
        let item = (path.into_iter()).try_fold(document.as_item_mut(), |item, name| {
            item.as_table_like_mut()?.get_mut(name)
        });
        let Some(value) = item.and_then(Item::as_value_mut) else {
            return false;
        };
        let text = match &*value {
            Value::String(text) => text.value().clone(),
            Value::Integer(number) => number.value().to_string(),
            Value::Float(number) => number.value().to_string(),
            Value::Boolean(flag) => flag.value().to_string(),
            _ => return false,
        };
        let mut strict: Value = match parameter.accept(&text.as_str().into()) {
            Ok(read) if serde_json::from_str(&text).ok().as_ref() == Some(&read) => return false,
            Ok(Json::Bool(flag)) => flag.into(),
            Ok(Json::Array(items)) => {
                Array::from_iter(items.iter().filter_map(Json::as_str)).into()
            }
            _ => return false,
        };
        *strict.decor_mut() = value.decor().clone();
        (*value, self.is_changed) = (strict, true);
        true
    }
}

/// A table that holds a secret is secret as a whole.
fn holds_sealed(item: &Item) -> bool {
    let mut fields = item.as_table_like().into_iter().flat_map(|it| it.iter());
    fields.any(|(key, field)| key == SEALED || holds_sealed(field))
}

fn described_as(parameter: &Parameter) -> Type {
    match parameter.kind {
        ParameterKind::Text => Type::String,
        ParameterKind::List => Type::List(Box::new(Type::Any)),
        _ => Type::Any,
    }
}

/// The settings that conditions and keys read.
fn decisive(program: &Program) -> BTreeSet<SettingId> {
    let keys = program
        .expressions()
        .into_iter()
        .filter_map(|it| match it.form {
            Form::Match(id, _) => Some(id),
            _ => None,
        });
    let mut found = BTreeSet::from_iter(keys);
    let mut tests = Vec::from_iter(program.conditions.iter().map(|it| &it.test));
    while let Some(test) = tests.pop() {
        match test {
            Test::Always(_) | Test::Named(_) => {}
            Test::IsSet(id) | Test::Is(id, _) => found.extend([*id]),
            Test::Same(a, b) => found.extend([*a, *b]),
            Test::Not(inner) => tests.push(inner),
            Test::All(all) | Test::Any(all) => tests.extend(all),
        }
    }
    found
}
