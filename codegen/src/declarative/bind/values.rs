//! A term in a place of some type, and the functions.

use pentaform_schema::{Literal, Type};

use super::{Binder, Bound, every, expr, fault};
use crate::declarative::draft::{Kind, Term};
use crate::program::{Archive, Expr, Form, Test};

/// The type of a place; `None` where a value keeps its own, as in a format or a stack output.
pub(super) type Place<'t> = Option<&'t Type>;

/// A key that is yet to be looked up, and the term that it came from.
#[derive(Clone)]
pub(super) struct Selector<'d> {
    pub at: &'d pentaform_schema::document::Node,
    pub key: Expr,
}

pub(super) fn may_be_unset(value: &Expr) -> bool {
    match &value.form {
        Form::Absent => true,
        Form::If(_, yes, no) => may_be_unset(yes) || may_be_unset(no),
        _ => false,
    }
}

fn text(value: &Expr) -> Option<&str> {
    match &value.form {
        Form::Literal(Literal::String(text)) => Some(text),
        _ => None,
    }
}

impl<'d> Binder<'_, 'd> {
    pub(super) fn natural(&mut self, term: &Term<'d>) -> Bound<'d, Expr> {
        self.value(term, &[], None)
    }

    /// For a place that cannot be left unset.
    pub(super) fn present(&mut self, term: &Term<'d>, ty: &Type) -> Bound<'d, Expr> {
        require_present(term, self.value(term, &[], Some(ty))?)
    }

    /// The part of `term` that `path` leads to.
    pub(super) fn value(
        &mut self,
        term: &Term<'d>,
        path: &[Selector<'d>],
        place: Place,
    ) -> Bound<'d, Expr> {
        self.nested(term.at, |this| this.value_here(term, path, place))
    }

    fn value_here(
        &mut self,
        term: &Term<'d>,
        path: &[Selector<'d>],
        place: Place,
    ) -> Bound<'d, Expr> {
        let draft = self.draft;
        let own = match (&term.kind, path) {
            (Kind::Variable(variable), _) => {
                return self.value(&draft.variables[*variable].1, path, place);
            }
            (Kind::Select { from, key }, _) => {
                let first = Selector {
                    at: key.at,
                    key: self.key(key)?,
                };
                return self.value(from, &[&[first], path].concat(), place);
            }
            (Kind::If(parts), _) => {
                let (check, yes, no) = &**parts;
                let condition = self.condition(check)?;
                return self.choice(condition, place, |this, holds, place| {
                    let branch = if holds { yes } else { no };
                    match branch.kind {
                        Kind::Scalar(serde_json::Value::Null) => Ok(absent(place)),
                        _ => this.value(branch, path, place),
                    }
                });
            }
            (Kind::Secret(inner), _) => {
                let inner = require_present(inner, self.value(inner, path, place)?)?;
                return Ok(expr(&inner.ty.clone(), Form::Secret(Box::new(inner))));
            }
            (Kind::Absent, _) => return Ok(absent(place)),
            (Kind::Parameter(parameter), _) => {
                return self.parameter(term, *parameter, path, place);
            }
            (Kind::Step(step), _) => return self.output_of(term, *step, path, place),
            (_, [first, rest @ ..]) => return self.part(term, first, rest, place),
            (Kind::Scalar(_) | Kind::List(_) | Kind::Map(_), []) => {
                return self.literal(term, place);
            }
            (Kind::Id(step), []) => expr(&Type::String, Form::Id(self.positions[*step])),
            (Kind::StackName, []) => expr(&Type::String, Form::StackName),
            (Kind::ProjectName, []) => expr(&Type::String, Form::ProjectName),
            (Kind::Format(parts), []) => self.format(parts, "")?,
            (Kind::Join(separator, list), []) => self.join(separator, list)?,
            (Kind::Json(inner), []) => {
                let inner = self.present(inner, &Type::Any)?;
                expr(&Type::String, Form::Json(Box::new(inner)))
            }
            (Kind::Asset(asset), []) => expr(&Type::Asset, Form::Asset(asset.clone())),
            (Kind::Archive(archive), []) => expr(&Type::Archive, Form::Archive(archive.clone())),
            (Kind::AssetArchive(entries), []) => {
                let entry = |(name, term): &(&str, _)| {
                    Ok(((*name).to_owned(), self.present(term, &Type::Asset)?))
                };
                let entries = every(entries.iter().map(entry))?;
                expr(&Type::Archive, Form::Archive(Archive::Assets(entries)))
            }
        };
        match text(&own) {
            // Text with nothing left to resolve may be an enum's member.
            Some(text) => self.literal(&Term::scalar(term.at, text), place),
            None => self.fit(term.at, own, place),
        }
    }

    /// One of two values. A condition that is settled already leaves no trace.
    pub(super) fn choice(
        &mut self,
        condition: crate::program::ConditionId,
        place: Place,
        mut branch: impl FnMut(&mut Self, bool, Place) -> Bound<'d, Expr>,
    ) -> Bound<'d, Expr> {
        if let Test::Always(holds) = self.program.conditions[condition.0].test {
            return branch(self, holds, place);
        }
        let mut both = every([true, false].map(|holds| branch(self, holds, place)))?;
        let Some(ty) = common_type(&both) else {
            return self.choice(condition, Some(&Type::Any), branch);
        };
        both.iter_mut().for_each(|it| it.ty = ty.clone());
        if both.iter().all(|it| matches!(it.form, Form::Absent)) {
            return Ok(absent(place));
        }
        let (no, yes) = (Box::new(both.remove(1)), Box::new(both.remove(0)));
        Ok(expr(&ty, Form::If(condition, yes, no)))
    }

    fn format(&mut self, terms: &[Term<'d>], separator: &str) -> Bound<'d, Expr> {
        let literal = |text: String| expr(&Type::String, Form::Literal(Literal::String(text)));
        let bound = every(terms.iter().map(|term| self.printable(term)))?;
        let (mut parts, mut pending) = (Vec::new(), String::new());
        for (position, part) in bound.into_iter().enumerate() {
            pending.push_str(if position == 0 { "" } else { separator });
            let pieces = match part.form {
                Form::Format(pieces) => pieces,
                _ => vec![part],
            };
            for piece in pieces {
                match &piece.form {
                    Form::Literal(Literal::String(text)) => pending.push_str(text),
                    Form::Literal(other) => pending.push_str(&other.to_string()),
                    _ if pending.is_empty() => parts.push(piece),
                    _ => parts.extend([literal(std::mem::take(&mut pending)), piece]),
                }
            }
        }
        if !pending.is_empty() || parts.is_empty() {
            parts.push(literal(pending));
        }
        Ok(match &parts[..] {
            [only] if only.ty == Type::String => parts.remove(0),
            _ => expr(&Type::String, Form::Format(parts)),
        })
    }

    fn printable(&mut self, term: &Term<'d>) -> Bound<'d, Expr> {
        let value = require_present(term, self.natural(term)?)?;
        let is_structure = matches!(value.form, Form::List(_) | Form::Map(_) | Form::Untyped(_));
        match &value.ty {
            Type::Number if matches!(value.form, Form::Literal(_)) => {
                self.mismatch(term.at, &Type::String, &Type::Number)
            }
            // As it was typed, since each language has its own way to write 1.0.
            Type::Number if matches!(value.form, Form::Setting(_)) => {
                self.present(term, &Type::String)
            }
            Type::Bool | Type::Int | Type::Number | Type::String => Ok(value),
            Type::Any if !is_structure => Ok(value),
            Type::Enum(_) | Type::Union(_) => Ok(expr(&Type::Any, Form::Cast(Box::new(value)))),
            _ => fault(
                term.at,
                "only a string, a number or a boolean can be part of a text",
                "pick one of its parts, or join it",
            ),
        }
    }

    fn join(&mut self, separator: &str, list: &Term<'d>) -> Bound<'d, Expr> {
        if let Kind::List(items) = &list.kind {
            return self.format(items, separator);
        }
        let list = self.present(list, &Type::List(Box::new(Type::String)))?;
        let form = Form::Join(separator.to_owned(), Box::new(list));
        Ok(expr(&Type::String, form))
    }
}

/// The one type of all that are not absent, or `None` if they differ.
pub(super) fn common_type<'e>(values: impl IntoIterator<Item = &'e Expr>) -> Option<Type> {
    let present = values
        .into_iter()
        .filter(|it| !matches!(it.form, Form::Absent));
    let mut types = present.map(|it| &it.ty);
    let first = types.next().unwrap_or(&Type::Any);
    types.all(|ty| ty == first).then(|| first.clone())
}

pub(super) fn absent(place: Place) -> Expr {
    expr(place.unwrap_or(&Type::Any), Form::Absent)
}

pub(super) fn require_present<'d>(term: &Term<'d>, value: Expr) -> Bound<'d, Expr> {
    match may_be_unset(&value) {
        true => fault(
            term.at,
            "this may have no value, and only a property or a map's entry can be left unset",
            "give it a value, or put the condition around the whole property",
        ),
        false => Ok(value),
    }
}
