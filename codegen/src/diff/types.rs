//! Whether code that was written for one type still works with another.

use pentaform_schema::{Decl, Model, Type, UnionId};

use super::Comparison;
use super::properties::Use;
use crate::Language;
use crate::layout::declaration_in;

impl Comparison<'_> {
    pub fn compare_types(&mut self, what: &str, old: &Type, new: &Type, how: Use) {
        let holds = match self.is_structural() {
            true => (!how.written || self.takes(old, new)) && (!how.read || self.gives(old, new)),
            false => self.is_same(old, new),
        };
        if holds {
            return;
        }
        let (old, new) = (
            described(&self.old.model, old),
            described(&self.new.model, new),
        );
        self.report(match old == new {
            true => format!("{what} is of another kind or name, though still {new}"),
            false => format!("{what} was {old} and is now {new}"),
        });
    }

    /// A declaration counts as the same as its successor, since it is compared on its own.
    fn is_same(&self, old: &Type, new: &Type) -> bool {
        match (old, new) {
            (Type::List(old), Type::List(new)) | (Type::Map(old), Type::Map(new)) => {
                self.is_same(old, new)
            }
            (Type::List(_) | Type::Map(_), _) | (_, Type::List(_) | Type::Map(_)) => false,
            (Type::Union(old), Type::Union(new)) => self.is_same_union(*old, *new),
            _ => match declaration_in(old) {
                Some(decl) => self
                    .successors
                    .get(&decl)
                    .is_some_and(|it| Some(*it) == declaration_in(new)),
                None => old == new,
            },
        }
    }

    fn is_same_union(&self, before: UnionId, after: UnionId) -> bool {
        let (old, new) = (self.old, self.new);
        let mut variants = old.model[before]
            .variants
            .iter()
            .zip(&new.model[after].variants);
        old.names.qualified(Decl::Union(before)) == new.names.qualified(Decl::Union(after))
            && old.names.variants(before) == new.names.variants(after)
            && variants.all(|(old, new)| self.is_same(&old.ty, &new.ty))
    }

    /// Whether every input of the type `old` is one of `new`, where unions are the language's own.
    fn takes(&self, old: &Type, new: &Type) -> bool {
        let takes_one = |old: &Type, new: &Type| match (old, new) {
            (_, Type::Any) | (Type::Archive, Type::Asset) => true,
            // TypeScript's integers may be `bigint`s.
            (Type::Int, Type::Number) => self.language == Language::Python,
            (Type::List(old), Type::List(new)) | (Type::Map(old), Type::Map(new)) => {
                self.takes(old, new)
            }
            (Type::Enum(id), _) if self.old.model[*id].base == *new => true,
            _ => self.is_same(old, new),
        };
        let news = options(&self.new.model, new);
        (options(&self.old.model, old).iter()).all(|old| news.iter().any(|new| takes_one(old, new)))
    }

    /// Whether every output of the type `new` is one of `old`, likewise.
    fn gives(&self, old: &Type, new: &Type) -> bool {
        let gives_one = |old: &Type, new: &Type| match (old, new) {
            (Type::List(old), Type::List(new)) | (Type::Map(old), Type::Map(new)) => {
                self.gives(old, new)
            }
            (_, Type::Enum(id)) if self.new.model[*id].base == *old => true,
            _ => self.is_same(old, new),
        };
        let olds = options(&self.old.model, old);
        (options(&self.new.model, new).iter()).all(|new| olds.iter().any(|old| gives_one(old, new)))
    }
}

/// A union's variants, or else just the type.
fn options<'a>(model: &'a Model, ty: &'a Type) -> Vec<&'a Type> {
    match ty {
        Type::Union(id) => model[*id].variants.iter().map(|it| &it.ty).collect(),
        _ => vec![ty],
    }
}

fn described(model: &Model, ty: &Type) -> String {
    match ty {
        Type::Bool => "boolean".to_owned(),
        Type::Int => "integer".to_owned(),
        Type::Number => "number".to_owned(),
        Type::String => "string".to_owned(),
        Type::Any | Type::Asset | Type::Archive => format!("{ty:?}"),
        Type::List(element) => format!("list<{}>", described(model, element)),
        Type::Map(element) => format!("map<{}>", described(model, element)),
        Type::Object(id) => model[*id].header.token.clone(),
        Type::Enum(id) => model[*id].header.token.clone(),
        Type::Resource(id) => model[*id].header.token.clone(),
        Type::Union(_) => {
            let variants = options(model, ty)
                .into_iter()
                .map(|it| described(model, it));
            variants.collect::<Vec<_>>().join(" | ")
        }
    }
}
