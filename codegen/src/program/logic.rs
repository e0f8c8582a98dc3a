//! A condition as a boolean expression.

use pentaform_schema::Literal;

use super::code::{Code, code};
use super::print::Printer;
use super::script::Script;
use super::{SettingId, Test};

/// A boolean expression, and how loosely it binds.
pub(crate) enum Logic {
    Atom(Code),
    Comparison(Code),
    All(Vec<Logic>),
    Any(Vec<Logic>),
}

/// The test, or its opposite unless it `holds`.
pub(super) fn logic<P: Printer>(script: &Script, printer: &P, test: &Test, holds: bool) -> Logic {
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
    pub(super) fn code<P: Printer>(self) -> Code {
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
