//! What printing a program takes in any language: which variables there are, and their names.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use pentaform_schema::{Decl, Literal, Type};

use super::code::{Code, code};
use super::prepare::prepared;
use super::{Action, ConditionId, Expr, Form, Program, Setting, SettingId, Step, StepId, Test};
use crate::layout::Sdk;

pub(crate) struct Script<'a> {
    pub sdk: &'a Sdk,
    pub program: Program,
    /// Steps and outputs in order, as runs that share a condition.
    pub(super) runs: Vec<Run>,
    /// The run that is being printed.
    pub(super) current: Cell<usize>,
    /// The variables of those that are used.
    pub(super) settings: BTreeMap<SettingId, String>,
    pub(super) conditions: BTreeMap<ConditionId, String>,
    steps: BTreeMap<StepId, String>,
    /// Conditional steps that are used outside their own run.
    escaping: BTreeSet<StepId>,
    taken: RefCell<BTreeSet<String>>,
}

pub(super) struct Run {
    pub condition: Option<ConditionId>,
    pub steps: Vec<StepId>,
    /// Positions in [`Program::outputs`].
    pub outputs: Vec<usize>,
}

/// How sure it is that a step's variable holds something, at the place being printed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Certainty {
    Always,
    /// It was just set, though its type allows nothing.
    Assigned,
    /// It was set under the same condition, which a type checker does not see.
    Implied,
    OnlyIf(ConditionId),
}

impl<'a> Script<'a> {
    /// `taken` is what else the file names, such as its imports.
    pub fn new(sdk: &'a Sdk, program: &Program, taken: impl IntoIterator<Item = String>) -> Self {
        let program = prepared(&sdk.model, program);
        let mut script = Script {
            sdk,
            runs: runs(&program),
            program,
            current: Cell::new(0),
            settings: BTreeMap::new(),
            conditions: BTreeMap::new(),
            steps: BTreeMap::new(),
            escaping: BTreeSet::new(),
            taken: RefCell::new(taken.into_iter().collect()),
        };
        script.name_settings_and_conditions();
        script.name_steps();
        script
    }

    fn name_settings_and_conditions(&mut self) {
        let program = &self.program;
        let mut conditions = BTreeSet::from_iter(self.runs.iter().filter_map(|run| run.condition));
        let mut used = BTreeSet::new();
        for expr in program.expressions() {
            match expr.form {
                Form::If(id, ..) => conditions.insert(id),
                Form::Setting(id) | Form::Match(id, _) => used.insert(id),
                _ => false,
            };
        }
        let mut tests = Vec::from_iter(conditions.iter().map(|id| &program.conditions[id.0].test));
        while let Some(test) = tests.pop() {
            match test {
                Test::Named(id) if conditions.insert(*id) => {
                    tests.push(&program.conditions[id.0].test);
                }
                Test::Always(_) | Test::Named(_) => {}
                Test::IsSet(id) | Test::Is(id, _) => used.extend([*id]),
                Test::Same(a, b) => used.extend([*a, *b]),
                Test::Not(inner) => tests.push(inner),
                Test::All(all) | Test::Any(all) => tests.extend(all),
            }
        }
        for &id in &used {
            let key = &program.settings[id.0].key;
            let name = self.fresh(&[key, &format!("{key} setting")]);
            self.settings.insert(id, name);
        }
        for id in conditions {
            let name = &program.conditions[id.0].name;
            let name = self.fresh(&[name, &format!("{name} holds")]);
            self.conditions.insert(id, name);
        }
    }

    fn name_steps(&mut self) {
        let mut used = BTreeSet::new();
        for run in &self.runs {
            let steps = run.steps.iter().flat_map(|&id| self.step(id).steps());
            let outputs = run.outputs.iter().map(|&at| &self.program.outputs[at]);
            let named = BTreeSet::from_iter(steps.chain(outputs.flat_map(|it| it.value.steps())));
            let escapes = |id: &&StepId| {
                self.program.steps[id.0].condition.is_some() && !run.steps.contains(id)
            };
            self.escaping.extend(named.iter().filter(escapes));
            used.extend(named);
        }
        for id in used {
            let step = self.step(id);
            let kind = match step.decl() {
                Decl::Function(_) => "result",
                decl => &self.sdk.model.header(decl).name,
            };
            let name = self.fresh(&[&step.name, &format!("{} {kind}", step.name)]);
            self.steps.insert(id, name);
        }
    }

    /// A variable that is not taken: the first of `wishes` that is free, or the last with a number.
    pub fn fresh(&self, wishes: &[&str]) -> String {
        let last = wishes[wishes.len() - 1];
        let texts = wishes.iter().map(|&it| it.to_owned());
        let texts = texts.chain((2..).map(|number| format!("{last} {number}")));
        let mut names = texts.flat_map(|text| self.sdk.names.variables([text.as_str()], &[]));
        let name = names.find(|name| self.taken.borrow_mut().insert(name.clone()));
        name.expect("the numbers do not end")
    }

    pub fn step(&self, id: StepId) -> &Step {
        &self.program.steps[id.0]
    }

    /// `None` where nothing refers to the step.
    pub fn variable(&self, id: StepId) -> Option<&str> {
        self.steps.get(&id).map(String::as_str)
    }

    /// The variable of a step that is referred to.
    pub fn name(&self, id: StepId) -> &str {
        &self.steps[&id]
    }

    /// That variable where it is known to be set, with a `!` if a type checker cannot see so.
    pub fn asserted(&self, id: StepId) -> String {
        match self.certainty(id) {
            Certainty::Always | Certainty::Assigned => self.name(id).to_owned(),
            _ => format!("{}!", self.name(id)),
        }
    }

    /// What keeps a step's value in its variable, if it has one. `keyword` would declare that.
    pub fn target(&self, id: StepId, keyword: &str) -> Code {
        let keyword = if self.escapes(id) { "" } else { keyword };
        let target = self.variable(id).map(|name| code![keyword, name, " = "]);
        target.unwrap_or_default()
    }

    /// The receiver and the method's name, if the step calls one.
    pub fn method(&self, step: &Step) -> Option<(StepId, &'a str)> {
        match step.action {
            Action::Call(function) => step.receiver.zip(self.sdk.names.method(function)),
            _ => None,
        }
    }

    /// Whether its variable is declared before the block that sets it.
    pub fn escapes(&self, id: StepId) -> bool {
        self.escaping.contains(&id)
    }

    pub fn certainty(&self, id: StepId) -> Certainty {
        let run = &self.runs[self.current.get()];
        match self.step(id).condition.filter(|_| self.escapes(id)) {
            None => Certainty::Always,
            Some(_) if run.steps.contains(&id) => Certainty::Assigned,
            same if same == run.condition => Certainty::Implied,
            Some(condition) => Certainty::OnlyIf(condition),
        }
    }

    pub fn setting(&self, id: SettingId) -> (&str, &Setting) {
        (&self.settings[&id], &self.program.settings[id.0])
    }

    pub fn condition(&self, id: ConditionId) -> &str {
        &self.conditions[&id]
    }

    pub fn own_type(&self, expr: &Expr) -> Type {
        self.program.own_type(&self.sdk.model, expr)
    }

    /// Whether it is an output of `Any`, whose parts can be taken as it is.
    pub fn is_untyped_output(&self, expr: &Expr) -> bool {
        matches!(expr.form, Form::Read(_) | Form::Part(..)) && self.own_type(expr) == Type::Any
    }

    /// Whether it is a string or an integer that the program has at once, and so can write as text
    /// just as the engine would.
    pub fn is_plain_text(&self, expr: &Expr) -> bool {
        match &expr.form {
            Form::Literal(Literal::String(_) | Literal::Int(_)) => true,
            Form::StackName | Form::ProjectName => true,
            Form::Setting(id) => {
                let setting = &self.program.settings[id.0];
                matches!(setting.ty, Type::String | Type::Int)
                    && !setting.secret
                    && !setting.may_be_absent()
            }
            _ => false,
        }
    }

    /// What a `Match` fails with.
    pub fn no_arm(&self, id: SettingId, arms: &[(String, Expr)]) -> String {
        let keys = Vec::from_iter(arms.iter().map(|(key, _)| key.as_str()));
        let key = &self.program.settings[id.0].key;
        format!("the setting {key} must be one of: {}", keys.join(", "))
    }
}

/// A conditional output goes in the last block with its condition, if all that it uses is there.
fn runs(program: &Program) -> Vec<Run> {
    fn last_for(runs: &mut Vec<Run>, condition: Option<ConditionId>) -> &mut Run {
        if runs.last().is_none_or(|run| run.condition != condition) {
            let (steps, outputs) = Default::default();
            runs.push(Run {
                condition,
                steps,
                outputs,
            });
        }
        let last = runs.len() - 1;
        &mut runs[last]
    }
    let mut runs = Vec::new();
    for (at, step) in program.steps.iter().enumerate() {
        last_for(&mut runs, step.condition).steps.push(StepId(at));
    }
    for (at, output) in program.outputs.iter().enumerate() {
        let latest = output.value.steps().max();
        let can_hold = |run: &&mut Run| {
            let has_all = run.steps.is_empty() || run.steps.last().copied() >= latest;
            run.condition.is_some() && run.condition == output.condition && has_all
        };
        match runs.iter_mut().rfind(can_hold) {
            Some(run) => run.outputs.push(at),
            None => last_for(&mut runs, output.condition).outputs.push(at),
        }
    }
    runs
}
