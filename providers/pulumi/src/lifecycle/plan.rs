//! Has the plugin check and compare inputs, and decides what kind of change that is.

use std::collections::BTreeSet;

use pentaform_runtime::provider::{Change, Failure, Planned, Request};
use pentaform_runtime::{Path, Properties, Special, Value};
use pentaform_schema::{Owner, ResourceKind};

use super::{Driver, Stored, accepted};
use crate::plugin::proto;
use crate::shape::{DEFAULTS, Shaper, keep_secret};
use crate::wire::{check_sendable, decode, urn_of_reference};

/// What [`Planned::private`] holds: the inputs as the plugin has checked them.
pub(super) struct Checked(pub Properties);

impl Driver {
    pub(super) fn plan_change(&self, request: &Request) -> Result<Planned, Failure> {
        if self.model[request.resource].kind == ResourceKind::Component {
            return Err(Failure::new(
                "the components of a Pulumi plugin are not supported; declare the resources that it would make",
            ));
        }
        check_sendable(&request.inputs)?;
        let Some(prior) = &request.prior else {
            return self.plan_create(request, Change::Create, false);
        };
        let (id, stored) = Stored::of(prior)?;
        let inputs = self.check(request, &stored.inputs)?;
        let address = self.address(request.resource, &request.name);
        let diff = self.plugin.call_if_known(proto::Diff {
            id: id.to_owned(),
            urn: address.urn(),
            state: self.dialect.encode(&stored.state),
            inputs: self.dialect.encode(&inputs),
            ignored: request.ignored.iter().map(Path::to_string).collect(),
            old_inputs: self.dialect.encode(&stored.inputs),
            name: address.name.to_owned(),
            token: address.token.to_owned(),
        })?;
        let diff = diff.unwrap_or_default();
        let edited = edited(&stored.inputs, &inputs);
        let change = change(&diff, &edited, stored.is_unfinished);
        let outputs = match change {
            Change::None => Properties::new(),
            Change::Replace { .. } => {
                return self.plan_create(request, change, !diff.deletes_first);
            }
            _ => {
                let mut state = self.preview(request, Some((id, &stored)), &inputs)?;
                // What only repeats an input that stays as it is will do so afterwards too.
                let is_echo = |name, old: &Value| {
                    !edited.contains(name) && inputs.get(name).is_some_and(|it| is_same(it, old))
                };
                for (name, old) in &stored.state {
                    if diff.stable.contains(name) || is_echo(name, old) {
                        state.entry(name.clone()).or_insert_with(|| old.clone());
                    }
                }
                self.planned_outputs(request, &state)
            }
        };
        Ok(Planned {
            private: Box::new(Checked(inputs)),
            ..Planned::new(change, id.into(), outputs)
        })
    }

    /// A new object gets no old inputs, so that the plugin makes up a new name for it.
    fn plan_create(
        &self,
        request: &Request,
        change: Change,
        creates_first: bool,
    ) -> Result<Planned, Failure> {
        let inputs = self.check(request, &Properties::new())?;
        // The next check, in this run or after a saved plan, makes up another name. So a second one
        // shows what is random, and the preview is not told that.
        let mut foreseen = inputs.clone();
        if self.supports_preview && !edited(&request.inputs, &inputs).is_empty() {
            foreseen = in_common(&inputs, &self.check(request, &Properties::new())?);
        }
        let state = self.preview(request, None, &foreseen)?;
        Ok(Planned {
            change,
            id: Value::Unknown,
            outputs: self.planned_outputs(request, &state),
            creates_first,
            private: Box::new(Checked(inputs)),
        })
    }

    fn check(&self, request: &Request, old_inputs: &Properties) -> Result<Properties, Failure> {
        let address = self.address(request.resource, &request.name);
        let mut random_seed = vec![0; 32];
        getrandom::fill(&mut random_seed).map_err(Failure::new)?;
        let reply = self.plugin.call_if_known(proto::Check {
            urn: address.urn(),
            old_inputs: self.dialect.encode(old_inputs),
            inputs: self.dialect.encode(&request.inputs),
            random_seed,
            name: address.name.to_owned(),
            token: address.token.to_owned(),
        })?;
        let Some(checked) = reply.map(accepted).transpose()?.flatten() else {
            return Ok(request.inputs.clone());
        };
        let mut checked = decode(checked, &[&request.inputs, old_inputs]);
        keep_secret(&mut checked, &request.inputs);
        Ok(checked)
    }

    /// What the plugin knows of the state after the change.
    fn preview(
        &self,
        request: &Request,
        prior: Option<(&str, &Stored)>,
        inputs: &Properties,
    ) -> Result<Properties, Failure> {
        if !self.supports_preview {
            return Ok(Properties::new());
        }
        let (_, state) = self.ask_for_change(request, prior, inputs, true)?;
        Ok(decode(state, &[inputs]))
    }

    fn planned_outputs(&self, request: &Request, state: &Properties) -> Properties {
        Shaper::new(&self.model, true).properties(Owner::Outputs(request.resource), state)
    }
}

/// `edited` are the inputs that differ, which decide when the plugin does not.
fn change(diff: &proto::DiffReply, edited: &BTreeSet<String>, is_unfinished: bool) -> Change {
    let differs = match diff.changes {
        proto::DIFF_NONE => false,
        proto::DIFF_SOME => true,
        _ => !edited.is_empty(),
    };
    if !differs {
        return match is_unfinished {
            true => Change::Update {
                changed: Vec::new(),
            },
            false => Change::None,
        };
    }
    let root = |path: &String| {
        let parsed = Path::parse(path);
        parsed
            .as_ref()
            .and_then(Path::root)
            .unwrap_or(path)
            .to_owned()
    };
    let replacing = diff
        .details
        .iter()
        .filter(|(_, it)| it.replaces())
        .map(|(path, _)| path);
    let forced_by: BTreeSet<String> = diff.replaces.iter().chain(replacing).map(root).collect();
    let mut changed: BTreeSet<String> = diff
        .changed
        .iter()
        .chain(diff.details.keys())
        .map(root)
        .collect();
    if changed.is_empty() {
        changed.clone_from(edited);
    }
    let changed = changed.union(&forced_by).cloned().collect();
    match forced_by.is_empty() {
        true => Change::Update { changed },
        false => Change::Replace {
            changed,
            forced_by: forced_by.into_iter().collect(),
        },
    }
}

fn edited(old: &Properties, new: &Properties) -> BTreeSet<String> {
    let at = |side: &Properties, name| side.get(name).cloned().unwrap_or_default();
    let names = old
        .keys()
        .chain(new.keys())
        .filter(|name| *name != DEFAULTS);
    names
        .filter(|name| !is_same(&at(old, *name), &at(new, *name)))
        .cloned()
        .collect()
}

/// As Pulumi compares: assets by their hashes, and an unknown with nothing.
fn is_same(old: &Value, new: &Value) -> bool {
    match (old.peeled(), new.peeled()) {
        (Value::Object(old), Value::Object(new)) => edited(old, new).is_empty(),
        (Value::List(old), Value::List(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| is_same(old, new))
        }
        (Value::Special(kind, old), Value::Special(other, new)) if kind == other => {
            let (proof, has_same_name) = match kind {
                Special::Reference => ("id", urn_of_reference(old) == urn_of_reference(new)),
                _ => ("hash", edited(old, new).is_empty()),
            };
            let proofs = old.get(proof).zip(new.get(proof));
            proofs.map_or(has_same_name, |(old, new)| is_same(old, new))
        }
        (old, new) => old == new && new.is_known(),
    }
}

/// `first`, with unknowns where `second` differs.
fn in_common(first: &Properties, second: &Properties) -> Properties {
    let common = |(name, value): (&String, &Value)| {
        let value = match (value, second.get(name)) {
            (Value::Object(first), Some(Value::Object(second))) => {
                Value::Object(in_common(first, second))
            }
            (value, Some(other)) if value == other => value.clone(),
            (value, _) => Value::Unknown.secret_if(value.has_secret()),
        };
        (name.clone(), value)
    };
    first.iter().map(common).collect()
}
