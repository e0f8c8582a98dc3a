//! Settings, outputs and the parts of values, and how they fit the place where they stand.

use pentaform_schema::document::Node;
use pentaform_schema::{Literal, Owner, STACK_SETTING, Type, did_you_mean};

use super::conditions::joined;
use super::values::{Place, Selector, absent, common_type, may_be_unset};
use super::{Binder, Bound, Fault, expr, fault};
use crate::declarative::draft::{Action, Kind, Term};
use crate::declarative::{Parameter, ParameterKind, as_type};
use crate::program::{Access, Expr, Form, Key, Read, SettingId, Test};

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

    pub(super) fn parameter(
        &mut self,
        term: &Term<'d>,
        position: usize,
        path: &[Selector<'d>],
        place: Place,
    ) -> Bound<'d, Expr> {
        let parameter = &self.draft.parameters[position];
        let own = parameter.kind.ty();
        if let Some(first) = path.first().filter(|_| own != Type::Any) {
            return fault(first.at, "only a list or a map has parts", "remove the key");
        }
        // A setting is text until it is read, so it is read as the type that its place has.
        let wanted = match place {
            Some(Type::Enum(id)) => &self.model[*id].base,
            other => other.unwrap_or(&own),
        };
        let ty = match (parameter.kind, wanted) {
            (ParameterKind::List | ParameterKind::Json, _) => &own,
            (_, Type::String) => wanted,
            (ParameterKind::Integer | ParameterKind::Number, Type::Int | Type::Number) => wanted,
            (ParameterKind::Text, Type::Bool | Type::Int | Type::Number) if parameter.is_loose => {
                wanted
            }
            _ => &own,
        };
        let setting = expr(ty, Form::Setting(self.setting(term.at, position, ty)?));
        let value = self.untyped_part(setting, path)?;
        self.fit(term.at, value, place)
    }

    pub(super) fn setting(&mut self, at: &'d Node, of: usize, ty: &Type) -> Bound<'d, SettingId> {
        if let Some(known) = self.settings.get(&(of, ty.clone())) {
            return Ok(*known);
        }
        let parameter = &self.draft.parameters[of];
        let default = match &parameter.default {
            Some(number) if number.is_number() && *ty == Type::String => {
                Some(number.to_string().into())
            }
            Some(default) => match as_type(default, ty) {
                Some(default) => Some(default),
                None => return self.mismatch(at, ty, &parameter.kind.ty()),
            },
            None => None,
        };
        let id = SettingId(self.program.settings.len());
        let setting = parameter.setting(ty.clone(), default);
        self.program.settings.push(setting);
        self.settings.insert((of, ty.clone()), id);
        Ok(id)
    }

    pub(super) fn output_of(
        &mut self,
        term: &Term<'d>,
        step: usize,
        mut path: &[Selector<'d>],
        place: Place,
    ) -> Bound<'d, Expr> {
        let (model, id) = (self.model, self.positions[step]);
        let (mut ty, mut owner) = match self.draft.steps[step].action {
            Action::Call(function) => (model[function].result.clone().unwrap_or(Type::Any), None),
            Action::Declare(resource) | Action::Find(resource, _) => {
                (Type::Resource(resource), Some(Owner::Outputs(resource)))
            }
        };
        if owner.is_some() && path.is_empty() {
            let name = &self.draft.steps[step].name;
            let hint = format!("name one of its outputs, such as `${{{name}.id}}`");
            return match place {
                Some(wanted) if *wanted == ty => Ok(expr(wanted, Form::Resource(id))),
                _ => fault(term.at, "a whole resource cannot stand here", hint),
            };
        }
        let (mut accesses, mut optional) = (Vec::new(), false);
        while let [first, rest @ ..] = path {
            let name = fixed(first)?;
            let (key, inner) = match (owner.take(), &ty, name.parse()) {
                (None, Type::Any | Type::Union(_), _) => break,
                (None, Type::List(element), Ok(index)) => (Key::Index(index), &**element),
                (None, Type::Map(entry), _) => (Key::Entry(name.to_owned()), &**entry),
                (outputs, ty, _) => {
                    let fields = match ty {
                        Type::Object(id) => Some(Owner::Object(*id)),
                        _ => outputs,
                    };
                    let Some(owner) = fields else {
                        let message = format!("this output has no part `{name}`");
                        return fault(first.at, message, "a list takes an index, as in `[0]`");
                    };
                    let position = self.property(first.at, owner, name)?;
                    optional |= !model.properties(owner)[position].required;
                    let inner = &model.properties(owner)[position].ty;
                    (Key::Property(owner, position), inner)
                }
            };
            optional |= matches!(key, Key::Entry(_));
            (ty, path) = (inner.clone(), rest);
            let ty = ty.clone();
            accesses.push(Access { key, ty, optional });
        }
        let read = Form::Read(Read {
            step: id,
            path: accesses,
        });
        let value = self.untyped_part(expr(&ty, read), path)?;
        self.fit(term.at, value, place)
    }

    fn untyped_part(&self, whole: Expr, path: &[Selector<'d>]) -> Bound<'d, Expr> {
        if path.is_empty() {
            return Ok(whole);
        }
        let key = |selector| {
            let key = fixed(selector)?;
            Ok(key.parse().map_or(Key::Entry(key.to_owned()), Key::Index))
        };
        let keys = path.iter().map(key).collect::<Bound<_>>()?;
        let whole = Box::new(expr(&Type::Any, whole.form));
        Ok(expr(&Type::Any, Form::Part(whole, keys)))
    }

    /// Puts a value that is not a literal in a place, which may be of another type.
    pub(super) fn fit(&self, at: &'d Node, value: Expr, place: Place) -> Bound<'d, Expr> {
        let Some(wanted) = place.filter(|wanted| **wanted != value.ty) else {
            return Ok(value);
        };
        let form = match (wanted, &value.ty) {
            (Type::Any, _) if matches!(value.form, Form::If(..) | Form::Match(..)) => {
                Form::Cast(Box::new(value))
            }
            (Type::Any, _) | (Type::Asset, Type::Archive) => value.form,
            (Type::String, Type::Bool | Type::Int | Type::Number) => Form::Format(vec![value]),
            (Type::Union(id), own) if self.model[*id].variants.iter().any(|it| it.ty == *own) => {
                let position = self.model[*id].variants.iter().position(|it| it.ty == *own);
                Form::Variant(*id, position.unwrap_or_default(), Box::new(value))
            }
            (_, own) if self.may_hold(wanted, own) => Form::Cast(Box::new(value)),
            (_, own) => return self.mismatch(at, wanted, own),
        };
        Ok(expr(wanted, form))
    }

    /// Whether some value is of both types, as far as their kinds tell.
    fn may_hold(&self, wanted: &Type, own: &Type) -> bool {
        let variants = |id: &pentaform_schema::UnionId| self.model[*id].variants.iter();
        match (wanted, own) {
            (Type::Any, _) | (_, Type::Any) => true,
            (Type::Union(id), other) | (other, Type::Union(id)) => {
                variants(id).any(|variant| self.may_hold(&variant.ty, other))
            }
            (Type::Enum(id), other) | (other, Type::Enum(id)) => {
                self.may_hold(&self.model[*id].base, other)
            }
            (Type::List(a), Type::List(b)) | (Type::Map(a), Type::Map(b)) => self.may_hold(a, b),
            (Type::Object(_) | Type::Map(_), Type::Object(_) | Type::Map(_))
            | (Type::Int | Type::Number, Type::Int | Type::Number) => true,
            _ => wanted == own,
        }
    }
}

fn fixed<'s, 'd>(selector: &'s Selector<'d>) -> Bound<'d, &'s str> {
    match &selector.key.form {
        Form::Literal(Literal::String(key)) => Ok(key),
        _ => fault(
            selector.at,
            "a part of an output or a setting needs a key that is written out",
            "write the key or the index itself",
        ),
    }
}
