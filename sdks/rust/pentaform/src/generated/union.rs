//! Choosing the variant of a union that a value belongs to.

use crate::Data;
use crate::wire::{self, Mismatch, Wire};

/// A generated union.
pub trait Union: Sized {
    /// Offers each variant to `choice`, in the schema's order.
    fn offer(choice: &mut Choice<'_, Self>);
}

/// A value is of the variant whose tag it has, or else of the first whose shape it fits.
pub struct Choice<'a, U> {
    wire: &'a Wire,
    best: Option<(Fit, U)>,
}

/// Compared field by field, so a tag outweighs the shape.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Fit {
    has_tag: bool,
    has_required: bool,
}

impl<U: Union> Choice<'_, U> {
    /// Reads a union.
    pub fn decode(wire: &Wire) -> Result<U, Mismatch> {
        let mut choice = Choice { wire, best: None };
        U::offer(&mut choice);
        let chosen = choice.best.map(|(_, variant)| variant);
        chosen.ok_or_else(|| Mismatch::new("a variant of the union", wire))
    }

    /// Offers a variant. For an object, `tags` has the values that mark it, by property, and
    /// `required` the properties that it must have.
    pub fn variant<T: Data>(
        &mut self,
        wrap: fn(T) -> U,
        tags: &[(&str, &[&str])],
        required: &[&str],
    ) {
        let properties = &self.wire["object"];
        let mut fit = Fit {
            has_tag: false,
            has_required: required.iter().all(|name| !properties[name].is_null()),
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
            choice.variant(|_: i64| Self("int"), &[], &[]);
            choice.variant(|_: f64| Self("number"), &[], &[]);
            choice.variant(|_: Value| Self("cat"), &[("kind", &["cat"])], &["name"]);
            choice.variant(|_: Value| Self("dog"), &[("kind", &["dog"])], &["name"]);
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
}
