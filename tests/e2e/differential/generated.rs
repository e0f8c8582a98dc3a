//! Gives generated values names that are the same on both sides.
//!
//! A name says where the value was made, and how many have been made there. So a reference must
//! lead to the same object on both sides, and a value that one side keeps, the other must keep too.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::Value;

#[derive(Clone)]
pub struct Generated {
    /// Part of an address, and an attribute, in which one `*` stands for any text.
    places: Vec<(&'static str, &'static str)>,
    /// Attributes that are sets, whose order in state means nothing.
    sets: Vec<&'static str>,
    /// The values that each address and attribute has had.
    seen: BTreeMap<String, Vec<String>>,
}

impl Generated {
    /// `places` is words such as `random_id:hex,b64_*`, and `sets` is names.
    pub fn new(places: &'static str, sets: &'static str) -> Generated {
        let places = places.split_whitespace().flat_map(|word| {
            let (address, attributes) = word.split_once(':').unwrap();
            attributes.split(',').map(move |it| (address, it))
        });
        Generated {
            places: places.collect(),
            sets: sets.split_whitespace().collect(),
            seen: BTreeMap::new(),
        }
    }

    pub fn named(&mut self, mut state: Value) -> Value {
        for (address, resource) in state["resources"].as_object_mut().unwrap() {
            for (attribute, value) in resource["attributes"].as_object_mut().unwrap() {
                let text = value.as_str().filter(|it| !it.is_empty());
                if let Some(text) = text.filter(|_| self.is_generated(address, attribute)) {
                    let place = format!("{address}.{attribute}");
                    let seen = self.seen.entry(place.clone()).or_default();
                    if seen.last().is_none_or(|last| last != text) {
                        seen.push(text.to_owned());
                    }
                    *value = name(&place, seen.len()).into();
                }
            }
        }
        let mut names = Vec::new();
        for (place, values) in &self.seen {
            let values = values.iter().zip(1..);
            names.extend(values.map(|(value, count)| (value.as_str(), name(place, count))));
        }
        names.sort_by_key(|(value, _)| Reverse(value.len()));
        self.rename(&mut state, &names);
        state
    }

    fn is_generated(&self, address: &str, attribute: &str) -> bool {
        self.places.iter().any(|(part, pattern)| {
            let fits = match pattern.split_once('*') {
                Some((start, end)) => attribute.starts_with(start) && attribute.ends_with(end),
                None => attribute == *pattern,
            };
            let is_type = !part.contains('.');
            fits && address.contains(&format!("{part}{}", if is_type { "." } else { "" }))
        })
    }

    fn rename(&self, value: &mut Value, names: &[(&str, String)]) {
        match value {
            Value::String(text) => {
                for (generated, name) in names {
                    *text = text.replace(generated, name);
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|it| self.rename(it, names)),
            Value::Object(fields) => {
                for (key, field) in fields {
                    self.rename(field, names);
                    if let (Value::Array(items), true) = (field, self.sets.contains(&key.as_str()))
                    {
                        items.sort_by_key(Value::to_string);
                    }
                }
            }
            _ => {}
        }
    }
}

fn name(place: &str, count: usize) -> String {
    format!("<{place} {count}>")
}
