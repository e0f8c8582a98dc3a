//! What the engine tells whoever drives it. The serialised forms are the CLI's JSON events.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use crate::{Properties, Urn, Value};

/// The terminal, or a test. Calls come from any thread, with secrets masked or marked.
pub trait Frontend: Send + Sync {
    fn event(&self, event: Event);

    /// Asks whether the plan that was last reported may go ahead.
    fn approve(&self, plan: &Plan) -> bool;
}

#[derive(Debug, Serialize)]
#[serde(tag = "event", rename_all = "camelCase")]
pub enum Event<'a> {
    /// A line of the program's own output.
    Print {
        text: String,
    },
    Info {
        message: String,
    },
    Warning {
        message: String,
    },
    /// The plan, or later the steps found beyond it.
    Plan(&'a Plan),
    Started(&'a Progress),
    Finished(&'a Progress),
    Failed(&'a Progress),
}

/// One operation on a real object. A replacement is two.
#[derive(Debug, Clone, Serialize)]
pub struct Progress {
    pub operation: crate::state::Operation,
    pub urn: Urn,
    pub label: String,
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// Declared resources in the program's order, then those that go.
    pub steps: Vec<Step>,
    #[serde(serialize_with = "shown_fields")]
    pub outputs: Properties,
    /// Callbacks wait for values that are not known yet, and may declare more.
    pub incomplete: bool,
    /// Found while the approved plan was being applied.
    pub late: bool,
    /// A refresh or an import, which changes state and nothing else.
    pub state_only: bool,
}

impl Plan {
    pub fn has_changes(&self) -> bool {
        self.steps.iter().any(Step::is_change)
    }

    /// A copy that shows its secrets.
    pub fn revealed(&self) -> Plan {
        let mut plan = self.clone();
        let differences = plan.steps.iter_mut().flat_map(|step| &mut step.differences);
        let sides = differences.flat_map(|it| it.old.iter_mut().chain(&mut it.new));
        for value in sides.chain(plan.outputs.values_mut()) {
            *value = value.revealed();
        }
        plan
    }

    pub fn totals(&self) -> BTreeMap<Action, usize> {
        let mut totals = BTreeMap::new();
        for step in &self.steps {
            *totals.entry(step.action).or_default() += 1;
        }
        totals
    }
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub action: Action,
    pub urn: Urn,
    #[serde(rename = "type")]
    pub token: String,
    pub name: String,
    /// Its type and name as the program spells them.
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parent: Option<Urn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<Urn>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<Difference>,
    /// Why, and in what order, where the differences do not say.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Inputs of an import that another tool made up and the program must now give, in its spelling.
    #[serde(
        serialize_with = "shown_fields",
        skip_serializing_if = "Properties::is_empty"
    )]
    pub generated: Properties,
    /// By schema names, for a saved plan.
    #[serde(skip)]
    pub inputs: Properties,
    /// It only holds other resources, and no provider is called for it.
    #[serde(skip)]
    pub is_component: bool,
}

impl Step {
    pub fn is_change(&self) -> bool {
        self.action != Action::Same
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    Create,
    Import,
    Update,
    Replace,
    /// Only its URN changes.
    Move,
    Delete,
    /// Leaves state, and the object stays.
    Forget,
    /// Hangs on a callback, a provider or an import that cannot be asked yet.
    Undetermined,
    Same,
}

impl std::fmt::Display for Action {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(out)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Difference {
    /// In the program's spelling.
    pub path: String,
    #[serde(serialize_with = "shown", skip_serializing_if = "Option::is_none")]
    pub old: Option<Value>,
    #[serde(serialize_with = "shown", skip_serializing_if = "Option::is_none")]
    pub new: Option<Value>,
    pub forces_replacement: bool,
}

fn shown<S: Serializer>(value: &Option<Value>, out: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(Value::to_json).serialize(out)
}

fn shown_fields<S: Serializer>(fields: &Properties, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(fields.iter().map(|(name, value)| (name, value.to_json())))
}
