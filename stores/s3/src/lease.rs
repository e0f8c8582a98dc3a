//! The lock: a lease in the head, renewed in the background.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use pentaform_runtime::lock;
use pentaform_runtime::state::StateError;

use crate::bucket::{Bucket, Condition};
use crate::head::{Found, Head, Lease};

/// An empty object, written to ask the server about itself.
const PROBE: &str = "probe";
/// How often a conditional write is tried when its refusal is not a loss to another run.
const ATTEMPTS: usize = 5;

/// The right to write the head, until this is dropped or another run takes it.
pub(crate) struct Tenure {
    writer: Arc<Mutex<Writer>>,
    /// The renewing thread ends with it.
    _renewing: Sender<()>,
}

struct Writer {
    bucket: Arc<Bucket>,
    /// As it was last written for certain.
    head: Head,
    condition: Condition,
}

impl Tenure {
    pub fn take(bucket: &Arc<Bucket>, holder: &str, term: Duration) -> Result<Tenure, StateError> {
        let id = getrandom::u64().map_err(|error| bucket.unavailable("lock", error))?;
        let lease = Lease {
            id: format!("{id:016x}"),
            holder: holder.to_owned(),
            since: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            seconds: term.as_secs(),
        };
        for _ in 0..ATTEMPTS {
            let found = Head::read(bucket)?;
            if matches!(found.condition, Condition::Absent) {
                require_conditional_writes(bucket)?;
            }
            if let Some(other) = found.head.lease.as_ref().filter(|other| **other != lease) {
                require_ended(bucket, other, found.written)?;
            }
            let mut head = found.head;
            head.writes += 1;
            head.lease = Some(lease.clone());
            if let Some(condition) = head.write(bucket, &found.condition)? {
                let writer = Writer {
                    bucket: bucket.clone(),
                    head,
                    condition,
                };
                return Ok(Tenure::keep(writer, term));
            }
        }
        Err(StateError::Locked {
            holder: "other runs".to_owned(),
        })
    }

    fn keep(writer: Writer, term: Duration) -> Tenure {
        let writer = Arc::new(Mutex::new(writer));
        let (renewing, ended) = channel();
        let shared = writer.clone();
        std::thread::spawn(move || {
            while ended.recv_timeout(term / 4) == Err(RecvTimeoutError::Timeout) {
                // A failure that lasts is met again, and reported, by the next commit.
                let _ = lock(&shared).write(|_| {});
            }
        });
        Tenure {
            writer,
            _renewing: renewing,
        }
    }

    pub fn head(&self) -> Head {
        lock(&self.writer).head.clone()
    }

    /// Changes what the head names, unless another run has taken the lease.
    pub fn publish(&self, change: impl FnOnce(&mut Vec<String>)) -> Result<(), StateError> {
        lock(&self.writer).write(|head| change(&mut head.data))
    }
}

impl Drop for Tenure {
    fn drop(&mut self) {
        // If this fails, the lease ends by itself.
        let _ = lock(&self.writer).write(|head| head.lease = None);
    }
}

impl Writer {
    fn write(&mut self, change: impl FnOnce(&mut Head)) -> Result<(), StateError> {
        let bucket = &self.bucket;
        if self.head.lease.is_none() {
            return Err(bucket.unavailable("write", "the stack is not locked"));
        }
        let mut next = self.head.clone();
        next.writes += 1;
        change(&mut next);
        for _ in 0..ATTEMPTS {
            if let Some(condition) = next.write(bucket, &self.condition)? {
                (self.head, self.condition) = (next, condition);
                return Ok(());
            }
            let Found {
                head, condition, ..
            } = Head::read(bucket)?;
            if head.lease != self.head.lease {
                let taker = head.lease.map(|lease| lease.holder);
                let taker = taker.as_deref().unwrap_or("another run");
                let cause = format!("this run's lease ended, and {taker} took the stack");
                return Err(bucket.unavailable("write", cause));
            }
            // A write of our own took effect, and its answer was lost.
            next.writes = head.writes + 1;
            self.condition = condition;
        }
        Err(bucket.unavailable("write", "the server keeps refusing a conditional write"))
    }
}

/// Goes by the server's clock alone, since those of two runners need not agree.
fn require_ended(bucket: &Bucket, lease: &Lease, renewed: SystemTime) -> Result<(), StateError> {
    bucket.put(PROBE, Vec::new())?;
    let now = bucket.get(PROBE)?.map(|(_, meta)| meta.last_modified);
    let age = now.and_then(|now| SystemTime::from(now).duration_since(renewed).ok());
    // Both times are in whole seconds, so only a greater age is proof.
    let Some(left) = (lease.seconds).checked_sub(age.unwrap_or_default().as_secs()) else {
        return Ok(());
    };
    let Lease { holder, since, .. } = lease;
    Err(StateError::Locked {
        holder: format!(
            "{}, since {} (if that run is dead, its lease ends in {} s)",
            holder.escape_debug(),
            since.escape_debug(),
            left.saturating_add(1)
        ),
    })
}

/// Some servers accept the conditions and ignore them, and there the lock would admit everyone.
fn require_conditional_writes(bucket: &Bucket) -> Result<(), StateError> {
    bucket.put(PROBE, Vec::new())?;
    let stale = Condition::Unchanged(Some(format!("\"{:032}\"", 0)));
    for unmet in [Condition::Absent, stale] {
        if bucket.put_if(PROBE, Vec::new(), &unmet)?.is_some() {
            let cause = "the server ignores conditional writes, which the lock needs";
            return Err(bucket.unavailable("lock", cause));
        }
    }
    Ok(())
}
