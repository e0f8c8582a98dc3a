//! Creates and updates, and what is left when one fails.

use pentaform_runtime::provider::{Failure, Object, Outcome, Request};
use pentaform_runtime::{Path, Properties, Value};
use prost_types::Struct;

use super::{Driver, Stored, bug};
use crate::plugin::{Fault, proto};
use crate::shape::{keep_secret, known};
use crate::wire::decode;

impl Driver {
    /// The id and state after a create or, with the `prior` ones, an update.
    pub(super) fn ask_for_change(
        &self,
        request: &Request,
        prior: Option<(&str, &Stored)>,
        inputs: &Properties,
        preview: bool,
    ) -> Result<(String, Struct), Fault> {
        let address = self.address(request.resource, &request.name);
        let (urn, name, token) = (
            address.urn(),
            address.name.to_owned(),
            address.token.to_owned(),
        );
        let inputs = self.dialect.encode(inputs);
        let Some((id, stored)) = prior else {
            let timeout = request.timeouts.create.unwrap_or_default();
            let create = proto::Create {
                urn,
                inputs,
                timeout,
                preview,
                name,
                token,
            };
            return self.plugin.call(create).map(|it| (it.id, it.state));
        };
        let updated = self.plugin.call(proto::Update {
            id: id.to_owned(),
            urn,
            state: self.dialect.encode(&stored.state),
            inputs,
            timeout: request.timeouts.update.unwrap_or_default(),
            ignored: request.ignored.iter().map(Path::to_string).collect(),
            preview,
            old_inputs: self.dialect.encode(&stored.inputs),
            name,
            token,
        })?;
        Ok((id.to_owned(), updated.state))
    }

    pub(super) fn carry_out(
        &self,
        request: &Request,
        inputs: &Properties,
    ) -> Result<Object, Failure> {
        let prior = request.prior.as_deref().map(Stored::of).transpose()?;
        let prior = prior.as_ref().map(|(id, stored)| (*id, stored));
        let (id, state, mut failure) = match self.ask_for_change(request, prior, inputs, false) {
            Ok((id, state)) => (id, state, None),
            Err(mut fault) => match fault.partly_made.take() {
                Some(made) => (made.id, made.state, Some(Failure::from(fault))),
                None => return Err(fault.into()),
            },
        };
        let id = prior.map_or(id, |(id, _)| id.to_owned());
        if id.is_empty() {
            let failure = failure.unwrap_or_else(|| bug("reported success, but no id"));
            return Err(failure.with_outcome(Outcome::Unknown));
        }
        let mut state = decode(state, &[inputs]);
        keep_secret(&mut state, inputs);
        if !state.values().all(Value::is_known) {
            failure.get_or_insert_with(|| bug("left values unknown"));
        }
        let mut stored = Stored {
            name: request.name.clone(),
            inputs: known(inputs),
            state: known(&state),
            is_unfinished: failure.is_some(),
        };
        let Some(failure) = failure else {
            return Ok(self.object(request.resource, id, &stored));
        };
        if let Some((_, before)) = prior {
            // So that the next plan still finds what was to change.
            stored.inputs.clone_from(&before.inputs);
            if stored.state.is_empty() {
                stored.state.clone_from(&before.state);
            }
        }
        let object = self.object(request.resource, id, &stored);
        Err(failure.with_outcome(Outcome::Partial(object.into())))
    }
}
