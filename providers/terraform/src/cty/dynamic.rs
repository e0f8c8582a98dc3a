//! Values whose type only they know.

use pentaform_schema::import::terraform::Type;

use super::{Cty, item_types, mismatch, read_entries, read_items};

impl Cty {
    /// A value for a place that takes any type. As in Terraform, the type is stated once, at the
    /// top, so that equal values are equal however a provider divided it.
    pub fn dynamic(ty: Type, value: Cty) -> Cty {
        match value {
            Cty::Null | Cty::Unknown | Cty::Dynamic(..) => value,
            _ => {
                let (ty, value) = concrete(ty, value);
                Cty::Dynamic(ty, value.into())
            }
        }
    }

    /// Each unknown of no type that lies inside a dynamic value, declared a string.
    pub fn with_unknowns_as_strings(&self) -> Cty {
        match self {
            Cty::Dynamic(ty, value) => Cty::Dynamic(guessed(ty, value), value.clone()),
            other => other.map(|_, child| child.with_unknowns_as_strings()),
        }
    }

    /// The same value for a type that differs from `from` only in where it is dynamic.
    pub fn recast(self, from: &Type, to: &Type) -> Result<Cty, String> {
        let child = |(value, from): (Cty, &Type), to: &Type| value.recast(from, to);
        match (self, from) {
            (value @ (Cty::Null | Cty::Unknown), _) => Ok(value),
            (value, _) if from == to => Ok(value),
            (Cty::Dynamic(actual, value), _) => value.recast(&actual, to),
            (value, _) if *to == Type::Dynamic => Ok(Cty::dynamic(from.clone(), value)),
            (Cty::List(items) | Cty::Set(items), _) => {
                let types = item_types(from, items.len()).ok_or_else(|| mismatch(to))?;
                read_items(items.into_iter().zip(types).collect(), to, child)
            }
            (Cty::Map(entries), Type::Map(item)) => {
                let entries = entries.into_iter().map(|(key, it)| (key, (it, &**item)));
                read_entries(entries.collect(), to, child)
            }
            (Cty::Map(fields), Type::Object(types)) => {
                let fields = fields.into_iter().zip(types.values());
                let fields = fields.map(|((key, it), ty)| (key, (it, ty)));
                read_entries(fields.collect(), to, child)
            }
            _ => Err(mismatch(to)),
        }
    }
}

pub fn has_dynamic(ty: &Type) -> bool {
    match ty {
        Type::Dynamic => true,
        Type::Bool | Type::Number | Type::String => false,
        Type::List(item) | Type::Set(item) | Type::Map(item) => has_dynamic(item),
        Type::Object(types) => types.values().any(has_dynamic),
        Type::Tuple(types) => types.iter().any(has_dynamic),
    }
}

fn guessed(ty: &Type, value: &Cty) -> Type {
    match (ty, value) {
        (Type::Dynamic, Cty::Unknown) => Type::String,
        (Type::Object(types), Cty::Map(_)) => {
            let field = |(key, ty): (&String, _)| (key.clone(), guessed(ty, value.field(key)));
            Type::Object(types.iter().map(field).collect())
        }
        (Type::Tuple(types), Cty::List(items)) => {
            let items = types.iter().zip(items);
            Type::Tuple(items.map(|(ty, item)| guessed(ty, item)).collect())
        }
        _ => ty.clone(),
    }
}

/// Moves the types of the dynamic values inside `value` into `ty`.
fn concrete(ty: Type, value: Cty) -> (Type, Cty) {
    match (ty, value) {
        (ty, value) if !has_dynamic(&ty) => (ty, value),
        (_, Cty::Dynamic(actual, value)) => (actual, *value),
        (Type::Object(types), Cty::Map(fields)) => {
            let field = |((key, ty), value): ((String, Type), Cty)| {
                let (ty, value) = concrete(ty, value);
                ((key.clone(), ty), (key, value))
            };
            let fields = types.into_iter().zip(fields.into_values());
            let (types, fields) = fields.map(field).unzip();
            (Type::Object(types), Cty::Map(fields))
        }
        (Type::Tuple(types), Cty::List(items)) => {
            let items = types.into_iter().zip(items);
            let (types, items) = items.map(|(ty, item)| concrete(ty, item)).unzip();
            (Type::Tuple(types), Cty::List(items))
        }
        (Type::List(item), value) => uniform(Type::List, *item, value),
        (Type::Set(item), value) => uniform(Type::Set, *item, value),
        (Type::Map(item), value) => uniform(Type::Map, *item, value),
        other => other,
    }
}

/// A collection has one type of item, so items that disagree keep their own.
fn uniform(kind: fn(Box<Type>) -> Type, item: Type, collection: Cty) -> (Type, Cty) {
    let mut types = Vec::new();
    let plain = collection.map(|_, child| {
        let (ty, child) = concrete(item.clone(), child.clone());
        types.push(ty);
        child
    });
    types.dedup();
    match <[Type; 1]>::try_from(types) {
        Ok([only]) => (kind(only.into()), plain),
        Err(_) => (kind(item.into()), collection),
    }
}
