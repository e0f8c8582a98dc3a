//! Puts a program's statements in order. Each language says how one is written.

use std::collections::BTreeMap;

use pentaform_schema::Literal;

use super::code::{Code, code};
use super::script::{Certainty, Script};
use super::{Expr, Form, SettingId, StackOutput, StepId, Test};
use crate::text::is_invisible;

const COMMENT_WIDTH: usize = 72;

/// What goes around a program's statements.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Frame<'a> {
    /// A project's whole main file.
    Main,
    /// A file with one function, for [`Backend::main`](crate::Backend::main) to run under this name:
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

/// A boolean expression, and how loosely it binds.
pub(crate) enum Logic {
    Atom(Code),
    Comparison(Code),
    All(Vec<Logic>),
    Any(Vec<Logic>),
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

/// The test, or its opposite unless it `holds`.
fn logic<P: Printer>(script: &Script, printer: &P, test: &Test, holds: bool) -> Logic {
    let name = |id: &SettingId| script.setting(*id).0;
    let flag = |name: &str, holds| Logic::Atom(code![if holds { "" } else { P::NOT }, name]);
    let compare = |a: &str, b: &str| {
        Logic::Comparison(format!("{a} {} {b}", P::EQUALITY[usize::from(!holds)]).into())
    };
    let each =
        |tests: &[Test]| Vec::from_iter(tests.iter().map(|it| logic(script, printer, it, holds)));
    let constant = |value| Logic::Atom(printer.scalar(&Literal::Bool(value)).into());
    let optional = |id: &SettingId| script.setting(*id).1.may_be_absent();
    let is_optional = match test {
        Test::IsSet(_) => true,
        Test::Is(id, _) => optional(id),
        Test::Same(a, b) => optional(a) || optional(b),
        _ => false,
    };
    if is_optional && let Some(logic) = printer.optional_test(test, holds) {
        return logic;
    }
    match test {
        Test::Always(value) => constant(*value == holds),
        Test::Named(id) => flag(script.condition(*id), holds),
        Test::IsSet(id) => {
            let operator = P::EQUALITY[usize::from(holds)];
            Logic::Comparison(format!("{} {operator} {}", name(id), P::NOTHING).into())
        }
        Test::Is(id, Literal::Bool(value)) if !is_optional => flag(name(id), *value == holds),
        Test::Is(id, value) => compare(name(id), &printer.scalar(value)),
        Test::Same(a, b) => compare(name(a), name(b)),
        Test::Not(inner) => logic(script, printer, inner, !holds),
        Test::All(tests) | Test::Any(tests) => {
            let is_all = matches!(test, Test::All(_)) == holds;
            match (each(tests), is_all) {
                (none, _) if none.is_empty() => constant(is_all),
                (mut one, _) if one.len() == 1 => one.remove(0),
                (all, true) => Logic::All(all),
                (any, false) => Logic::Any(any),
            }
        }
    }
}

impl Logic {
    fn code<P: Printer>(self) -> Code {
        let (operands, word) = match self {
            Logic::Atom(code) | Logic::Comparison(code) => return code,
            Logic::All(operands) => (operands, P::AND),
            Logic::Any(operands) => (operands, P::OR),
        };
        let operands = operands.into_iter().map(|operand| match operand {
            Logic::Atom(code) | Logic::Comparison(code) => code,
            nested => code!["(", nested.code::<P>().flat(), ")"],
        });
        Code::join(operands, P::operator(word))
    }
}

/// Line comments in which no text can end the comment or pass for a tool's directive.
fn comment(marker: &str, text: Option<&str>) -> Vec<Code> {
    let words = text
        .unwrap_or_default()
        .split(|c: char| c.is_whitespace() || is_invisible(c));
    let mut lines: Vec<String> = Vec::new();
    for word in words.filter(|word| !word.is_empty()) {
        let is_directive = word.starts_with(['@', '+', '<'])
            || word.starts_with(char::is_lowercase) && word.contains(':')
            || ["noqa", "biome-"].iter().any(|it| word.starts_with(it));
        match lines.last_mut() {
            Some(line) if is_directive || line.len() + word.len() < COMMENT_WIDTH => {
                line.extend([" ", word]);
            }
            _ if is_directive => lines.push(format!("`{word}`")),
            _ => lines.push(word.to_owned()),
        }
    }
    Vec::from_iter(lines.iter().map(|line| code![marker, " ", line]))
}

/// A `Format` as its texts, and the values between them. There is one more text than values.
pub(crate) fn pieces(parts: &[Expr]) -> (Vec<String>, Vec<&Expr>) {
    let (mut texts, mut values) = (vec![String::new()], Vec::new());
    for part in parts {
        let last = texts.len() - 1;
        match &part.form {
            Form::Literal(value) => texts[last].push_str(&value.to_text()),
            _ => {
                values.push(part);
                texts.push(String::new());
            }
        }
    }
    (texts, values)
}

/// Whether a text is easier to read over several lines, and is safe there from editors and tools.
pub(crate) fn is_multiline(text: &str) -> bool {
    let is_hidden = |c: char| is_invisible(c) && c != '\n' && c != '\t';
    text.trim_matches('\n').contains('\n')
        && !text.contains(is_hidden)
        && !text
            .split('\n')
            .any(|line| line.ends_with(char::is_whitespace))
}

/// Each text with the value after it.
pub(crate) fn interleave(texts: impl IntoIterator<Item = String>, holes: &[String]) -> String {
    let holes = holes.iter().map(String::as_str).chain([""]);
    texts
        .into_iter()
        .zip(holes)
        .map(|(text, hole)| text + hole)
        .collect()
}
