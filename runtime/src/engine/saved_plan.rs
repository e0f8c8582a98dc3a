//! A plan kept in a file, to which a later `up` is held.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Scope;
use crate::report::{Action, Plan, Step};
use crate::state::Version;
use crate::versioned::{self, Unreadable};
use crate::{Properties, Urn, Value};

const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SavedPlan {
    format: u32,
    state: Version,
    /// The hash of each package's provider or schema.
    packages: BTreeMap<String, String>,
    pub scope: Scope,
    steps: Vec<SavedStep>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct SavedStep {
    urn: Urn,
    action: Action,
    /// A secret is written as a secret unknown: the file is for sharing, and a hash can be guessed.
    inputs: Properties,
}

impl SavedPlan {
    pub fn new(
        plan: &Plan,
        state: Version,
        packages: BTreeMap<String, String>,
        scope: Scope,
    ) -> Self {
        SavedPlan {
            format: FORMAT,
            state,
            packages,
            scope,
            steps: plan.steps.iter().map(SavedStep::new).collect(),
        }
    }

    pub fn parse(json: &str) -> Result<SavedPlan, String> {
        versioned::parse(json.as_bytes(), FORMAT).map_err(|error| match error {
            Unreadable::Newer(format) => {
                format!("it has format {format}, newer than this Pentaform reads")
            }
            Unreadable::Malformed(error) => format!("it is not a saved plan: {error}"),
        })
    }

    /// Refuses a plan that was made for another state or with other providers.
    pub fn check_current(
        &self,
        state: &Version,
        packages: &BTreeMap<String, String>,
    ) -> Result<(), String> {
        let mut names = packages.keys().chain(self.packages.keys());
        if self.state != *state {
            Err("the plan is stale: the stack's state has changed since it was made".to_owned())
        } else if let Some(name) =
            names.find(|name| packages.get(*name) != self.packages.get(*name))
        {
            Err(format!(
                "the plan is stale: the package `{name}` has changed, or its settings have, since it was made"
            ))
        } else {
            Ok(())
        }
    }

    /// How a new plan departs from this one.
    pub(super) fn departures(&self, plan: &Plan) -> Vec<String> {
        let mut saved: BTreeMap<&Urn, Vec<&SavedStep>> = BTreeMap::new();
        for step in &self.steps {
            saved.entry(&step.urn).or_default().push(step);
        }
        let mut departures = Vec::new();
        for step in &plan.steps {
            let (label, now) = (&step.label, SavedStep::new(step));
            let same_urn = saved.entry(&step.urn).or_default();
            let position = same_urn.iter().position(|then| then.action == now.action);
            let Some(then) = (!same_urn.is_empty()).then(|| same_urn.remove(position.unwrap_or(0)))
            else {
                departures.push(format!(
                    "{label}: the saved plan has no such step ({})",
                    now.action
                ));
                continue;
            };
            let mut names = now.inputs.keys().chain(then.inputs.keys());
            if then.action != now.action {
                departures.push(format!(
                    "{label}: the saved plan has {}, not {}",
                    then.action, now.action
                ));
            } else if let Some(name) =
                names.find(|name| now.inputs.get(*name) != then.inputs.get(*name))
            {
                departures.push(format!("{label}: `{name}` is not as in the saved plan"));
            }
        }
        let dropped = saved.into_values().flatten();
        departures.extend(dropped.map(|step| {
            format!(
                "{}: the saved plan has {}, and now there is no step",
                step.urn, step.action
            )
        }));
        departures
    }
}

impl SavedStep {
    fn new(step: &Step) -> SavedStep {
        SavedStep {
            urn: step.urn.clone(),
            action: step.action,
            inputs: concealed_fields(&step.inputs),
        }
    }
}

fn concealed_fields(fields: &Properties) -> Properties {
    fields
        .iter()
        .map(|(name, field)| (name.clone(), concealed(field)))
        .collect()
}

fn concealed(value: &Value) -> Value {
    match value {
        Value::Secret(_) => Value::Unknown.into_secret(),
        Value::List(items) => Value::List(items.iter().map(concealed).collect()),
        Value::Object(fields) => Value::Object(concealed_fields(fields)),
        Value::Special(kind, fields) => Value::Special(*kind, concealed_fields(fields)),
        scalar => scalar.clone(),
    }
}
