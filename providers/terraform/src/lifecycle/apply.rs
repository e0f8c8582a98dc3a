//! Carries out a plan, and says what is left when that fails.

use std::sync::atomic::Ordering;

use pentaform_runtime::provider::{Failure, Object, Outcome};

use super::state::State;
use super::{Subject, contract};
use crate::cty::Cty;
use crate::plugin::proto;

/// A create, an update or a delete, as the provider planned it.
pub(super) struct Transition {
    pub prior: State,
    pub config: Cty,
    pub planned: State,
}

impl Subject<'_> {
    pub fn apply(&self, transition: &Transition) -> Result<Object, Failure> {
        // The old object's private data has no part in the plan that makes its replacement.
        if transition.prior.value.is_null() && !transition.prior.private.is_empty() {
            let (afresh, _) = self.transition(State::default(), transition.config.clone(), &[])?;
            self.confirm(&afresh, transition)?;
            return self.apply(&afresh);
        }
        let (state, is_legacy) = self.carry_out(transition)?;
        let planned = &transition.planned.value;
        let bug = if state.value.is_null() {
            let bug = self.bug(&[], "reported success, but no object");
            return Err(bug.with_outcome(Outcome::Unknown));
        } else if !state.value.is_known() {
            self.bug(&[], "left values unknown")
        } else if !is_legacy
            && let Some(path) = contract::departure_from_plan(planned, &state.value, &[])
        {
            self.bug(&path, "did something other than it planned")
        } else {
            return Ok(self.store(&state));
        };
        Err(self.leaving(bug, transition, &state))
    }

    pub fn delete(&self, prior: State) -> Result<(), Failure> {
        let mut planned = State {
            value: Cty::Null,
            ..prior.clone()
        };
        if self.driver.schemas.reply.capabilities.plan_destroy {
            let reply = self.ask_for_plan(&prior, &Cty::Null, &Cty::Null)?;
            if !self.decode(&reply.planned)?.is_null() {
                return Err(self.bug(&[], "planned to keep what is to be deleted"));
            }
            planned.private = reply.private;
        }
        let transition = Transition {
            prior,
            config: Cty::Null,
            planned,
        };
        let (state, _) = self.carry_out(&transition)?;
        if state.value.is_null() {
            return Ok(());
        }
        let bug = self.bug(&[], "kept what it was to delete");
        Err(self.leaving(bug, &transition, &state))
    }

    /// The new state, and whether it comes from the legacy SDK.
    fn carry_out(&self, transition: &Transition) -> Result<(State, bool), Failure> {
        let (plugin, planned) = (&self.driver.plugin, &transition.planned);
        let unknown = |failure: Failure| failure.with_outcome(Outcome::Unknown);
        // `Stop` reaches only the calls that are running.
        if self.driver.is_cancelled.load(Ordering::SeqCst) {
            return Err(Failure::new("interrupted before the provider began"));
        }
        let was_running = !plugin.has_exited();
        let reply = plugin.call(proto::Apply {
            type_name: self.schema.name.clone(),
            prior: self.encode(&transition.prior.value),
            planned: self.encode(&planned.value),
            config: self.encode(&transition.config),
            private: planned.private.clone(),
            meta: self.driver.meta(),
            identity: planned.encoded_identity(),
        });
        let reply = reply.map_err(|error| match was_running {
            true => unknown(error.into()),
            false => error.into(),
        })?;
        let verdict = self.report(&reply.diagnostics);
        let state = self.decode(&reply.state).and_then(|value| {
            Ok(State {
                value,
                private: reply.private,
                identity: self.identity(&reply.identity, &transition.prior.identity)?,
            })
        });
        match (verdict, state) {
            (Ok(()), Ok(state)) => Ok((state, reply.legacy)),
            (Err(failure), Ok(state)) => Err(self.leaving(failure, transition, &state)),
            (Err(failure), Err(_)) | (Ok(()), Err(failure)) => Err(unknown(failure)),
        }
    }

    /// With an error, a null state means that nothing happened. After a failed update the legacy
    /// SDK reports the planned values, and counts on the next refresh to put that right.
    fn leaving(&self, failure: Failure, transition: &Transition, state: &State) -> Failure {
        let left = || self.store(state).into();
        let is_update = !transition.prior.value.is_null() && !transition.planned.value.is_null();
        match state.value {
            Cty::Null => failure,
            _ if is_update => failure.with_outcome(Outcome::Unready(left())),
            _ => failure.with_outcome(Outcome::Partial(left())),
        }
    }
}
