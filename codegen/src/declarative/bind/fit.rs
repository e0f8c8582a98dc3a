//! How a value of one type stands in a place of another.

use pentaform_schema::Type;
use pentaform_schema::document::Node;

use super::values::Place;
use super::{Binder, Bound, expr};
use crate::program::{Expr, Form};

impl<'d> Binder<'_, 'd> {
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
