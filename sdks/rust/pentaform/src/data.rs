//! The types that an output can have, and how each is read.

use std::collections::BTreeMap;

use crate::output::Handle;
use crate::wire::{self, Mismatch, Wire};
use crate::{Presence, Value};

/// A type that an [`Output`](crate::Output) can have: `bool`, `i64`, `f64`, `String`, [`Value`],
/// an asset, a reference, a type of an SDK, or a `Vec`, `BTreeMap` or tuple of those.
pub trait Data: Sized + 'static {
    /// What an output of this type dereferences to: for an object, its properties as outputs.
    type Fields<P: Presence>: Copy + From<Handle<P>>;

    #[doc(hidden)]
    fn decode(wire: &Wire) -> Result<Self, Mismatch>;

    /// False if a value that decodes is rounded, or is not among an enum's members.
    #[doc(hidden)]
    fn is_exact(_wire: &Wire) -> bool {
        true
    }
}

/// The [`Data::Fields`] of everything but an object.
#[derive(Clone, Copy)]
pub struct NoFields;

impl<P> From<Handle<P>> for NoFields {
    fn from(_: Handle<P>) -> Self {
        Self
    }
}

macro_rules! scalars {
    ($($type:ty, $expected:literal, $read:expr;)*) => {$(
        impl Data for $type {
            type Fields<P: Presence> = NoFields;

            fn decode(wire: &Wire) -> Result<Self, Mismatch> {
                let read: fn(&Wire) -> Option<Self> = $read;
                read(wire).ok_or_else(|| Mismatch::new($expected, wire))
            }
        }
    )*};
}

scalars! {
    (), "anything", |_| Some(());
    Value, "anything", |wire| Some(wire::to_json(wire));
    bool, "a boolean", Wire::as_bool;
    i64, "an integer", wire::as_integer;
    String, "a string", |wire| wire.as_str().map(str::to_owned);
}

impl Data for f64 {
    type Fields<P: Presence> = NoFields;

    fn decode(wire: &Wire) -> Result<Self, Mismatch> {
        let wide = || Some(wire::as_integer(wire)? as f64);
        (wire.as_f64().or_else(wide)).ok_or_else(|| Mismatch::new("a number", wire))
    }

    fn is_exact(wire: &Wire) -> bool {
        wire.is_number()
    }
}

impl<T: Data> Data for Option<T> {
    type Fields<P: Presence> = NoFields;

    fn decode(wire: &Wire) -> Result<Self, Mismatch> {
        (!wire.is_null()).then(|| T::decode(wire)).transpose()
    }
}

impl<T: Data> Data for Vec<T> {
    type Fields<P: Presence> = NoFields;

    fn decode(wire: &Wire) -> Result<Self, Mismatch> {
        let items = wire.as_array();
        let items = items.ok_or_else(|| Mismatch::new("a list", wire))?;
        items.iter().map(T::decode).collect()
    }

    fn is_exact(wire: &Wire) -> bool {
        wire.as_array().into_iter().flatten().all(T::is_exact)
    }
}

impl<T: Data> Data for BTreeMap<String, T> {
    type Fields<P: Presence> = NoFields;

    fn decode(wire: &Wire) -> Result<Self, Mismatch> {
        let entries = wire["object"].as_object();
        let entries = entries.ok_or_else(|| Mismatch::new("a map", wire))?;
        let decode = |(key, value): (&String, _)| Ok((key.clone(), T::decode(value)?));
        entries.iter().map(decode).collect()
    }

    fn is_exact(wire: &Wire) -> bool {
        let mut entries = wire["object"].as_object().into_iter().flatten();
        entries.all(|(_, entry)| T::is_exact(entry))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_mismatch_names_kinds_and_never_the_value() {
        let mismatch = Vec::<i64>::decode(&json!([1, "hunter2"])).unwrap_err();
        assert_eq!(mismatch.to_string(), "expected an integer, got a string");
    }

    #[test]
    fn a_whole_number_is_read_as_either_kind() {
        assert_eq!(f64::decode(&json!(2)).unwrap(), 2.0);
        assert_eq!(i64::decode(&json!(2.0)).unwrap(), 2);
    }
}
