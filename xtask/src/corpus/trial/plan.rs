//! Writes a package's programs: which steps there are, and what is read back from each.

use std::collections::{BTreeMap, BTreeSet};

use pentaform_codegen::layout::declaration_in;
use pentaform_codegen::program::{Expr, Field, Form, Program, Read, StackOutput, StepId};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::{Model, Owner, PackageId, Property, ResourceKind, Type};

use super::expect::{Oracle, repeats};
use super::reads::{self, Reads};
use super::values::{Action, Maker, Style, Subject, is_needed};
use super::{Expectation, Place, Trial};

/// A package with more resources than this is sampled, and likewise its functions.
const LARGE: usize = 64;
const SAMPLE: usize = 24;
/// How many further steps a subject gets to cover enum members and variants: if sampled, and if not.
const ROUNDS: (usize, usize) = (2, 256);
/// Compilers slow down on long functions, so a program ends once it has this many outputs.
const OUTPUTS_IN_A_PROGRAM: usize = 100;

struct Planner<'a> {
    model: &'a Model,
    tag: &'a str,
    maker: Maker<'a>,
    oracle: Oracle<'a>,
    reads: Reads,
    /// The types of nested values that have gone through an `apply`.
    applied: BTreeSet<Type>,
    configs: BTreeMap<PackageId, Properties>,
    outputs: Vec<StackOutput>,
    trial: Trial,
}

pub fn plan(model: &Model, package: PackageId, tag: &str) -> Trial {
    let mut planner = Planner {
        model,
        tag,
        maker: Maker::new(model, tag),
        oracle: Oracle {
            model,
            outcomes: Vec::new(),
        },
        reads: Reads::default(),
        applied: BTreeSet::new(),
        configs: BTreeMap::new(),
        outputs: Vec::new(),
        trial: Trial::default(),
    };
    let provider = model[package].provider;
    let resources = model.resource_ids();
    let resources = resources.filter(|&id| model[id].header.package == package && id != provider);
    let functions = model.function_ids();
    let functions =
        functions.filter(|&id| model[id].header.package == package && model[id].receiver.is_none());
    planner.exercise_all("resources", resources.map(Action::Declare).collect());
    planner.exercise_all("functions", functions.map(Action::Call).collect());
    planner.exercise((Action::Declare(provider), None), ROUNDS.0);
    planner.end_program();
    planner.trial
}

impl Planner<'_> {
    fn exercise_all(&mut self, kind: &str, all: Vec<Action>) {
        let (count, rounds) = match all.len() > LARGE {
            true => (SAMPLE, ROUNDS.0),
            false => (all.len(), ROUNDS.1),
        };
        let subjects = (0..count).map(|position| all[position * all.len() / count]);
        let done = subjects
            .filter(|&it| self.exercise((it, None), rounds))
            .count();
        if !all.is_empty() {
            (self.trial.extent).push(format!("{done}/{} {kind}", all.len()));
        }
    }

    /// False if no program can give it its required inputs.
    fn exercise(&mut self, subject: Subject, rounds: usize) -> bool {
        let (action, receiver) = subject;
        if receiver.is_none() && self.outputs.len() >= OUTPUTS_IN_A_PROGRAM {
            self.end_program();
        }
        let owner = inputs_of(action);
        let Some(inputs) = self.maker.inputs(owner, Style::Full) else {
            return false;
        };
        let (set, first) = (inputs.len(), self.step(subject, inputs));
        self.read_back(first, true);
        self.relay(subject, first);

        let least = self.maker.inputs(owner, Style::Least).unwrap_or_default();
        let hollow = self.maker.inputs(owner, Style::Hollow);
        let others = [
            self.maker.inputs(owner, Style::Zero).filter(|_| set > 0),
            hollow.filter(|hollow| hollow.len() > least.len()),
            Some(least).filter(|least| least.len() < set),
        ];
        for inputs in others.into_iter().flatten() {
            let step = self.step(subject, inputs);
            self.read_back(step, false);
        }
        for _ in 0..rounds {
            if !self.maker.has_more(owner) {
                break;
            }
            let before = self.maker.coverage();
            let inputs = self.maker.inputs(owner, Style::Rest);
            let Some(inputs) = inputs.filter(|_| self.maker.coverage() > before) else {
                break;
            };
            let step = self.step(subject, inputs);
            self.read_set(step);
        }
        if let Action::Declare(id) = action {
            for method in &self.model[id].methods {
                self.exercise((Action::Call(method.function), Some(first)), rounds);
            }
        }
        true
    }

    /// Another step of the same kind, whose inputs are the outputs of `first` where it has them.
    fn relay(&mut self, subject: Subject, first: StepId) {
        let (action, _) = subject;
        let (model, owner) = (self.model, inputs_of(action));
        let mut inputs = self.maker.steps[first.0].inputs.clone();
        let mut is_telling = false;
        inputs.retain_mut(|Field { property, value }| {
            let input = &model.properties(owner)[*property];
            let outputs = outputs_of(model, action).into_iter();
            let mut outputs = outputs.flat_map(|it| self.properties(first, it));
            let Some((_, read)) =
                outputs.find(|(it, _)| it.name == input.name && it.ty == input.ty)
            else {
                return is_needed(input);
            };
            is_telling |= declaration_in(&input.ty).is_some()
                || matches!(input.ty, Type::List(_) | Type::Map(_) | Type::Any);
            let (ty, form) = (input.ty.clone(), Form::Read(read));
            *value = Expr { ty, form };
            true
        });
        if is_telling {
            self.step(subject, inputs);
        }
    }

    /// Adds a step, and expects its provider to receive the inputs. Those that it refers to, which
    /// the maker has added, are caught up with.
    fn step(&mut self, subject: Subject, inputs: Vec<Field>) -> StepId {
        let id = self.maker.add(subject, inputs);
        self.catch_up();
        id
    }

    fn catch_up(&mut self) {
        while let Some(step) = self.maker.steps.get(self.oracle.outcomes.len()).cloned() {
            let header = self.model.header(step.decl());
            let place = match Action::of(&step) {
                Action::Declare(id) if self.model[id].kind == ResourceKind::Provider => {
                    self.oracle.follow(&step, &Properties::new());
                    continue;
                }
                Action::Declare(_) => Place::Resource(step.name.clone()),
                Action::Call(_) => Place::Call(header.token.clone()),
            };
            let config = self.config(header.package);
            self.oracle.follow(&step, &config);
            let outcome = &self.oracle.outcomes[self.oracle.outcomes.len() - 1];
            self.trial.expectations.push(Expectation {
                label: format!("{} {}, as the provider got it: ", step.name, header.token),
                place,
                value: Value::Object(outcome.inputs.clone()),
            });
        }
    }

    /// Gives the package's default provider the settings that it cannot start without.
    fn config(&mut self, package: PackageId) -> Properties {
        let (model, owner) = (self.model, Owner::Inputs(self.model[package].provider));
        let config = self.configs.entry(package).or_insert_with(|| {
            // With a maker of its own, since settings cannot refer to a program's resources.
            let mut maker = Maker::new(model, self.tag);
            let fields = maker.inputs(owner, Style::Least);
            let fields = fields.filter(|_| maker.steps.is_empty());
            let written = self.oracle.written(owner, &fields.unwrap_or_default());
            let settings = Value::Object(written.clone()).to_json();
            (self.trial.settings).insert(model[package].name.clone(), settings);
            self.oracle.completed(owner, written)
        });
        config.clone()
    }

    /// The properties of a step's result, each with the way to it.
    fn properties(&self, step: StepId, owner: Owner) -> Vec<(&Property, Read)> {
        let path = Vec::new();
        let whole = Read { step, path };
        let properties = self.model.properties(owner).iter().enumerate();
        properties
            .map(|(position, it)| (it, reads::property(self.model, &whole, owner, position)))
            .collect()
    }

    /// Every output of a subject's first step is read both ways. Of a later one, those that can
    /// differ are read through an `apply`, which takes the typed path too.
    fn read_back(&mut self, step: StepId, is_first: bool) {
        for (read, is_repeated) in self.results(step) {
            if is_first || is_repeated {
                self.read_whole(read, is_first);
            }
        }
    }

    /// Reads only the outputs that repeat an input which is set.
    fn read_set(&mut self, step: StepId) {
        for (read, is_repeated) in self.results(step) {
            if is_repeated && self.oracle.read(&read) != Value::Null {
                self.read_whole(read, false);
            }
        }
    }

    /// What a step gives, and whether each repeats an input.
    fn results(&self, step: StepId) -> Vec<(Read, bool)> {
        let (model, action) = (self.model, Action::of(&self.maker.steps[step.0]));
        let mut results = Vec::new();
        if matches!(action, Action::Call(id) if model[id].result.is_some()) {
            let path = Vec::new();
            results.push((Read { step, path }, false));
        }
        let is_provider =
            matches!(action, Action::Declare(id) if model[id].kind == ResourceKind::Provider);
        let owners = outputs_of(model, action).into_iter();
        for (output, read) in owners.flat_map(|owner| self.properties(step, owner)) {
            let is_repeated = repeats(model, inputs_of(action), output);
            // An explicit provider has its inputs for outputs, and nothing else.
            if is_repeated || !is_provider {
                results.push((read, is_repeated));
            }
        }
        results
    }

    fn read_whole(&mut self, read: Read, both_ways: bool) {
        let (ty, value) = (self.type_of(&read), self.oracle.read(&read));
        let is_applied = self.output(&read, true);
        if both_ways || !is_applied {
            self.output(&read, false);
        }
        // The properties of a function's result are read on their own.
        if read.path.is_empty() && matches!(ty, Type::Object(_)) {
            return;
        }
        for leaf in self.reads.leaves(self.model, &read, &ty, &value) {
            self.output(&leaf, false);
            if self.applied.insert(self.type_of(&leaf)) {
                self.output(&leaf, true);
            }
        }
    }

    fn type_of(&self, read: &Read) -> Type {
        match (read.path.last(), Action::of(&self.maker.steps[read.step.0])) {
            (Some(access), _) => access.ty.clone(),
            (None, Action::Call(id)) => self.model[id].result.clone().unwrap_or(Type::Any),
            (None, Action::Declare(id)) => Type::Resource(id),
        }
    }

    /// False where the echo provider leaves out what the schema requires, so that no callback can
    /// be given the value.
    fn output(&mut self, read: &Read, through_apply: bool) -> bool {
        let value = self.oracle.read(read);
        let is_whole = match value {
            Value::Null => read.is_optional(),
            _ => (self.oracle).fits(&self.type_of(read), &value, |it| it.required),
        };
        if through_apply && !is_whole {
            return false;
        }
        let step = &self.maker.steps[read.step.0];
        let name = format!("{}out{}", self.tag, self.trial.expectations.len());
        let (token, path) = (
            &self.model.header(step.decl()).token,
            reads::describe(self.model, read),
        );
        let way = if through_apply {
            "an apply"
        } else {
            "its path"
        };
        // What a callback makes of a value with a secret in it is all secret.
        let is_secret = through_apply && value.has_secret();
        self.trial.expectations.push(Expectation {
            label: format!("{name} {token}, through {way}: {path}"),
            place: Place::Output(name.clone()),
            value: value.secret_if(is_secret),
        });
        self.outputs.push(StackOutput {
            name,
            value: Expr::new(Type::Any, Form::Read(read.clone())),
            condition: None,
            through_apply,
        });
        true
    }

    fn end_program(&mut self) {
        self.catch_up();
        self.oracle.outcomes.clear();
        self.trial.programs.push(Program {
            steps: self.maker.take_steps(),
            outputs: std::mem::take(&mut self.outputs),
            ..Program::default()
        });
    }
}

fn inputs_of(action: Action) -> Owner {
    match action {
        Action::Declare(id) => Owner::Inputs(id),
        Action::Call(id) => Owner::Arguments(id),
    }
}

/// `None` for a function whose result is no object.
fn outputs_of(model: &Model, action: Action) -> Option<Owner> {
    match action {
        Action::Declare(id) => Some(Owner::Outputs(id)),
        Action::Call(id) => match model[id].result {
            Some(Type::Object(result)) => Some(Owner::Object(result)),
            _ => None,
        },
    }
}
