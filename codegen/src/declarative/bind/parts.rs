//! The part of a list or map that a key chooses, where the key may depend on a setting.

use pentaform_schema::document::Node;
use pentaform_schema::{Literal, STACK_SETTING, Type, did_you_mean};

use super::conditions::joined;
use super::values::{Place, Selector, absent, common_type, may_be_unset};
use super::{Binder, Bound, Fault, expr, fault};
use crate::declarative::Parameter;
use crate::declarative::draft::{Kind, Term};
use crate::program::{Expr, Form, SettingId, Test};

const FIXED_KEYS: &str = "a key or an index can depend only on settings that are not secret";

impl<'d> Binder<'_, 'd> {
    /// A key or an index, as text.
    pub(super) fn key(&mut self, term: &Term<'d>) -> Bound<'d, Expr> {
        match &term.kind {
            Kind::Scalar(key) if key.is_i64() || key.is_boolean() => {
                let key = Form::Literal(Literal::String(key.to_string()));
                Ok(expr(&Type::String, key))
            }
            _ => {
                let key = self.present(term, &Type::String)?;
                Ok(self.as_choice(key))
            }
        }
    }

    /// Choices are made by settings, and the stack's name is also one of those.
    pub(super) fn as_choice(&mut self, value: Expr) -> Expr {
        if !matches!(value.form, Form::StackName) {
            return value;
        }
        let settings = &mut self.program.settings;
        let position = settings.iter().position(|it| it.key == STACK_SETTING);
        let position = position.unwrap_or_else(|| {
            settings.push(Parameter::text(STACK_SETTING.to_owned()).setting(Type::String, None));
            settings.len() - 1
        });
        expr(&Type::String, Form::Setting(SettingId(position)))
    }

    /// A part of a list or a map that is written out.
    pub(super) fn part(
        &mut self,
        term: &Term<'d>,
        first: &Selector<'d>,
        rest: &[Selector<'d>],
        place: Place,
    ) -> Bound<'d, Expr> {
        let parts: Vec<(String, &Term<'d>)> = match &term.kind {
            Kind::Map(entries) => entries.iter().map(|(k, v)| (k.to_string(), v)).collect(),
            Kind::List(items) => (0..)
                .map(|index: usize| index.to_string())
                .zip(items)
                .collect(),
            _ => return fault(first.at, "only a list or a map has parts", "remove the key"),
        };
        let with_key = |key: &Expr| Selector {
            at: first.at,
            key: key.clone(),
        };
        match &first.key.form {
            Form::Literal(Literal::String(key)) => match parts.iter().find(|it| it.0 == *key) {
                Some((_, part)) => self.value(part, rest, place),
                None => Err(vec![Fault {
                    at: first.at,
                    message: format!("there is no entry or element `{key}`"),
                    hint: did_you_mean(key, parts.iter().map(|it| &*it.0), "add it"),
                    is_missing_key: true,
                }]),
            },
            Form::If(condition, yes, no) => self.choice(*condition, place, |this, holds, place| {
                this.part(term, &with_key(if holds { yes } else { no }), rest, place)
            }),
            Form::Setting(setting) if !self.program.settings[setting.0].secret => {
                self.arms(first.at, *setting, &parts, place, &|this, part, place| {
                    this.value(part, rest, place)
                })
            }
            Form::Match(setting, keys) => {
                self.arms(first.at, *setting, keys, place, &|this, key, place| {
                    this.part(term, &with_key(key), rest, place)
                })
            }
            _ => fault(
                first.at,
                FIXED_KEYS,
                "use a setting, or convert the program",
            ),
        }
    }

    /// A value for each text that the setting may be. A mapping's rows need not all have the same
    /// keys, so an arm that does not fit is an error only if the setting chooses it.
    fn arms<T>(
        &mut self,
        at: &'d Node,
        setting: SettingId,
        cases: &[(String, T)],
        place: Place,
        arm: &dyn Fn(&mut Self, &T, Place) -> Bound<'d, Expr>,
    ) -> Bound<'d, Expr> {
        let (mut arms, mut unset, mut faults) = (Vec::new(), Vec::new(), Vec::new());
        for (key, case) in cases {
            match arm(self, case, place) {
                Ok(value) if matches!(value.form, Form::Absent) => {
                    unset.push(Test::Is(setting, Literal::String(key.clone())));
                }
                Ok(value) if may_be_unset(&value) => {
                    let message = "an entry that a setting chooses cannot be unset by a condition";
                    return fault(at, message, "put the condition around the whole choice");
                }
                Ok(value) => arms.push((key.clone(), value)),
                Err(more) if more.iter().all(|it| it.is_missing_key) => faults.extend(more),
                Err(more) => return Err(more),
            }
        }
        match common_type(arms.iter().map(|(_, value)| value)) {
            _ if arms.is_empty() && !faults.is_empty() => Err(faults),
            _ if arms.is_empty() && !unset.is_empty() => Ok(absent(place)),
            _ if arms.is_empty() => fault(at, "there is nothing to choose from", "add an entry"),
            Some(ty) => Ok(self.chosen(&ty, setting, arms, unset)),
            None => self.arms(at, setting, cases, Some(&Type::Any), arm),
        }
    }

    /// Code evaluates every entry of a table, so one that uses a conditional step stands in an `If`.
    fn chosen(
        &mut self,
        ty: &Type,
        setting: SettingId,
        arms: Vec<(String, Expr)>,
        unset: Vec<Test>,
    ) -> Expr {
        let is_guarded =
            |(_, arm): &(_, Expr)| arm.steps().any(|it| self.conditional.contains(&it));
        let (mut guarded, mut table): (Vec<_>, Vec<_>) = arms.into_iter().partition(is_guarded);
        if table.is_empty() {
            table.extend(guarded.pop());
        }
        let guarded = guarded.into_iter().map(|(key, arm)| {
            (
                format!("is {key}"),
                Test::Is(setting, Literal::String(key)),
                arm,
            )
        });
        let unset = (!unset.is_empty()).then(|| {
            (
                "isUnset".to_owned(),
                joined(false, unset),
                expr(ty, Form::Absent),
            )
        });
        let table = expr(ty, Form::Match(setting, table));
        guarded
            .chain(unset)
            .fold(table, |otherwise, (name, test, arm)| {
                let condition = self.push_condition(&name, test);
                expr(ty, Form::If(condition, Box::new(arm), Box::new(otherwise)))
            })
    }
}
