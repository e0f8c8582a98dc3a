//! Writes records of state as the resources of Pentaform YAML.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use pentaform_codegen::declarative::type_name;
use pentaform_codegen::names::Case;
use pentaform_codegen::yaml::{Yaml, data, is_function, plain_text, reference};
use pentaform_runtime::state::{Record, State};
use pentaform_runtime::{Properties, Special, Urn, Value};
use pentaform_schema::{Decl, Model, Owner, ResourceId};
use serde_json::{Value as Json, json};

use crate::stack::TABLE;

/// A shorter id may well equal an input by chance.
const SHORTEST_TELLING_ID: usize = 4;

pub struct Writer<'a> {
    model: &'a Model,
    state: &'a State,
    /// The key of each resource that is adopted, or that one of those needs.
    pub keys: HashMap<Urn, String>,
    /// Keys and settings share their names.
    pub taken: BTreeSet<String>,
    /// The ids of the resources written so far. `None` where several have it.
    ids: HashMap<String, Option<Urn>>,
    /// What the resource being written refers to.
    referred: BTreeSet<Urn>,
    pub secrets: Vec<(String, Value)>,
    /// What the user's program declares already.
    pub outside: Vec<Urn>,
}

impl<'a> Writer<'a> {
    pub fn new(model: &'a Model, state: &'a State) -> Writer<'a> {
        Writer {
            model,
            state,
            keys: HashMap::new(),
            taken: BTreeSet::from([TABLE.to_owned()]),
            ids: HashMap::new(),
            referred: BTreeSet::new(),
            secrets: Vec::new(),
            outside: Vec::new(),
        }
    }

    pub fn record(&self, urn: &Urn) -> Result<&'a Record> {
        let record = self.state.current(urn).and_then(|id| self.state.get(id));
        Ok(record.with_context(|| format!("{urn} is not in state"))?)
    }

    /// The text itself, if a reference can hold it.
    pub fn fresh(&mut self, text: &str) -> String {
        let is_key = text.starts_with(|c: char| c.is_ascii_alphabetic())
            && text
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let base = if is_key {
            text.to_owned()
        } else {
            Case::Camel.apply(text)
        };
        let numbered = (2..).map(|number| format!("{base}{number}"));
        let mut names = [base.clone()].into_iter().chain(numbered);
        let name = names.find(|name| self.taken.insert(name.clone()));
        name.expect("the numbers do not end")
    }

    fn refer(&mut self, urn: &Urn, path: &str) -> Result<Json> {
        if !self.keys.contains_key(urn) {
            let key = self.fresh(&self.record(urn)?.name);
            self.keys.insert(urn.clone(), key);
            self.outside.push(urn.clone());
        }
        self.referred.insert(urn.clone());
        Ok(reference(&format!("{}{path}", self.keys[urn])))
    }

    pub fn resource(
        &mut self,
        record: &Record,
        key: &str,
        id: ResourceId,
        mut inputs: Properties,
    ) -> Result<Yaml> {
        inputs.retain(|name, value| {
            let property = self.model.property(Owner::Inputs(id), name);
            let default = property
                .filter(|it| it.default_env.is_empty())
                .and_then(|it| it.default.as_ref());
            default.map(Value::from).as_ref() != Some(value)
        });
        let entry = Yaml::section([
            (
                "type",
                json!(type_name(self.model, Decl::Resource(id))).into(),
            ),
            (
                "name",
                json!((key != record.name).then_some(&record.name)).into(),
            ),
            ("properties", self.fields(&inputs, key)?.into()),
            ("options", self.options(record)?),
        ]);
        if let Value::String(id) = record.marked_id()
            && id.len() >= SHORTEST_TELLING_ID
        {
            let is_first = !self.ids.contains_key(&id);
            self.ids.insert(id, is_first.then(|| record.urn.clone()));
        }
        Ok(entry)
    }

    /// Ends the resource: it depends on what state says, unless it refers to that anyway.
    pub fn options(&mut self, record: &Record) -> Result<Yaml> {
        let mut refer = |urn: &Option<Urn>| urn.as_ref().map(|it| self.refer(it, "")).transpose();
        let (parent, provider) = (refer(&record.parent)?, refer(&record.provider)?);
        let deleted_with = refer(&record.deleted_with)?;
        let others = Vec::from_iter(record.dependencies.difference(&self.referred).cloned());
        let others: Vec<Json> = others
            .iter()
            .map(|it| self.refer(it, ""))
            .collect::<Result<_>>()?;
        self.referred.clear();
        let parent_record = record
            .parent
            .as_ref()
            .map(|it| self.record(it))
            .transpose()?;
        let is_inherited = parent_record.is_some_and(|it| it.protect);
        let options = [
            ("parent", json!(parent)),
            ("provider", json!(provider)),
            ("dependsOn", json!((!others.is_empty()).then_some(others))),
            ("deletedWith", json!(deleted_with)),
            (
                "protect",
                json!((record.protect || is_inherited).then_some(record.protect)),
            ),
            (
                "retainOnDelete",
                json!(record.retain_on_delete.then_some(true)),
            ),
        ];
        Ok(Yaml::section(
            options.map(|(key, value)| (key, value.into())),
        ))
    }

    fn fields(&mut self, fields: &Properties, place: &str) -> Result<Json> {
        let field = |(key, value): (&String, _)| {
            Ok((key.clone(), self.value(value, &format!("{place} {key}"))?))
        };
        Ok(Json::Object(
            fields.iter().map(field).collect::<Result<_>>()?,
        ))
    }

    /// `place` has the words that lead to it, for naming a setting.
    fn value(&mut self, value: &Value, place: &str) -> Result<Json> {
        Ok(match value {
            Value::Secret(_) => self.secret(value, place),
            Value::String(text) => match self.ids.get(text).cloned().flatten() {
                Some(urn) => self.refer(&urn, ".id")?,
                None => plain_text(text),
            },
            Value::List(items) => items
                .iter()
                .map(|it| self.value(it, place))
                .collect::<Result<_>>()?,
            Value::Object(fields) if fields.keys().any(|key| is_function(key)) => {
                match value.has_secret() {
                    true => self.secret(value, place),
                    false => data(value.to_json()),
                }
            }
            Value::Object(fields) => self.fields(fields, place)?,
            Value::Special(Special::Reference, fields) => {
                let field = |name: &str| fields.get(name).and_then(Value::as_str);
                // A reference from another tool's state has a URN without the parents.
                let is_target = |it: &&Arc<Record>| {
                    field("urn") == Some(&it.urn.to_string())
                        || field("type") == Some(&it.token)
                            && it.id().is_some()
                            && field("id") == it.id()
                };
                let target = self.state.records().map(|(_, it)| it).find(is_target);
                let target =
                    target.with_context(|| format!("what `{place}` refers to is not in state"))?;
                self.refer(&target.urn.clone(), "")?
            }
            Value::Special(kind, fields) => self.asset(*kind, fields, place)?,
            _ => value.to_json(),
        })
    }

    fn secret(&mut self, value: &Value, place: &str) -> Json {
        let key = self.fresh(place);
        self.secrets
            .push((key.clone(), value.revealed().into_secret()));
        reference(&key)
    }

    fn asset(&mut self, kind: Special, fields: &Properties, place: &str) -> Result<Json> {
        let sources = [
            (Special::Asset, "text", "fn::stringAsset"),
            (Special::Asset, "path", "fn::fileAsset"),
            (Special::Asset, "uri", "fn::remoteAsset"),
            (Special::Archive, "assets", "fn::assetArchive"),
            (Special::Archive, "path", "fn::fileArchive"),
            (Special::Archive, "uri", "fn::remoteArchive"),
        ];
        for (_, source, function) in sources.into_iter().filter(|it| it.0 == kind) {
            match fields.get(source) {
                Some(Value::String(text)) => return Ok(json!({function: plain_text(text)})),
                Some(Value::Object(members)) => {
                    return Ok(json!({function: self.fields(members, place)?}));
                }
                _ => {}
            }
        }
        bail!("the source of the asset or archive in `{place}` is secret or not known")
    }
}
