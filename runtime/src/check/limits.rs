//! Holds the known parts of a checked value to its property's limits.

use pentaform_schema::{Limits, Type, Unit};

use super::Checker;
use crate::{Step, Value};

/// A longer string is described by its length.
const LONGEST_QUOTED: usize = 80;

impl Checker<'_> {
    pub(super) fn hold_to(&mut self, limits: &Limits, ty: &Type, value: &Value) {
        let item = match ty {
            Type::List(item) | Type::Map(item) => item,
            _ => &Type::Any,
        };
        match (ty, value) {
            (_, Value::Secret(inner)) => {
                let before = std::mem::replace(&mut self.discreet, true);
                self.hold_to(limits, ty, inner);
                self.discreet = before;
            }
            (_, Value::List(items)) => {
                let length = items.len();
                self.expect(limits.check_length(length, Unit::Elements), length);
                let Some(limits) = &limits.items else { return };
                for (index, value) in items.iter().enumerate() {
                    self.inside(Step::Index(index), |this| this.hold_to(limits, item, value));
                }
            }
            (Type::Map(_) | Type::Any, Value::Object(entries)) => {
                // An unknown entry may turn out to be absent.
                if entries.values().all(|it| *it.peeled() != Value::Unknown) {
                    let length = entries.len();
                    self.expect(limits.check_length(length, Unit::Entries), length);
                }
                let Some(limits) = &limits.items else { return };
                for (key, value) in entries {
                    self.inside(self.entry(key), |this| this.hold_to(limits, item, value));
                }
            }
            _ => {
                let Some(scalar) = value.as_literal() else {
                    return;
                };
                let found = match value.as_str().map(|text| text.chars().count()) {
                    Some(length) if length > LONGEST_QUOTED => format!("{length} characters"),
                    _ => scalar.to_string(),
                };
                self.expect(limits.check_scalar(&scalar), found);
            }
        }
    }

    fn expect(&mut self, outcome: Result<(), String>, found: impl ToString) {
        if let Err(expected) = outcome {
            let found = match self.discreet {
                true => "[secret]".to_owned(),
                false => found.to_string(),
            };
            self.report(format!("expected {expected}, found {found}"));
        }
    }
}
