//! Waiting between requests: longer each time, until a deadline or a cancellation.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pentaform_runtime::lock;

/// ROS ends an operation after an hour, and then needs time to roll it back.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(70 * 60);
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Cancellation {
    is_set: Mutex<bool>,
    changed: Condvar,
}

impl Cancellation {
    pub fn set(&self) {
        *lock(&self.is_set) = true;
        self.changed.notify_all();
    }

    /// Whether it was set before the time was up.
    fn comes_within(&self, time: Duration) -> bool {
        let is_set = lock(&self.is_set);
        let waited = self.changed.wait_timeout_while(is_set, time, |it| !*it);
        *waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

/// How long one operation may go on.
#[derive(Clone, Copy)]
pub struct Patience<'a> {
    cancellation: &'a Cancellation,
    start: Instant,
    /// As the program set it.
    pub timeout: Option<Duration>,
}

impl<'a> Patience<'a> {
    pub fn new(cancellation: &'a Cancellation, seconds: Option<f64>) -> Patience<'a> {
        Patience {
            cancellation,
            start: Instant::now(),
            timeout: seconds.map(|it| Duration::try_from_secs_f64(it).unwrap_or(Duration::MAX)),
        }
    }

    /// Waits after `round` earlier pauses, or says why there is to be no further request.
    pub fn pause(&self, round: u32) -> Result<(), String> {
        let timeout = self.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let Some(left) = timeout.checked_sub(self.start.elapsed()) else {
            let timeout = humantime::format_duration(timeout);
            return Err(format!("timed out after {timeout}"));
        };
        let pause = FIRST_PAUSE.saturating_mul(2u32.saturating_pow(round));
        // Steps that were throttled together should not come back together.
        let share = 0.5 + f64::from(getrandom::u32().unwrap_or(0) % 500) / 1000.0;
        let pause = pause.min(LONGEST_PAUSE).mul_f64(share).min(left);
        match self.cancellation.comes_within(pause) {
            true => Err("interrupted".to_owned()),
            false => Ok(()),
        }
    }
}
