//! Gives a draft its types, by the schemas.

mod conditions;
mod fit;
mod literals;
mod parts;
mod references;
mod values;

use std::collections::{BTreeSet, HashMap, HashSet};

use pentaform_schema::document::{Document, Node};
use pentaform_schema::{Model, Owner, Type};

use super::draft::{self, Draft, Kind, Term};
use super::{Dialect, order};
use crate::program::{
    Action, ConditionId, Expr, Form, Options, Program, SettingId, StackOutput, Step, StepId,
};

/// Variables are written out where they are used, so a short file can stand for a huge program.
const MAX_VALUES: usize = 1_000_000;
const MAX_DEPTH: usize = 150;

/// What is wrong with one value. A union tries its variants, so it is not reported at once.
struct Fault<'d> {
    at: &'d Node,
    message: String,
    hint: String,
    /// A list or map that is written out lacks the key.
    is_missing_key: bool,
}

type Bound<'d, T> = Result<T, Vec<Fault<'d>>>;

fn fault<'d, T>(at: &'d Node, message: impl ToString, hint: impl ToString) -> Bound<'d, T> {
    Err(vec![Fault {
        at,
        message: message.to_string(),
        hint: hint.to_string(),
        is_missing_key: false,
    }])
}

/// All the results, or the faults of all.
fn every<'d, T>(results: impl IntoIterator<Item = Bound<'d, T>>) -> Bound<'d, Vec<T>> {
    let (mut values, mut faults, mut is_sound) = (Vec::new(), Vec::new(), true);
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(more) => {
                faults.extend(more);
                is_sound = false;
            }
        }
    }
    is_sound.then_some(values).ok_or(faults)
}

struct Binder<'b, 'd> {
    model: &'b Model,
    dialect: Dialect,
    draft: &'b Draft<'d>,
    program: Program,
    /// Where each of the draft's steps is in the program.
    positions: Vec<StepId>,
    /// The steps of the program that have a condition.
    conditional: BTreeSet<StepId>,
    settings: HashMap<(usize, Type), SettingId>,
    /// By position in the draft; `None` while it is being bound.
    conditions: HashMap<usize, Option<ConditionId>>,
    choices: Vec<Expr>,
    /// Long text counts as several.
    values: usize,
    depth: usize,
    /// Where a limit was passed, and which. From then on every value fails at once.
    excess: Option<(&'d Node, String)>,
}

/// What it gives is of no use once it has reported an error.
pub fn program(
    document: &Document,
    model: &Model,
    dialect: Dialect,
    draft: &Draft,
) -> (Program, Vec<Expr>) {
    let places = (draft.steps.iter().map(|step| step.at))
        .chain(draft.outputs.iter().map(|output| output.value.at));
    let mut lines = document.lines(&Vec::from_iter(places));
    let output_lines = lines.split_off(draft.steps.len());
    let Some(order) = order::steps(document, draft, &lines) else {
        return Default::default();
    };
    let mut binder = Binder {
        model,
        dialect,
        draft,
        program: Program::default(),
        positions: vec![StepId(0); order.len()],
        conditional: BTreeSet::new(),
        settings: HashMap::new(),
        conditions: HashMap::new(),
        values: 0,
        depth: 0,
        choices: Vec::new(),
        excess: None,
    };
    for (position, &step) in order.iter().enumerate() {
        binder.positions[step] = StepId(position);
        if draft.steps[step].condition.is_some() {
            binder.conditional.insert(StepId(position));
        }
    }
    let steps = order
        .iter()
        .map(|&at| binder.step(&draft.steps[at], lines[at]));
    let steps = every(steps);
    let mut outputs = Vec::from_iter(output_lines.into_iter().zip(&draft.outputs));
    outputs.sort_by_key(|(line, _)| *line);
    let outputs = every(outputs.iter().map(|(_, output)| binder.output(output)));
    let faults = [steps.as_ref().err(), outputs.as_ref().err()];
    for fault in faults.into_iter().flatten().flatten() {
        document.error(fault.at, &fault.message, &fault.hint);
    }
    if let Some((at, message)) = binder.excess {
        document.error(at, message, "use fewer or smaller variables");
    }
    report_twins(document, draft);
    let program = Program {
        steps: steps.unwrap_or_default(),
        outputs: outputs.into_iter().flatten().flatten().collect(),
        ..binder.program
    };
    (program, binder.choices)
}

/// Those under a condition may share a name, if only one of them is made.
fn report_twins(document: &Document, draft: &Draft) {
    let mut seen = HashSet::new();
    for step in draft.steps.iter().filter(|step| step.condition.is_none()) {
        if let draft::Action::Declare(resource) = step.action
            && !seen.insert((resource, &step.name, step.options.parent.map(|it| it.0)))
        {
            let message = format!("another resource of this type is named `{}`", step.name);
            document.error(step.at, message, "rename or remove one of them");
        }
    }
}

impl<'d> Binder<'_, 'd> {
    fn step(&mut self, step: &draft::Step<'d>, line: usize) -> Bound<'d, Step> {
        let (action, inputs) = match &step.action {
            draft::Action::Declare(id) => {
                let inputs = self.inputs(&step.inputs, Owner::Inputs(*id))?;
                (Action::Declare(*id), inputs)
            }
            draft::Action::Call(id) => {
                let inputs = self.inputs(&step.inputs, Owner::Arguments(*id))?;
                (Action::Call(*id), inputs)
            }
            draft::Action::Find(id, wanted) => {
                let wanted = self.present(wanted, &Type::String)?;
                (Action::Find(*id, Box::new(wanted)), Vec::new())
            }
        };
        let placed = |step: StepId| self.positions[step.0];
        let given = &step.options;
        let options = Options {
            parent: given.parent.map(placed),
            provider: given.provider.map(placed),
            deleted_with: given.deleted_with.map(placed),
            depends_on: self.awaited(&given.depends_on),
            ..given.clone()
        };
        let condition = step.condition.as_ref().map(|it| self.condition(it));
        Ok(Step {
            name: step.name.clone(),
            action,
            receiver: None,
            inputs,
            options,
            condition: condition.transpose()?,
            line,
        })
    }

    fn inputs(&mut self, term: &Term<'d>, owner: Owner) -> Bound<'d, Vec<crate::program::Field>> {
        match &term.kind {
            Kind::Map(entries) => self.fields(term.at, entries, owner),
            Kind::Variable(variable) => {
                let draft = self.draft;
                self.nested(term.at, |it| {
                    it.inputs(&draft.variables[*variable].1, owner)
                })
            }
            _ => fault(term.at, "expected an object", "name each property here"),
        }
    }

    /// `None` for one that is never set.
    fn output(&mut self, output: &draft::Output<'d>) -> Bound<'d, Option<StackOutput>> {
        let mut value = self.natural(&output.value)?;
        let condition = output.condition.as_ref().map(|it| self.condition(it));
        let mut condition = condition.transpose()?;
        if let Form::If(test, yes, no) = &value.form
            && condition.is_none()
            && matches!(no.form, Form::Absent)
        {
            (condition, value) = (Some(*test), (**yes).clone());
        }
        if matches!(value.form, Form::Absent) {
            return Ok(None);
        }
        if values::may_be_unset(&value) {
            let hint = "put the output under one condition, or give each branch a value";
            return fault(output.value.at, "a branch of this has no value", hint);
        }
        Ok(Some(StackOutput {
            name: output.name.to_owned(),
            value,
            condition,
            through_apply: false,
        }))
    }

    /// Counts one value, and does `work` one level down.
    fn nested<T>(
        &mut self,
        at: &'d Node,
        work: impl FnOnce(&mut Self) -> Bound<'d, T>,
    ) -> Bound<'d, T> {
        self.values += 1;
        if self.excess.is_none() && self.values > MAX_VALUES {
            let message = "with its variables written out, the program has over";
            self.excess = Some((at, format!("{message} {MAX_VALUES} values")));
        } else if self.excess.is_none() && self.depth == MAX_DEPTH {
            let message = "values, variables and conditions are nested over";
            self.excess = Some((at, format!("{message} {MAX_DEPTH} deep")));
        }
        if self.excess.is_some() {
            return Err(Vec::new());
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Nothing can wait for a call itself, so it waits for the resources that the call does.
    fn awaited(&self, steps: &[StepId]) -> Vec<StepId> {
        let mut pending = Vec::from_iter(steps.iter().rev().map(|step| step.0));
        let (mut seen, mut resources) = (HashSet::new(), Vec::new());
        while let Some(position) = pending.pop() {
            let step = &self.draft.steps[position];
            match (seen.insert(position), &step.action) {
                (false, _) => {}
                (true, draft::Action::Call(_)) => {
                    pending.extend(step.options.depends_on.iter().map(|step| step.0));
                    step.inputs.walk(&mut |term| {
                        if let Kind::Step(used) | Kind::Id(used) = term.kind {
                            pending.push(used);
                        }
                    });
                }
                (true, _) => resources.push(self.positions[position]),
            }
        }
        resources
    }
}

fn expr(ty: &Type, form: Form) -> Expr {
    let ty = ty.clone();
    Expr { ty, form }
}
