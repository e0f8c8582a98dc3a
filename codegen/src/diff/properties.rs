//! Compares properties, by how programs use them.

use pentaform_schema::{Owner, Property};

use super::Comparison;
use super::declarations::shown;

#[derive(Clone, Copy)]
pub struct Use {
    pub written: bool,
    pub read: bool,
}

impl Use {
    pub const WRITTEN: Use = Use {
        written: true,
        read: false,
    };
    pub const READ: Use = Use {
        written: false,
        read: true,
    };
    pub const BOTH: Use = Use {
        written: true,
        read: true,
    };
}

impl Comparison<'_> {
    pub fn compare_properties(&mut self, before: Owner, after: Owner, noun: &str, how: Use) {
        let (old, new) = (self.old, self.new);
        let old_names = old.names.properties(before);
        for (property, name) in old.model.properties(before).iter().zip(old_names) {
            let what = format!("the {noun} `{}`", property.name);
            let how = Use {
                written: how.written && !property.output_only,
                ..how
            };
            let Some(successor) = new.model.property(after, &property.name) else {
                self.report(format!("{what} is gone"));
                continue;
            };
            let new_name = new.names.property(after, &property.name).unwrap_or(name);
            if new_name != name {
                self.report(format!(
                    "{what} was spelled `{name}` and is now `{new_name}`"
                ));
            }
            self.compare_types(&what, &property.ty, &successor.ty, how);
            if how.written {
                self.compare_written(&what, property, successor);
            }
            if how.read {
                self.compare_read(&what, property, successor);
            }
        }
        for added in new.model.properties(after) {
            let is_new = old.model.property(before, &added.name).is_none();
            if how.written && is_new && added.must_be_given() {
                self.report(format!("the new {noun} `{}` must be given", added.name));
            }
        }
    }

    fn compare_written(&mut self, what: &str, old: &Property, new: &Property) {
        if new.output_only {
            self.report(format!("{what} can no longer be set"));
        } else if new.must_be_given() && !old.must_be_given() {
            self.report(format!("{what} must now be given"));
        } else if let Some(constant) = new
            .constant
            .as_ref()
            .filter(|_| new.constant != old.constant)
        {
            self.report(format!("{what} can now only be {}", shown(constant)));
        }
    }

    fn compare_read(&mut self, what: &str, old: &Property, new: &Property) {
        if old.required && !new.required {
            self.report(format!("{what} may now be absent"));
        } else if new.required && !old.required && !self.is_structural() {
            self.report(format!(
                "{what} is no longer optional, which changes its type"
            ));
        }
    }
}
