//! Writes and deletes objects, and waits for the cluster to catch up.

use std::time::{Duration, Instant};

use pentaform_runtime::provider::{Failure, Object, Outcome, Request};
use pentaform_runtime::{Value, lock};

use crate::Cluster;
use crate::address::Address;
use crate::api::{Apply, Place, has_our_fields};
use crate::desired::{Desired, FORCE_CONFLICTS, WAIT, is_on};
use crate::document::{at, field, is_terminating, items};
use crate::readiness::{Promise, Verdict, judge};
use crate::stored::{self, Stored};
use crate::waiting::{Poll, Wait};

/// Seconds for an operation without the `timeouts` option, and for its kind or namespace to appear.
const TIMEOUT: f64 = 600.0;
const PREREQUISITE_TIMEOUT: f64 = 60.0;
/// How long a controller that may not exist gets to show itself.
const GRACE: Duration = Duration::from_secs(15);
/// How long the server may go on judging objects by a definition that has changed.
const DEFINITION_LAG: Duration = Duration::from_secs(5);

struct Written {
    place: Place,
    live: Value,
    is_new_generation: bool,
}

impl Cluster {
    pub fn apply_and_wait(&self, request: &Request, desired: &Desired) -> Result<Object, Failure> {
        let stored = request.prior.as_deref().map(Stored::of).transpose()?;
        let mut address = Address::of(&desired.content);
        let mut timeout = request.timeouts.create;
        if let Some(stored) = &stored {
            address.namespace.clone_from(&stored.address.namespace);
            timeout = request.timeouts.update;
        }
        let start = Instant::now();
        let wait = Wait {
            address: &address,
            start,
            limit: timeout.unwrap_or(PREREQUISITE_TIMEOUT),
            goal: "to be accepted",
            advice: "If this run makes what it needs, name that in its `dependsOn` option",
        };
        let write = || self.write(request, desired, stored.as_ref(), &address, start);
        let mut written = self.waiter.until(wait, write)?;
        let ready = match is_on(&desired.content, WAIT, self.waits) {
            true => self.await_readiness(&mut written, start, timeout.unwrap_or(TIMEOUT)),
            false => Ok(()),
        };
        let object = stored::object(
            desired.form,
            self.api.home(),
            &written.live,
            &desired.marked,
            ready.is_err(),
        );
        match ready {
            Ok(()) => Ok(object),
            Err(failure) => Err(failure.with_outcome(Outcome::Unready(Box::new(object)))),
        }
    }

    fn write(
        &self,
        request: &Request,
        desired: &Desired,
        stored: Option<&Stored>,
        address: &Address,
        start: Instant,
    ) -> Result<Poll<Written>, Failure> {
        let Some(place) = self.place_if_served(address)? else {
            return Ok(Poll::Pending(address.is_not_served()));
        };
        let before = match stored {
            Some(stored) => self.get_own(&place, stored)?,
            None => match self.api.get(&place) {
                Err(error) if error.is_missing_prerequisite() => {
                    return Ok(Poll::Pending(error.describe()));
                }
                before => before?,
            },
        };
        if before.as_ref().is_some_and(is_terminating) {
            return Ok(Poll::Pending(
                "the object of that name is being deleted".to_owned(),
            ));
        }
        let body = desired.body(request, &place.address, before.as_ref())?;
        let key = place.address.key();
        // The engine has ruled out other stacks' objects, but cannot see through a default namespace.
        if stored.is_none()
            && (before.as_ref().is_some_and(|it| !has_our_fields(it))
                || !lock(&self.made).insert(key.clone()))
        {
            return Err(Failure::new(format!(
                "{} exists already. Unless another resource of this program manages it, import it by the id {:?}",
                place.address,
                desired.form.id(&place.address)
            )));
        }
        let how = Apply {
            dry_run: false,
            force: is_on(&body, FORCE_CONFLICTS, self.forces_conflicts),
        };
        let error = match self.api.apply(&place, &body, how) {
            Ok(live) => {
                let generation = |it| at(it, "metadata.generation").clone();
                let is_new_generation = before
                    .as_ref()
                    .is_some_and(|it| generation(it) != generation(&live));
                return Ok(Poll::Done(Written {
                    place,
                    live,
                    is_new_generation,
                }));
            }
            Err(error) => error,
        };
        lock(&self.made).remove(&key);
        let may_lag = self.is_redefined(address) && start.elapsed() < DEFINITION_LAG;
        if error.is_missing_prerequisite() || (error.is_invalid() && may_lag) {
            return Ok(Poll::Pending(error.describe()));
        }
        let outcome = match error.is_final() {
            true => Outcome::Unchanged,
            false => Outcome::Unknown,
        };
        Err(Failure::from(error).with_outcome(outcome))
    }

    /// Leaves the object as it was last seen in `written`.
    fn await_readiness(
        &self,
        written: &mut Written,
        start: Instant,
        limit: f64,
    ) -> Result<(), Failure> {
        let Written {
            place,
            live,
            is_new_generation,
        } = written;
        let address = &place.address;
        let promise = Promise::of(&self.api, place);
        let earlier = is_new_generation.then(|| field(live, "status").clone());
        let advice = format!(
            "The next `up` waits again. Give it longer with the `timeouts` option, or skip the wait \
             with the annotation {WAIT}: \"false\""
        );
        let wait = Wait {
            address,
            start,
            limit,
            goal: "to be ready",
            advice: &advice,
        };
        let (written_at, mut is_first) = (Instant::now(), true);
        self.waiter.until(wait, || {
            if !std::mem::take(&mut is_first) {
                match self.api.get(place) {
                    Ok(Some(now)) if !is_terminating(&now) => *live = now,
                    Ok(_) => {
                        return Err(Failure::new(format!(
                            "{address} was deleted before it was ready"
                        )));
                    }
                    Err(error) if error.is_final() => return Err(error.into()),
                    Err(error) => return Ok(Poll::Pending(error.describe())),
                }
            }
            let has_grace = written_at.elapsed() < GRACE;
            match judge(live, promise, earlier.as_ref().filter(|_| has_grace)) {
                Verdict::Ready => Ok(Poll::Done(())),
                Verdict::Failed(reason) => {
                    Err(Failure::new(format!("{address} has failed: {reason}")))
                }
                Verdict::Unsure(reason) if !has_grace => {
                    (self.log)(format!("{address} is taken to be ready, though {reason}"));
                    Ok(Poll::Done(()))
                }
                Verdict::Pending(reason) | Verdict::Unsure(reason) => Ok(Poll::Pending(reason)),
            }
        })
    }

    pub fn delete_and_wait(&self, stored: &Stored, timeout: Option<f64>) -> Result<(), Failure> {
        let Some((place, live)) = self.locate(stored)? else {
            return Ok(());
        };
        let wait = Wait {
            address: &stored.address,
            start: Instant::now(),
            limit: timeout.unwrap_or(TIMEOUT),
            goal: "to go",
            advice: "The next run waits again. Give it longer with the `timeouts` option",
        };
        if let Err(error) = self.api.delete(&place, &stored.uid) {
            // Its definition may be going at the same time, and take it along.
            return match (error.code() == 404, error.is_final()) {
                (true, _) if self.locate(stored)?.is_none() => Ok(()),
                (_, true) => Err(error.into()),
                _ => Err(Failure::from(error).with_outcome(Outcome::Unknown)),
            };
        }
        if !is_on(&live, WAIT, self.waits) {
            return Ok(());
        }
        let gone = self.waiter.until(wait, || {
            Ok(match self.locate(stored) {
                Ok(None) => Poll::Done(()),
                Ok(Some((_, live))) => Poll::Pending(what_holds(&live)),
                Err(failure) => {
                    Poll::Pending(failure.problems.into_iter().map(|it| it.message).collect())
                }
            })
        });
        gone.map_err(|failure| failure.with_outcome(Outcome::Unknown))
    }
}

fn what_holds(live: &Value) -> String {
    // A namespace has some in its spec.
    let finalizers = ["metadata.finalizers", "spec.finalizers"].map(|path| items(live, path));
    let names: Vec<&str> = finalizers
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .collect();
    match names.is_empty() {
        true => "it is still there".to_owned(),
        false => format!("it has the finalizers {}", names.join(", ")),
    }
}
