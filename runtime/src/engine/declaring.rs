//! Finds the inputs that a program should give an imported object.
//!
//! State has all its outputs for inputs. Many are zero values that nobody would write, and a provider
//! may refuse them, or refuse two inputs together. So its plans say which can go.

use std::collections::BTreeMap;

use pentaform_schema::{Model, Owner, Type};

use super::run::Run;
use crate::path::Step;
use crate::provider::{Change, Failure, Provider, Request};
use crate::state::Record;
use crate::{Properties, Urn, Value};

/// What a program should say of an object in state.
#[derive(Debug)]
pub struct Suggestion {
    pub inputs: Properties,
    /// Why a preview with them will not be empty, if it will not.
    pub doubt: Option<String>,
}

/// Which optional properties are left out, at any depth.
#[derive(Clone, Copy, PartialEq)]
enum Omit {
    /// Also 0 and false.
    Zeroes,
    /// Empty strings, lists and maps.
    Empties,
    Nothing,
}

impl Run<'_> {
    pub(super) fn suggest(&mut self, urns: &[&Urn]) -> BTreeMap<Urn, Suggestion> {
        let mut all = BTreeMap::new();
        for &urn in urns {
            let record = self.state.current(urn).and_then(|id| self.state.get(id));
            let Some(record) = record.filter(|it| !it.component).cloned() else {
                continue;
            };
            let suggestion = self.suggestion(&record).unwrap_or_else(|cause| Suggestion {
                inputs: record.values.inputs.clone(),
                doubt: Some(self.masker.mask(&cause)),
            });
            all.insert(urn.clone(), suggestion);
        }
        all
    }

    fn suggestion(&mut self, record: &Record) -> Result<Suggestion, String> {
        record
            .values
            .inputs
            .values()
            .for_each(|it| self.masker.learn(it));
        let (resource, instance) = (
            self.catalog.resource(&record.token)?,
            self.instance_of(record)?,
        );
        let request = Request {
            resource,
            name: record.name.clone(),
            inputs: Properties::new(),
            prior: record.values.object.clone(),
            prior_inputs: record.values.inputs.clone(),
            ignored: Vec::new(),
            timeouts: record.timeouts,
        };
        search(
            &self.catalog.model,
            instance.provider().map_err(words)?,
            request,
        )
    }
}

fn words(failure: Failure) -> String {
    Vec::from_iter(failure.problems.into_iter().map(|it| it.message)).join("; ")
}

/// Starts with the fewest inputs. It gives more of one that would change, and drops one that is refused.
fn search(
    model: &Model,
    provider: &dyn Provider,
    mut request: Request,
) -> Result<Suggestion, String> {
    let (owner, all) = (
        Owner::Inputs(request.resource),
        request.prior_inputs.clone(),
    );
    let mut kept = BTreeMap::from_iter(all.keys().map(|name| (name.clone(), Omit::Zeroes)));
    loop {
        let inputs = kept.iter().filter_map(|(name, &omit)| {
            Some((name.clone(), trimmed(model, owner, name, &all[name], omit)?))
        });
        request.inputs = inputs.collect();
        let changed = match provider.plan(&request).map(|planned| planned.change) {
            Ok(Change::None | Change::Create) => Vec::new(),
            Ok(Change::Update { changed } | Change::Replace { changed, .. }) => changed,
            Err(failure) => {
                let named = failure
                    .problems
                    .iter()
                    .filter_map(|it| match it.path.0.first()? {
                        Step::Key(name) => model.property(owner, name),
                        Step::Index(_) => None,
                    });
                let mut named = Vec::from_iter(named.map(|it| (&it.name, it.must_be_given())));
                // One that is missing is given before any is dropped.
                named.sort_by_key(|(name, _)| request.inputs.contains_key(*name));
                let mend = |(name, is_required): &(&String, bool)| match request
                    .inputs
                    .contains_key(*name)
                {
                    true => !is_required && kept.remove(*name).is_some(),
                    false => kept.get_mut(*name).is_some_and(give_more),
                };
                if named.iter().any(mend) {
                    continue;
                }
                return Err(words(failure));
            }
        };
        let given = changed
            .iter()
            .filter(|name| kept.get_mut(*name).is_some_and(give_more));
        if given.count() == 0 {
            let doubt = (!changed.is_empty())
                .then(|| format!("its provider plans a change to {}", changed.join(", ")));
            return Ok(Suggestion {
                inputs: request.inputs,
                doubt,
            });
        }
    }
}

/// False if all of it is given already.
fn give_more(omit: &mut Omit) -> bool {
    let more = if *omit == Omit::Zeroes {
        Omit::Empties
    } else {
        Omit::Nothing
    };
    std::mem::replace(omit, more) != more
}

/// `None` where the property is left out.
fn trimmed(model: &Model, owner: Owner, name: &str, value: &Value, omit: Omit) -> Option<Value> {
    let Some(property) = model
        .property(owner, name)
        .filter(|_| omit != Omit::Nothing)
    else {
        return Some(value.clone());
    };
    let is_idle = match value.peeled() {
        Value::String(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Object(entries) => entries.is_empty() && matches!(property.ty, Type::Map(_)),
        Value::Int(0) | Value::Bool(false) => omit == Omit::Zeroes,
        _ => false,
    };
    // The engine would fill in a default where this is left out.
    let is_needed =
        property.required || property.default.is_some() || !property.default_env.is_empty();
    (is_needed || !is_idle).then(|| inside(model, &property.ty, value, omit))
}

fn inside(model: &Model, ty: &Type, value: &Value, omit: Omit) -> Value {
    match (ty, value) {
        (Type::List(element), Value::List(items)) => Value::List(
            items
                .iter()
                .map(|it| inside(model, element, it, omit))
                .collect(),
        ),
        (Type::Object(id), Value::Object(fields)) => {
            let field = |(name, it): (&String, _)| {
                Some((
                    name.clone(),
                    trimmed(model, Owner::Object(*id), name, it, omit)?,
                ))
            };
            Value::Object(fields.iter().filter_map(field).collect())
        }
        _ => value.clone(),
    }
}
