//! Conditions, which the settings decide before anything is declared.

use pentaform_schema::document::Node;
use pentaform_schema::{Literal, Type};

use super::literals::typed_literal;
use super::{Binder, Bound, every, fault};
use crate::declarative::draft::Check;
use crate::program::{Condition, ConditionId, Expr, Form, Setting, SettingId, Test};

impl<'d> Binder<'_, 'd> {
    pub(super) fn condition(&mut self, check: &Check<'d>) -> Bound<'d, ConditionId> {
        let Check::Named(position, at) = *check else {
            return self.add_condition("condition", check);
        };
        match self.conditions.get(&position) {
            Some(Some(known)) => return Ok(*known),
            Some(None) => return fault(at, "this condition needs itself", "remove the reference"),
            None => self.conditions.insert(position, None),
        };
        let (name, check) = &self.draft.conditions[position];
        let bound = self.nested(at, |this| this.add_condition(name, check));
        // Its faults are reported once, from here.
        let id = bound.as_ref().ok().copied();
        let id = id.unwrap_or_else(|| self.push_condition(name, Test::Always(false)));
        self.conditions.insert(position, Some(id));
        bound
    }

    fn add_condition(&mut self, name: &str, check: &Check<'d>) -> Bound<'d, ConditionId> {
        let test = self.test(check)?;
        Ok(self.push_condition(name, test))
    }

    pub(super) fn push_condition(&mut self, name: &str, test: Test) -> ConditionId {
        let name = name.to_owned();
        self.program.conditions.push(Condition { name, test });
        ConditionId(self.program.conditions.len() - 1)
    }

    fn test(&mut self, check: &Check<'d>) -> Bound<'d, Test> {
        Ok(match check {
            Check::Named(..) => {
                let id = self.condition(check)?;
                match self.program.conditions[id.0].test {
                    Test::Always(holds) => Test::Always(holds),
                    _ => Test::Named(id),
                }
            }
            Check::Not(inner) => not(self.test(inner)?),
            Check::All(each) => joined(true, every(each.iter().map(|it| self.test(it)))?),
            Check::Any(each) => joined(false, every(each.iter().map(|it| self.test(it)))?),
            Check::Equals(sides) => {
                let (left, right) = (self.natural(&sides.0)?, self.natural(&sides.1)?);
                let [left, right] = [left, right].map(|side| self.as_choice(side));
                let test = self.equality(sides.0.at, &left, &right)?;
                let is_choice = |side: &Expr| matches!(side.form, Form::If(..) | Form::Match(..));
                self.choices
                    .extend([left, right].into_iter().filter(is_choice));
                test
            }
        })
    }

    fn equality(&mut self, at: &'d Node, left: &Expr, right: &Expr) -> Bound<'d, Test> {
        let settings = &self.program.settings;
        let is_plain = |id: &SettingId| !settings[id.0].secret;
        let is_scalar = |id: &SettingId| is_plain(id) && settings[id.0].ty != Type::Any;
        Ok(match (&left.form, &right.form, &left, &right) {
            (Form::If(id, yes, no), _, _, other) | (_, Form::If(id, yes, no), other, _) => {
                let cases = [(Test::Named(*id), &**yes), (not(Test::Named(*id)), &**no)];
                self.by_case(at, cases.into(), other)?
            }
            (Form::Match(id, arms), _, _, other) | (_, Form::Match(id, arms), other, _) => {
                let chosen = |key: &String| Test::Is(*id, Literal::String(key.clone()));
                let cases = arms.iter().map(|(key, value)| (chosen(key), value));
                self.by_case(at, cases.collect(), other)?
            }
            (Form::Absent, Form::Absent, ..) => Test::Always(true),
            (Form::Absent, Form::Literal(_), ..) | (Form::Literal(_), Form::Absent, ..) => {
                Test::Always(false)
            }
            (Form::Literal(a), Form::Literal(b), ..) => {
                Test::Always(typed_literal(&b.to_json(), &left.ty).as_ref() == Some(a))
            }
            (Form::Setting(id), Form::Absent, ..) | (Form::Absent, Form::Setting(id), ..)
                if is_plain(id) =>
            {
                match settings[id.0].required || settings[id.0].default.is_some() {
                    true => Test::Always(false),
                    false => not(Test::IsSet(*id)),
                }
            }
            (Form::Setting(id), Form::Literal(value), ..)
            | (Form::Literal(value), Form::Setting(id), ..)
                if is_scalar(id) =>
            {
                // As text, `true` would not be the `True` that a stack may have.
                let Setting { key, ty, .. } = &settings[id.0];
                let is_flag_as_text = *ty == Type::String && matches!(value, Literal::Bool(_));
                match typed_literal(&value.to_json(), ty).filter(|_| !is_flag_as_text) {
                    Some(value) => Test::Is(*id, value),
                    None => {
                        let message = format!("`{key}` is compared with {value}, of another type");
                        return fault(
                            at,
                            message,
                            "give the setting that type, or quote the value",
                        );
                    }
                }
            }
            (Form::Setting(a), Form::Setting(b), ..)
                if is_scalar(a) && is_scalar(b) && left.ty == right.ty =>
            {
                Test::Same(*a, *b)
            }
            _ => {
                let message = "a condition can compare only literals, entries of a mapping, and \
                               settings of one scalar type that are not secret";
                return fault(at, message, "compare a setting, or convert the program");
            }
        })
    }

    fn by_case(
        &mut self,
        at: &'d Node,
        cases: Vec<(Test, &Expr)>,
        other: &Expr,
    ) -> Bound<'d, Test> {
        let cases = cases.into_iter().map(|(chosen, value)| {
            let equal = self.nested(at, |this| this.equality(at, value, other))?;
            Ok(joined(true, vec![chosen, equal]))
        });
        Ok(joined(false, every(cases)?))
    }
}

fn not(test: Test) -> Test {
    match test {
        Test::Always(holds) => Test::Always(!holds),
        Test::Not(inner) => *inner,
        other => Test::Not(Box::new(other)),
    }
}

/// All of `tests` or any of them, without those that are settled.
pub(super) fn joined(all: bool, mut tests: Vec<Test>) -> Test {
    tests.retain(|test| !matches!(test, Test::Always(holds) if *holds == all));
    match &tests[..] {
        _ if tests.iter().any(|test| matches!(test, Test::Always(_))) => Test::Always(!all),
        [] => Test::Always(all),
        [_] => tests.remove(0),
        _ if all => Test::All(tests),
        _ => Test::Any(tests),
    }
}
