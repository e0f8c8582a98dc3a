//! A resource's identity: its type, its parents and its logical name.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

const PREFIX: &str = "urn:pentaform:";

/// `urn:pentaform:TYPE::NAME`, with `::TYPE::NAME` again for each level of children. Neither the
/// project nor the stack is in it, so renaming those moves nothing.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Urn(Arc<str>);

impl Urn {
    pub fn new(parent: Option<&Urn>, token: &str, name: &str) -> Urn {
        // Escaped, so that no name can pass for a parent and a child.
        let name = name.replace('%', "%25").replace(':', "%3A");
        Urn(match parent {
            Some(parent) => format!("{parent}::{token}::{name}").into(),
            None => format!("{PREFIX}{token}::{name}").into(),
        })
    }

    /// Whether a selector names it: by URN or by logical name, with `*` for any text.
    pub fn is(&self, selector: &str) -> bool {
        selects(selector, &self.0)
    }

    /// Whether a selector names it or an ancestor.
    pub fn is_within(&self, selector: &str) -> bool {
        // A type has two colons and a name none, so every sixth ends an ancestor.
        let colons = self.0.match_indices(':').skip(PREFIX.matches(':').count());
        let mut ancestors = colons.skip(4).step_by(6).map(|(end, _)| &self.0[..end]);
        self.is(selector) || ancestors.any(|ancestor| selects(selector, ancestor))
    }

    /// What it becomes when `old`, which is itself or an ancestor, becomes `new`.
    pub(crate) fn rebased(&self, old: &Urn, new: &Urn) -> Option<Urn> {
        let rest = self.0.strip_prefix(old.as_str())?;
        (rest.is_empty() || rest.starts_with("::")).then(|| Urn(format!("{new}{rest}").into()))
    }

    /// The logical name in the text of a URN.
    pub fn name_in(urn: &str) -> String {
        let name = urn.rsplit(':').next().unwrap_or(urn);
        name.replace("%3A", ":").replace("%25", "%")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

fn selects(selector: &str, urn: &str) -> bool {
    if selector.starts_with(PREFIX) {
        return fits(selector, urn);
    }
    fits(selector, &Urn::name_in(urn))
}

/// Whether the text is the pattern, in which `*` stands for any text.
pub(crate) fn fits(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inside = text
        .strip_prefix(first)
        .and_then(|text| text.strip_suffix(last));
    let after = |text: &str, part: &str| Some(text[text.find(part)? + part.len()..].to_owned());
    let inside = inside.map(str::to_owned);
    middle
        .split('*')
        .fold(inside, |text, part| after(&text?, part))
        .is_some()
}

impl fmt::Display for Urn {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selectors_match_names_urns_and_ancestors() {
        let parent = Urn::new(None, "shop::Net", "net:1");
        let child = Urn::new(Some(&parent), "aws:ec2/vpc:Vpc", "main");
        for selector in ["main", "m*n", "*", "urn:pentaform:*Vpc*", child.as_str()] {
            assert!(child.is(selector), "{selector}");
        }
        for selector in ["net:1", "net*", parent.as_str()] {
            assert!(
                child.is_within(selector) && !child.is(selector),
                "{selector}"
            );
        }
        for selector in ["mai", "Vpc", "Net", "ma*ain", "net"] {
            assert!(!child.is_within(selector), "{selector}");
        }
    }
}
