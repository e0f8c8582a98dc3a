//! The property paths that options take, such as `tags.Name` and `rules[*].port`.

use std::collections::BTreeSet;

use pentaform_schema::Owner;

use crate::catalog::{Catalog, Place};
use crate::{Path, Properties, Step, Value};

/// A path by schema names, in which `None` stands for every element or entry.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Pattern(Vec<Option<Step>>);

impl Pattern {
    pub(crate) fn property(name: &str) -> Pattern {
        Pattern(vec![Some(Step::Key(name.to_owned()))])
    }

    /// Resolves a path against the schema, so that a mistake is never silently without effect.
    pub(crate) fn bind(catalog: &Catalog, owner: Owner, text: &str) -> Result<Pattern, String> {
        let mut steps = parse(text).ok_or(
            "it is not a path such as `tags.Name`, `rules[0].port`, `rules[*]` or `tags[\"a.b\"]`",
        )?;
        let mut place = Place::Properties(owner);
        for step in &mut steps {
            match (place, &mut *step) {
                (Place::Properties(owner), Some(Step::Key(name))) => {
                    *name = catalog.require_property(owner, name)?.name.clone();
                }
                (Place::List(_), Some(Step::Key(name))) => {
                    return Err(format!("`{name}` follows a list; write `[*].{name}`"));
                }
                (Place::Properties(_) | Place::Map(_), Some(Step::Index(index))) => {
                    return Err(format!("`[{index}]` follows something that is no list"));
                }
                (Place::Scalar, _) => return Err("it goes on past a single value".to_owned()),
                _ => {}
            }
            place = catalog.descend(place, step.as_ref().unwrap_or(&Step::Index(0)));
        }
        Ok(Pattern(steps))
    }

    /// The paths that it matches in either of two sets of properties.
    pub(crate) fn matches(&self, left: &Properties, right: &Properties) -> Vec<Path> {
        let mut paths = vec![Path::default()];
        for step in &self.0 {
            let extend = |path: Path| {
                let steps = match step {
                    Some(step) => BTreeSet::from([step.clone()]),
                    None => [left, right]
                        .into_iter()
                        .flat_map(|side| children(side, &path))
                        .collect(),
                };
                steps.into_iter().map(move |step| path.child(step))
            };
            paths = paths.into_iter().flat_map(extend).collect();
        }
        paths.retain(|path| path.find(left).or(path.find(right)).is_some());
        paths
    }
}

fn children(properties: &Properties, path: &Path) -> Vec<Step> {
    let keys = |fields: &Properties| fields.keys().cloned().map(Step::Key).collect();
    if path.0.is_empty() {
        return keys(properties);
    }
    match path.find(properties).as_ref().map(Value::peeled) {
        Some(Value::List(items)) => (0..items.len()).map(Step::Index).collect(),
        Some(Value::Object(fields)) => keys(fields),
        _ => Vec::new(),
    }
}

pub(crate) fn parse(mut text: &str) -> Option<Vec<Option<Step>>> {
    let mut steps = Vec::new();
    while !text.is_empty() {
        if let Some(rest) = text.strip_prefix('[') {
            if let Some(rest) = rest.strip_prefix("*]") {
                steps.push(None);
                text = rest;
                continue;
            }
            let (step, length) = if rest.starts_with('"') {
                let mut strings = serde_json::Deserializer::from_str(rest).into_iter();
                (Step::Key(strings.next()?.ok()?), strings.byte_offset())
            } else {
                let length = rest.find(']')?;
                (Step::Index(rest[..length].parse().ok()?), length)
            };
            steps.push(Some(step));
            text = rest[length..].strip_prefix(']')?;
        } else {
            if !steps.is_empty() {
                text = text.strip_prefix('.')?;
            }
            let (word, rest) = text.split_at(text.find(['.', '[']).unwrap_or(text.len()));
            steps.push(match word {
                "" => return None,
                "*" => None,
                _ => Some(Step::Key(word.to_owned())),
            });
            text = rest;
        }
    }
    (!steps.is_empty()).then_some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parses_keys_indexes_and_wildcards() {
        let key = |name: &str| Some(Step::Key(name.to_owned()));
        assert_eq!(
            parse(r#"rules[*].tags["a.b]"][2].*"#),
            Some(vec![
                key("rules"),
                None,
                key("tags"),
                key("a.b]"),
                Some(Step::Index(2)),
                None
            ])
        );
    }

    #[test]
    fn a_path_reads_back_whatever_its_keys_hold() {
        for key in ["", "*", "a\0", "\u{301}", "\u{7f}\"\\"] {
            let path = Path::property(key);
            assert_eq!(Path::parse(&path.to_string()), Some(path));
        }
    }

    #[test]
    fn refuses_what_is_no_path() {
        for text in [
            "", ".a", "a..b", "a.", "a[", "a[x]", "a[\"b]", "a[0]b", "a[-1]",
        ] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
