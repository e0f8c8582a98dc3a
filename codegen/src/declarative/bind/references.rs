//! Settings and outputs, and their parts.

use pentaform_schema::document::Node;
use pentaform_schema::{Literal, Owner, Type};

use super::values::{Place, Selector};
use super::{Binder, Bound, expr, fault};
use crate::declarative::draft::{Action, Term};
use crate::declarative::{ParameterKind, as_type};
use crate::program::{Access, Expr, Form, Key, Read, SettingId};

impl<'d> Binder<'_, 'd> {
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
