//! Scalars, lists and objects that are written out.

use pentaform_schema::document::Node;
use pentaform_schema::{
    Decl, EnumId, Literal, Owner, Property, Type, UnionId, Variant, did_you_mean,
};
use serde_json::Value;

use super::values::{Place, absent};
use super::{Binder, Bound, every, expr, fault};
use crate::declarative::draft::{Kind, Term};
use crate::declarative::parameter::{as_type, literal};
use crate::declarative::{Dialect, type_name};
use crate::program::{Expr, Field, Form};

impl<'d> Binder<'_, 'd> {
    pub(super) fn literal(&mut self, term: &Term<'d>, place: Place) -> Bound<'d, Expr> {
        let own = match &term.kind {
            Kind::Scalar(Value::Null) if place != Some(&Type::Any) => return Ok(absent(place)),
            Kind::Scalar(value) => scalar_type(value),
            _ => Type::Any,
        };
        let ty = place.unwrap_or(&own);
        if let Kind::Scalar(Value::String(text)) = &term.kind {
            self.values += text.len() / 64;
        }
        let form = match (ty, &term.kind) {
            (Type::Union(id), _) => return self.variant(term, *id),
            (Type::Any, Kind::Scalar(value)) => Form::Untyped(value.clone()),
            (Type::Enum(id), Kind::Scalar(value)) => self.member(term, *id, value)?,
            (_, Kind::Scalar(value)) => match self.scalar(value, ty) {
                Some(value) => Form::Literal(value),
                None => return self.mismatch(term.at, ty, &own),
            },
            (Type::Any | Type::List(_), Kind::List(items)) => {
                let items = items.iter().map(|item| self.present(item, inner(ty)));
                Form::List(every(items)?)
            }
            (Type::Any | Type::Map(_), Kind::Map(entries)) => {
                let entry = |(key, term): &(&str, _)| {
                    Ok(((*key).to_owned(), self.value(term, &[], Some(inner(ty)))?))
                };
                let mut entries = every(entries.iter().map(entry))?;
                entries.retain(|(_, value)| !matches!(value.form, Form::Absent));
                Form::Map(entries)
            }
            (Type::Object(id), Kind::Map(entries)) => {
                Form::Object(*id, self.fields(term.at, entries, Owner::Object(*id))?)
            }
            (_, Kind::List(_)) => {
                return self.mismatch(term.at, ty, &Type::List(own.clone().into()));
            }
            _ => return self.mismatch(term.at, ty, &Type::Map(own.clone().into())),
        };
        Ok(expr(ty, form))
    }

    /// ROS takes `'40'` for a number and `40` for a string.
    fn scalar(&self, value: &Value, ty: &Type) -> Option<Literal> {
        let is_number = value.is_number() && matches!(ty, Type::Int | Type::Number);
        let fits = self.dialect == Dialect::Ros || is_number || scalar_type(value) == *ty;
        typed_literal(value, ty).filter(|_| fits)
    }

    fn member(&self, term: &Term<'d>, id: EnumId, value: &Value) -> Bound<'d, Form> {
        let (members, given) = (
            &self.model[id].members,
            self.scalar(value, &self.model[id].base),
        );
        if let Some(position) = members
            .iter()
            .position(|it| Some(&it.value) == given.as_ref())
        {
            return Ok(Form::Member(id, position));
        }
        let allowed = Vec::from_iter(members.iter().map(|it| it.value.to_string()));
        let all = format!("the values are {}", allowed.join(", "));
        let hint = did_you_mean(&value.to_string(), allowed.iter().map(|it| &**it), &all);
        fault(term.at, format!("{value} is not an allowed value"), hint)
    }

    pub(super) fn fields(
        &mut self,
        at: &'d Node,
        entries: &[(&str, Term<'d>)],
        owner: Owner,
    ) -> Bound<'d, Vec<Field>> {
        let properties = self.model.properties(owner);
        let mut is_given = vec![false; properties.len()];
        let mut results = Vec::new();
        for (key, term) in entries {
            results.push(self.property(term.at, owner, key).and_then(|position| {
                let property = &properties[position];
                if property.output_only || matches!(term.kind, Kind::Scalar(Value::Null)) {
                    return Ok(None);
                }
                if std::mem::replace(&mut is_given[position], true) {
                    let message = format!("`{key}` is set twice, in two spellings");
                    return fault(term.at, message, "remove one");
                }
                let value = self.value(term, &[], Some(&property.ty))?;
                is_given[position] = !matches!(value.form, Form::Absent);
                match &property.constant {
                    Some(constant) if self.literal_of(&value).as_ref() != Some(constant) => {
                        fault(term.at, format!("it can only be {constant}"), "remove it")
                    }
                    None if is_given[position] => Ok(Some(Field {
                        property: position,
                        value,
                    })),
                    _ => Ok(None),
                }
            }));
        }
        // A misspelled name has its own message.
        if results.iter().all(Result::is_ok) {
            let missing = properties.iter().zip(is_given);
            let missing = missing.filter(|(property, given)| property.must_be_given() && !given);
            results.extend(missing.map(|(property, _)| {
                let message = format!("`{}` is required", self.spelled(property));
                fault(at, message, "add it")
            }));
        }
        let mut fields = Vec::from_iter(every(results)?.into_iter().flatten());
        fields.sort_by_key(|field| field.property);
        Ok(fields)
    }

    fn literal_of(&self, value: &Expr) -> Option<Literal> {
        match &value.form {
            Form::Literal(literal) => Some(literal.clone()),
            Form::Member(id, position) => Some(self.model[*id].members[*position].value.clone()),
            _ => None,
        }
    }

    fn spelled<'p>(&self, property: &'p Property) -> &'p str {
        match self.dialect {
            Dialect::Ros => property.wire_name(),
            _ => &property.name,
        }
    }

    /// By its schema name or, failing that, its provider's.
    pub(super) fn property(&self, at: &'d Node, owner: Owner, name: &str) -> Bound<'d, usize> {
        let properties = self.model.properties(owner);
        let by_wire_name = || properties.iter().position(|it| it.wire_name() == name);
        let by_name = self.model.property_position(owner, name);
        if let Some(position) = by_name.or_else(by_wire_name) {
            return Ok(position);
        }
        let names = properties.iter().map(|property| self.spelled(property));
        let hint = did_you_mean(name, names, "`pentaform docs` lists the properties");
        fault(at, format!("there is no property `{name}`"), hint)
    }

    /// The first variant that fits, as the engine chooses, or else the faults of the nearest.
    fn variant(&mut self, term: &Term<'d>, id: UnionId) -> Bound<'d, Expr> {
        let union = &self.model[id];
        let mut candidates = Vec::from_iter(union.variants.iter().enumerate());
        candidates.retain(|(_, variant)| self.may_be(term, variant, &union.discriminator));
        candidates.sort_by_key(|(_, variant)| matches!(variant.ty, Type::Map(_)));
        let mut nearest: Option<Vec<_>> = None;
        for (position, variant) in candidates {
            match self.value(term, &[], Some(&variant.ty)) {
                Ok(value) => {
                    let form = Form::Variant(id, position, Box::new(value));
                    return Ok(expr(&Type::Union(id), form));
                }
                // With the limit reached, no other variant can do better.
                Err(faults) if self.excess.is_some() => return Err(faults),
                Err(faults) => {
                    nearest = nearest.into_iter().chain([faults]).min_by_key(Vec::len);
                }
            }
        }
        let expected = format!("expected {}", self.described(&Type::Union(id)));
        let hint = match &union.discriminator {
            Some(tag) => format!("say which with `{tag}`"),
            None => "write one of those".to_owned(),
        };
        nearest.map_or_else(|| fault(term.at, expected, hint), Err)
    }

    fn may_be(&self, term: &Term, variant: &Variant, discriminator: &Option<String>) -> bool {
        match (&variant.ty, &term.kind) {
            (Type::Object(_), Kind::Map(entries)) if !variant.tags.is_empty() => {
                entries.iter().any(|(key, tag)| {
                    let is_own = |tag: &Value| variant.tags.iter().any(|own| own == tag);
                    discriminator.as_deref() == Some(key)
                        && matches!(&tag.kind, Kind::Scalar(tag) if is_own(tag))
                })
            }
            (Type::Object(_) | Type::Map(_), Kind::Map(_)) | (Type::List(_), Kind::List(_)) => true,
            (Type::Enum(id), Kind::Scalar(value)) => is_kind(value, &self.model[*id].base),
            (ty, Kind::Scalar(value)) => is_kind(value, ty),
            _ => false,
        }
    }

    pub(super) fn mismatch<T>(&self, at: &'d Node, wanted: &Type, found: &Type) -> Bound<'d, T> {
        let (expected, other) = (self.described(wanted), self.described(found));
        let hint = match (wanted, found) {
            (Type::String, Type::Bool | Type::Int | Type::Number) => "put it in quotes".to_owned(),
            _ => format!("write {expected} here"),
        };
        fault(at, format!("expected {expected}, found {other}"), hint)
    }

    fn described(&self, ty: &Type) -> String {
        self.model.in_words(ty, &|decl| {
            matches!(decl, Decl::Resource(_))
                .then(|| format!("a {} resource", type_name(self.model, decl)))
        })
    }
}

/// `value` as a literal of exactly this type.
pub(super) fn typed_literal(value: &Value, ty: &Type) -> Option<Literal> {
    match (ty, literal(&as_type(value, ty)?)?) {
        (Type::Number, Literal::Int(whole)) => Some(Literal::Number(whole as f64)),
        (_, literal) => Some(literal),
    }
}

fn is_kind(value: &Value, ty: &Type) -> bool {
    scalar_type(value) == *ty || (*ty == Type::Number && value.is_number())
}

fn scalar_type(value: &Value) -> Type {
    match value {
        Value::Bool(_) => Type::Bool,
        Value::Number(number) if number.is_i64() => Type::Int,
        Value::Number(_) => Type::Number,
        Value::String(_) => Type::String,
        _ => Type::Any,
    }
}

/// The type of a list's elements or a map's entries.
fn inner(ty: &Type) -> &Type {
    match ty {
        Type::List(inner) | Type::Map(inner) => inner,
        _ => &Type::Any,
    }
}
