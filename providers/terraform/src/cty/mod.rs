//! Values in Terraform's own form and names, and their two encodings.

mod dynamic;
pub mod json;
pub mod msgpack;
mod number;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use pentaform_runtime::Step;
use pentaform_schema::import::terraform::Type;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::Error;
use crate::plugin::proto::DynamicValue;
pub use dynamic::has_dynamic;
pub use number::Number;

/// `==` takes two unknowns as equal; [`Cty::is_same`] does not.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cty {
    #[default]
    Null,
    Unknown,
    Bool(bool),
    Number(Number),
    /// Build it with [`Cty::string`].
    String(String),
    /// A list or a tuple.
    List(Vec<Cty>),
    /// Build it with [`Cty::set`].
    Set(Vec<Cty>),
    /// A map, or an object with every one of its type's keys.
    Map(BTreeMap<String, Cty>),
    /// A value where the schema allows any type.
    Dynamic(Type, Box<Cty>),
}

impl Cty {
    /// Sorted, so that order does not count. Items with unknowns may yet differ, and all stay.
    pub fn set(mut items: Vec<Cty>) -> Cty {
        items.sort();
        items.dedup_by(|left, right| left.is_same(right));
        Cty::Set(items)
    }

    /// A set if `ty` is one, and otherwise a list.
    pub fn sequence(ty: &Type, items: Vec<Cty>) -> Cty {
        match ty {
            Type::Set(_) => Cty::set(items),
            _ => Cty::List(items),
        }
    }

    pub fn string(text: String) -> Cty {
        Cty::String(composed(text))
    }

    pub fn is_null(&self) -> bool {
        *self == Cty::Null
    }

    /// Whether nothing in it is unknown.
    pub fn is_known(&self) -> bool {
        !self.any(&|value| matches!(value, Cty::Unknown))
    }

    /// Whether the value, or anything in it, passes the test.
    pub fn any(&self, test: &impl Fn(&Cty) -> bool) -> bool {
        test(self)
            || match self {
                Cty::List(items) | Cty::Set(items) => items.iter().any(|item| item.any(test)),
                Cty::Map(fields) => fields.values().any(|field| field.any(test)),
                Cty::Dynamic(_, value) => value.any(test),
                _ => false,
            }
    }

    /// Whether the two are certainly equal.
    pub fn is_same(&self, other: &Cty) -> bool {
        self == other && self.is_known()
    }

    /// An object's attribute. Every attribute of null is null.
    pub fn field(&self, name: &str) -> &Cty {
        match self {
            Cty::Map(fields) => fields.get(name).unwrap_or(&Cty::Null),
            Cty::Unknown => self,
            _ => &Cty::Null,
        }
    }

    pub fn child(&self, step: &Step) -> Option<&Cty> {
        match (self, step) {
            (Cty::Unknown, _) => Some(self),
            (Cty::Dynamic(_, value), _) => value.child(step),
            (Cty::List(items) | Cty::Set(items), Step::Index(index)) => items.get(*index),
            (Cty::Map(fields), Step::Key(key)) => fields.get(key),
            _ => None,
        }
    }

    pub fn at(&self, path: &[Step]) -> Option<&Cty> {
        path.iter().try_fold(self, Cty::child)
    }

    pub fn children(&self) -> Vec<(Step, &Cty)> {
        match self {
            Cty::List(items) | Cty::Set(items) => (0..).map(Step::Index).zip(items).collect(),
            Cty::Map(fields) => {
                let keys = fields.keys().cloned().map(Step::Key);
                keys.zip(fields.values()).collect()
            }
            Cty::Dynamic(_, value) => value.children(),
            _ => Vec::new(),
        }
    }

    /// The same kind of value, with each child changed.
    pub fn map(&self, mut change: impl FnMut(Step, &Cty) -> Cty) -> Cty {
        if let Cty::Dynamic(ty, value) = self {
            let change: &mut dyn FnMut(Step, &Cty) -> Cty = &mut change;
            return Cty::Dynamic(ty.clone(), value.map_plain(change).into());
        }
        self.map_plain(&mut change)
    }

    fn map_plain(&self, change: &mut dyn FnMut(Step, &Cty) -> Cty) -> Cty {
        let children = self.children().into_iter();
        let changed = children.map(|(step, child)| change(step, child));
        match self {
            Cty::List(_) => Cty::List(changed.collect()),
            Cty::Set(_) => Cty::set(changed.collect()),
            Cty::Map(fields) => Cty::Map(fields.keys().cloned().zip(changed).collect()),
            other => other.clone(),
        }
    }

    pub fn unknowns_as_null(&self) -> Cty {
        match self {
            Cty::Unknown => Cty::Null,
            other => other.map(|_, child| child.unknowns_as_null()),
        }
    }

    pub fn encode(&self) -> DynamicValue {
        DynamicValue {
            msgpack: msgpack::write(self),
            json: Vec::new(),
        }
    }

    /// A reply that leaves the value out means null.
    pub fn decode(value: &DynamicValue, ty: &Type) -> Result<Cty, Error> {
        let decoded = match (value.msgpack.as_slice(), value.json.as_slice()) {
            ([], []) => Ok(Cty::Null),
            ([], text) => json::read(text, ty),
            (bytes, _) => msgpack::read(bytes, ty),
        };
        decoded.map_err(|cause| {
            Error::Plugin(format!(
                "the provider sent a value that does not fit its own schema: {cause}"
            ))
        })
    }
}

/// Terraform holds all text, keys too, in Unicode's form NFC.
pub fn composed(text: String) -> String {
    match is_nfc(&text) {
        true => text,
        false => text.nfc().collect(),
    }
}

/// The type of each item of a list, set or tuple of this length.
pub fn item_types(ty: &Type, length: usize) -> Option<Vec<&Type>> {
    match ty {
        Type::List(item) | Type::Set(item) => Some(vec![&**item; length]),
        Type::Tuple(items) if items.len() == length => Some(items.iter().collect()),
        _ => None,
    }
}

/// Reads a map's entries, or an object's attributes: missing ones are null, and those that the
/// type does not have are dropped.
fn read_entries<Raw>(
    mut entries: BTreeMap<String, Raw>,
    ty: &Type,
    read: impl Fn(Raw, &Type) -> Result<Cty, String>,
) -> Result<Cty, String> {
    let entry = |key: String, raw: Option<Raw>, ty: &Type| {
        let value = raw.map_or(Ok(Cty::Null), |raw| read(raw, ty));
        let value = value.map_err(|cause| format!("{key}: {cause}"))?;
        Ok((key, value))
    };
    let fields: Result<_, String> = match ty {
        Type::Map(item) => {
            let entries = entries.into_iter();
            entries
                .map(|(key, raw)| entry(composed(key), Some(raw), item))
                .collect()
        }
        Type::Object(types) => types
            .iter()
            .map(|(key, ty)| entry(key.clone(), entries.remove(key), ty))
            .collect(),
        _ => Err(mismatch(ty)),
    };
    fields.map(Cty::Map)
}

fn read_items<Raw>(
    items: Vec<Raw>,
    ty: &Type,
    read: impl Fn(Raw, &Type) -> Result<Cty, String>,
) -> Result<Cty, String> {
    let types = item_types(ty, items.len()).ok_or_else(|| mismatch(ty))?;
    let items = items.into_iter().zip(types).map(|(raw, ty)| read(raw, ty));
    Ok(Cty::sequence(ty, items.collect::<Result<_, _>>()?))
}

/// Never shows the value, which may be secret.
pub fn mismatch(ty: &Type) -> String {
    let wanted = match ty {
        Type::Bool => "a boolean",
        Type::Number => "a number",
        Type::String => "a string",
        Type::Dynamic => "a value with its type",
        Type::List(_) | Type::Set(_) => "a list",
        Type::Map(_) | Type::Object(_) => "an object",
        Type::Tuple(items) => return format!("expected a list of length {}", items.len()),
    };
    format!("expected {wanted}")
}
