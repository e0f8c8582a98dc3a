//! Puts a program's statements in order. Each language says how one is written.

use std::collections::BTreeMap;

use pentaform_schema::Literal;

use super::code::{Code, code};
use super::logic::{Logic, logic};
use super::script::{Certainty, Script};
use super::strings::comment;
use super::{SettingId, StackOutput, StepId, Test};

/// What goes around a program's statements.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Frame<'a> {
    /// A project's whole main file.
    Main,
    /// A file with one function, for [`Sdk::main`](crate::layout::Sdk::main) to run under this name:
    /// lower-case letters and digits, starting with a letter, and no keyword.
    Part(&'a str),
    /// The imports and then the bare statements, to paste into a program.
    Snippet(&'a BTreeMap<StepId, StandIn>),
}

/// What a step stands for, in a program that has no form for that. Its action is not printed.
#[derive(Debug, Clone, PartialEq)]
pub enum StandIn {
    /// A resource that the user's program declares already.
    Declared,
    /// A user's component of this type.
    Component(String),
}

pub(crate) trait Printer {
    const COMMENT: &'static str = "//";
    const AND: &'static str = "&&";
    const OR: &'static str = "||";
    const NOT: &'static str = "!";
    const EQUALITY: [&'static str; 2] = ["==", "!="];
    const NOTHING: &'static str;

    fn scalar(&self, value: &Literal) -> String;

    /// What has to come before the first setting.
    fn before_settings(&mut self) -> Option<Code> {
        None
    }

    /// Reads it into its variable.
    fn setting(&mut self, id: SettingId) -> Code;

    /// Sets a condition's variable.
    fn condition(&mut self, name: &str, test: Code) -> Code;

    /// Declares the variable of a step that is set inside a block.
    fn before_block(&mut self, id: StepId) -> Option<Code>;

    fn block(&mut self, test: &str, body: Code) -> Code;

    fn fail(&mut self, message: &str) -> Code;

    fn step(&mut self, id: StepId) -> Code;

    fn component(&mut self, id: StepId, token: &str) -> Code;

    fn output(&mut self, output: &StackOutput) -> Code;

    /// What goes between two operands.
    fn operator(word: &'static str) -> Code {
        code![" ", word, Code::line(" ")]
    }

    /// For a test of a setting that may be absent, where the language cannot compare one as it is.
    fn optional_test(&self, _test: &Test, _holds: bool) -> Option<Logic> {
        None
    }
}

/// The statements, with an empty line between paragraphs.
pub(crate) fn body<P: Printer>(script: &Script, printer: &mut P, frame: Frame) -> Vec<Code> {
    let stand_in = |id| match frame {
        Frame::Snippet(all) => all.get(&id),
        _ => None,
    };
    let mut paragraphs = Vec::new();
    let mut lines = Vec::new();
    if !script.settings.is_empty() {
        lines.extend(printer.before_settings());
    }
    for &id in script.settings.keys() {
        let comment = comment(P::COMMENT, script.setting(id).1.description.as_deref());
        let statement = printer.setting(id);
        if comment.is_empty() && statement.width().is_some() {
            lines.push(statement);
        } else {
            end(&mut paragraphs, &mut lines);
            paragraphs.push(Code::lines(comment.into_iter().chain([statement])));
        }
    }
    end(&mut paragraphs, &mut lines);
    for (id, name) in &script.conditions {
        let logic = logic(script, printer, &script.program.conditions[id.0].test, true);
        lines.push(printer.condition(name, logic.code::<P>()));
    }
    end(&mut paragraphs, &mut lines);

    for (position, run) in script.runs.iter().enumerate() {
        script.current.set(position);
        let mut inside = Vec::new();
        for &id in &run.steps {
            let mut lines = guards(script, printer, id);
            lines.extend(match stand_in(id) {
                None => Some(printer.step(id)),
                Some(StandIn::Component(token)) => Some(printer.component(id, token)),
                Some(StandIn::Declared) => None,
            });
            end(&mut inside, &mut lines);
        }
        let outputs = run.outputs.iter().map(|&at| &script.program.outputs[at]);
        end(
            &mut inside,
            &mut outputs.map(|it| printer.output(it)).collect(),
        );
        let Some(condition) = run.condition else {
            paragraphs.extend(inside);
            continue;
        };
        let escaping = run.steps.iter().filter(|&&id| script.escapes(id));
        lines.extend(escaping.filter_map(|&id| printer.before_block(id)));
        lines.push(printer.block(script.condition(condition), spaced(inside)));
        end(&mut paragraphs, &mut lines);
    }
    paragraphs
}

fn end(paragraphs: &mut Vec<Code>, lines: &mut Vec<Code>) {
    if !lines.is_empty() {
        paragraphs.push(Code::lines(lines.drain(..)));
    }
}

pub(crate) fn spaced(paragraphs: impl IntoIterator<Item = Code>) -> Code {
    Code::join(paragraphs, code![Code::newline(), Code::newline()])
}

/// An option that is nothing counts as not given, so a missing parent or provider would go unseen.
fn guards<P: Printer>(script: &Script, printer: &mut P, id: StepId) -> Vec<Code> {
    let step = script.step(id);
    let guards = step.options.owners().filter_map(|owner| {
        let Certainty::OnlyIf(condition) = script.certainty(owner) else {
            return None;
        };
        let (name, owner) = (script.condition(condition), &script.step(owner).name);
        let fail = printer.fail(&format!("{} needs {owner}, which is not made", step.name));
        Some(printer.block(&format!("{}{name}", P::NOT), fail))
    });
    guards.collect()
}
