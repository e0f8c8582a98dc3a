//! Asks again until there is an answer, time is up or the run is cancelled.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pentaform_runtime::provider::{Failure, Log};

use crate::address::Address;

const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);
/// After this long the user is told what the wait is for.
const QUIET: Duration = Duration::from_secs(20);

pub enum Poll<T> {
    Done(T),
    /// Why not yet.
    Pending(String),
}

/// One wait: when its operation began, and how many seconds that may take.
pub struct Wait<'a> {
    pub address: &'a Address,
    pub start: Instant,
    pub limit: f64,
    /// Such as "to be ready".
    pub goal: &'a str,
    /// What to do if time runs out.
    pub advice: &'a str,
}

pub struct Waiter {
    is_cancelled: AtomicBool,
    log: Log,
}

impl Waiter {
    pub fn new(log: Log) -> Waiter {
        Waiter {
            is_cancelled: AtomicBool::new(false),
            log,
        }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    pub fn until<T>(
        &self,
        wait: Wait,
        mut ask: impl FnMut() -> Result<Poll<T>, Failure>,
    ) -> Result<T, Failure> {
        let Wait {
            address,
            start,
            limit,
            goal,
            advice,
        } = wait;
        let (mut pause, mut has_told) = (FIRST_PAUSE, false);
        loop {
            let reason = match ask()? {
                Poll::Done(answer) => return Ok(answer),
                Poll::Pending(reason) => reason,
            };
            let waiting = format!("waiting for {address} {goal}: {reason}");
            if self.is_cancelled.load(Ordering::Relaxed) {
                return Err(Failure::new(format!("interrupted while {waiting}")));
            }
            if start.elapsed().as_secs_f64() >= limit {
                return Err(Failure::new(format!(
                    "timed out after {limit} s of {waiting}\n{advice}"
                )));
            }
            if start.elapsed() >= QUIET && !std::mem::replace(&mut has_told, true) {
                (self.log)(format!("still {waiting}"));
            }
            std::thread::sleep(pause);
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }
}
