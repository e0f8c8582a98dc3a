//! Choosing the variant of a union that a value belongs to.

use crate::Data;
use crate::wire::{self, Mismatch, Wire};

/// A generated union.
pub trait Union: Sized {
    /// Offers each variant to `choice`, in the schema's order.
    fn offer(choice: &mut Choice<'_, Self>);
}

/// A value is of the variant whose tag it has, or else of the first that holds it exactly, or else
/// of the first whose shape it fits.
pub struct Choice<'a, U> {
    wire: &'a Wire,
    best: Option<(Fit, U)>,
}

/// Compared field by field, so a tag outweighs the shape.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Fit {
    has_tag: bool,
    has_required: bool,
    is_exact: bool,
}

impl<U: Union> Choice<'_, U> {
    /// Reads a union.
    pub fn decode(wire: &Wire) -> Result<U, Mismatch> {
        let mut choice = Choice { wire, best: None };
        U::offer(&mut choice);
        let chosen = choice.best.map(|(_, variant)| variant);
        chosen.ok_or_else(|| Mismatch::new("a variant of the union", wire))
    }

    /// Whether a variant holds the value exactly.
    pub fn is_exact(wire: &Wire) -> bool {
        let mut choice = Choice { wire, best: None };
        U::offer(&mut choice);
        choice.best.is_some_and(|(fit, _)| fit.is_exact)
    }

    /// Offers a variant. For an object, `tags` has the values that mark it, by property, and
    /// `declared` its properties, each with whether it must be there.
    pub fn variant<T: Data>(
        &mut self,
        wrap: fn(T) -> U,
        tags: &[(&str, &[&str])],
        declared: Option<&[(&str, bool)]>,
    ) {
        let properties = &self.wire["object"];
        let mut required = declared.into_iter().flatten().filter(|(_, must)| *must);
        let mut present = properties.as_object().into_iter().flat_map(|it| it.keys());
        let has_all = |declared: &[(&str, bool)]| {
            present.all(|key| declared.iter().any(|(name, _)| name == key))
        };
        let has_required = required.all(|(name, _)| !properties[name].is_null());
        let mut fit = Fit {
            has_tag: false,
            has_required,
            is_exact: has_required && T::is_exact(self.wire) && declared.is_none_or(has_all),
        };
        for (name, values) in tags {
            match text(&properties[name]) {
                Some(tag) if values.contains(&tag.as_str()) => fit.has_tag = true,
                Some(_) => return,
                None => {}
            }
        }
        if fit > self.best.as_ref().map_or(Fit::default(), |(fit, _)| *fit)
            && let Ok(value) = T::decode(self.wire)
        {
            self.best = Some((fit, wrap(value)));
        }
    }
}

fn text(tag: &Wire) -> Option<String> {
    match tag {
        Wire::Null => None,
        Wire::String(text) => Some(text.clone()),
        other => Some(wire::to_json(other).to_string()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::Value;

    /// The name of the variant that was chosen.
    struct Chosen(&'static str);

    impl Union for Chosen {
        fn offer(choice: &mut Choice<'_, Self>) {
            let (named, aged) = ([("name", true)], [("name", true), ("age", false)]);
            choice.variant(|_: i64| Self("int"), &[], None);
            choice.variant(|_: f64| Self("number"), &[], None);
            choice.variant(|_: Vec<f64>| Self("numbers"), &[], None);
            choice.variant(|_: Vec<i64>| Self("ints"), &[], None);
            choice.variant(|_: Value| Self("cat"), &[("kind", &["cat"])], Some(&named));
            choice.variant(|_: Value| Self("dog"), &[("kind", &["dog"])], Some(&aged));
        }
    }

    fn choose(value: Value) -> Option<&'static str> {
        let chosen = Choice::<Chosen>::decode(&wire::from_json(value));
        chosen.ok().map(|chosen| chosen.0)
    }

    #[test]
    fn a_tag_decides_whatever_the_shape() {
        assert_eq!(choose(json!({ "kind": "dog", "name": "a" })), Some("dog"));
        assert_eq!(choose(json!({ "kind": "dog" })), Some("dog"));
        assert_eq!(choose(json!({ "kind": "eel", "name": "a" })), None);
    }

    #[test]
    fn without_a_tag_the_first_shape_that_fits_decides() {
        assert_eq!(choose(json!(8)), Some("int"));
        assert_eq!(choose(json!(8.5)), Some("number"));
        assert_eq!(choose(json!({ "name": "a" })), Some("cat"));
        assert_eq!(choose(json!("8")), None);
    }

    #[test]
    fn a_variant_that_holds_all_of_the_value_comes_first() {
        assert_eq!(choose(json!([8])), Some("numbers"));
        assert_eq!(choose(json!([8, i64::MAX])), Some("ints"));
        assert_eq!(choose(json!({ "name": "a", "age": 3 })), Some("dog"));
        assert_eq!(choose(json!({ "name": "a", "new": 3 })), Some("cat"));
    }
}
