//! The code that declares what `import` has adopted. It is written as Pentaform YAML, and printed
//! from that as `convert` would.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Context, Result};
use pentaform_codegen::declarative;
use pentaform_codegen::program::{Action, Form, Frame, StandIn, StepId};
use pentaform_codegen::yaml::{Yaml, plain_text};
use pentaform_runtime::state::{Record, State};
use pentaform_runtime::{Suggestion, Urn, Value};
use pentaform_schema::{Literal, ResourceId, Source};
use serde_json::{Value as Json, json};

use super::writer::Writer;
use crate::project::Project;

pub struct Adopted {
    pub code: String,
    /// The secret settings that the code reads.
    pub secrets: Vec<(String, Value)>,
    pub warnings: Vec<String>,
}

/// `urns` are in dependency order. No new setting gets a name in `taken`.
pub fn of(
    project: &Project,
    state: &State,
    urns: &[&Urn],
    mut suggestions: BTreeMap<Urn, Suggestion>,
    taken: BTreeSet<String>,
) -> Result<Adopted> {
    let model = &*project.model;
    let mut writer = Writer::new(model, state);
    let records: Vec<&Record> = urns
        .iter()
        .map(|urn| writer.record(urn))
        .collect::<Result<_>>()?;
    for record in &records {
        let key = writer.fresh(&record.name);
        writer.keys.insert(record.urn.clone(), key);
    }
    writer.taken.extend(taken);
    let types = HashMap::<&str, ResourceId>::from_iter(
        model
            .resource_ids()
            .map(|id| (&*model[id].header.token, id)),
    );
    // The reader has no form for a component or for what is declared elsewhere, so each is a look-up
    // of any type. Its id is the component's type, or empty.
    let any_package = project.packages().next();
    let any_type = any_package.context("the project has no package")?.provider;
    let stand_in = |record: &Record, id: &str, options| {
        Yaml::section([
            ("type", json!(model[any_type].header.token).into()),
            ("name", json!(record.name).into()),
            ("get", json!({"id": plain_text(id)}).into()),
            ("options", options),
        ])
    };
    let (mut resources, mut stand_ins, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for record in records {
        let key = writer.keys[&record.urn].clone();
        let Some(Suggestion { inputs, doubt }) = suggestions.remove(&record.urn) else {
            stand_ins.push((
                key,
                stand_in(record, &record.token, writer.options(record)?),
            ));
            warnings.extend(project.language.sdk().is_none().then(|| {
                format!("{} is a component, which Pentaform YAML cannot declare; `pentaform convert` the project, or give its children no parent with `pentaform state move`", record.urn)
            }));
            continue;
        };
        warnings.extend(
            doubt.map(|doubt| format!("the code for {} needs editing: {doubt}", record.urn)),
        );
        let id = types
            .get(&*record.token)
            .with_context(|| format!("no package has {}", record.token))?;
        resources.push((key.clone(), writer.resource(record, &key, *id, inputs)?));
    }
    for urn in &writer.outside {
        stand_ins.push((
            writer.keys[urn].clone(),
            stand_in(writer.record(urn)?, "", Json::Null.into()),
        ));
    }
    let settings = Yaml::section(
        writer
            .secrets
            .iter()
            .map(|(key, value)| (key, setting(value))),
    );
    let document = |resources| {
        Yaml::section([
            ("config", settings.clone()),
            ("resources", Yaml::Entries(resources)),
        ])
        .document()
    };

    let code = match project.language.sdk() {
        None => document(resources),
        Some(language) => {
            let source = Source::new("imported.yaml", document([stand_ins, resources].concat()));
            let program = declarative::read(model, &source)?.program;
            let stand_ins = (0..)
                .map(StepId)
                .zip(&program.steps)
                .filter_map(|(id, step)| {
                    let Action::Find(_, token) = &step.action else {
                        return None;
                    };
                    Some(match &token.form {
                        Form::Literal(Literal::String(it)) if !it.is_empty() => {
                            (id, StandIn::Component(it.clone()))
                        }
                        _ => (id, StandIn::Declared),
                    })
                });
            let frame = Frame::Snippet(&BTreeMap::from_iter(stand_ins));
            String::from_utf8(project.sdk(language)?.program(&program, frame).bytes)?
        }
    };
    Ok(Adopted {
        code,
        secrets: writer.secrets,
        warnings,
    })
}

fn setting(value: &Value) -> Yaml {
    let kind = match value.peeled() {
        Value::Bool(_) => json!("boolean"),
        Value::Int(_) => json!("integer"),
        Value::Float(_) => json!("number"),
        Value::List(_) => json!("list"),
        Value::Object(_) => json!("object"),
        _ => Json::Null,
    };
    Yaml::section([("type", kind.into()), ("secret", json!(true).into())])
}
