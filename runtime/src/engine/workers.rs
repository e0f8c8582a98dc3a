//! Threads for provider calls, made as they are needed.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;

pub(super) type Job = Box<dyn FnOnce() + Send>;

pub(super) struct Workers {
    queue: Sender<Job>,
    jobs: Arc<Mutex<Receiver<Job>>>,
    threads: usize,
}

impl Workers {
    pub(super) fn new() -> Workers {
        let (queue, jobs) = channel();
        Workers {
            queue,
            jobs: Arc::new(Mutex::new(jobs)),
            threads: 0,
        }
    }

    /// `in_flight` counts this job too.
    pub(super) fn run(&mut self, job: Job, in_flight: usize) {
        if self.threads < in_flight {
            self.threads += 1;
            let jobs = self.jobs.clone();
            let next = move || crate::lock(&jobs).recv().ok();
            thread::spawn(move || std::iter::from_fn(next).for_each(|job| job()));
        }
        let _ = self.queue.send(job);
    }
}
