//! A schema's round trip: programs that set and read everything, and the values that they should
//! give. Nothing here knows a language.

mod awkward;
mod compare;
mod expect;
mod plan;
mod reads;
mod secrets;
mod tags;
mod values;

use std::collections::BTreeMap;

use anyhow::Result;
use pentaform_codegen::program::Program;
use pentaform_runtime::Value;
use pentaform_schema::{Model, PackageId};
use serde_json::Value as Json;

use self::compare::differences;
use crate::blame::Verdict;

#[derive(Default)]
pub struct Trial {
    pub programs: Vec<Program>,
    /// The default providers' configuration, by package.
    pub settings: BTreeMap<String, Json>,
    expectations: Vec<Expectation>,
    /// How much of the schema the programs use: `24/475 resources`.
    extent: Vec<String>,
}

struct Expectation {
    label: String,
    place: Place,
    value: Value,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// The inputs of the resource of this name.
    Resource(String),
    /// The arguments of a call of the function with this token.
    Call(String),
    /// A stack output.
    Output(String),
}

/// What a deployment showed. Only a function has several values in one place.
pub struct Observed(BTreeMap<Place, Vec<Value>>);

impl Observed {
    /// From the echo provider's log, and the stack's outputs with and without their secrets.
    pub fn parse(log: &str, revealed: &str, masked: &str) -> Result<Observed> {
        let mut observed: BTreeMap<Place, Vec<Value>> = BTreeMap::new();
        for line in log.lines() {
            let mut call: Json = serde_json::from_str(line)?;
            let place = match (call["name"].as_str(), call["token"].as_str()) {
                (Some(name), _) => Place::Resource(name.to_owned()),
                (None, token) => Place::Call(token.unwrap_or_default().to_owned()),
            };
            let inputs = serde_json::from_value(call["inputs"].take())?;
            observed.entry(place).or_default().push(inputs);
        }
        let masked: Json = serde_json::from_str(masked)?;
        for (name, value) in serde_json::from_str::<BTreeMap<String, Json>>(revealed)? {
            let value = compare::with_secrets(value, &masked[&name]);
            observed.insert(Place::Output(name), vec![value]);
        }
        Ok(Observed(observed))
    }
}

impl Trial {
    pub fn new(model: &Model, package: PackageId, tag: &str) -> Trial {
        plan::plan(model, package, tag)
    }

    pub fn judge(&self, observed: &Observed) -> Verdict {
        let mut faults = Vec::new();
        for expected in &self.expectations {
            let found = observed.0.get(&expected.place);
            let found = found.map_or([Value::Null].as_slice(), Vec::as_slice);
            let nearest = found.iter().map(|it| differences(&expected.value, it));
            let nearest = nearest.min_by_key(Vec::len).unwrap_or_default();
            faults.extend(nearest.iter().map(|it| format!("{}{it}", expected.label)));
        }
        if !faults.is_empty() {
            return Err(format!("values differ:\n{}", faults.join("\n")));
        }
        let compared = format!("{} values", self.expectations.len());
        Ok([self.extent.as_slice(), &[compared]].concat().join(", "))
    }
}
