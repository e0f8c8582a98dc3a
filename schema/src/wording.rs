//! A type in words, for messages.

use crate::{Decl, Model, Type};

impl Model {
    /// Such as "a list". `named` has the words for a declared type that goes by its name.
    pub fn in_words(&self, ty: &Type, named: &dyn Fn(Decl) -> Option<String>) -> String {
        let (decl, plain) = match ty {
            Type::Bool => (None, "a boolean"),
            Type::Int => (None, "an integer"),
            Type::Number => (None, "a number"),
            Type::String => (None, "a string"),
            Type::Any => (None, "any value"),
            Type::Asset => (None, "an asset"),
            Type::Archive => (None, "an archive"),
            Type::List(_) => (None, "a list"),
            Type::Map(_) => (None, "a map"),
            Type::Object(id) => (Some(Decl::Object(*id)), "an object"),
            Type::Resource(id) => (Some(Decl::Resource(*id)), "a resource"),
            Type::Enum(id) => {
                let base = || self.in_words(&self[*id].base, named);
                return named(Decl::Enum(*id)).unwrap_or_else(base);
            }
            Type::Union(id) => {
                let variants = self[*id].variants.iter();
                let mut each = Vec::from_iter(variants.map(|it| self.in_words(&it.ty, named)));
                each.dedup();
                return each.join(" or ");
            }
        };
        decl.and_then(named).unwrap_or_else(|| plain.to_owned())
    }
}
