//! The creates, updates and deletes of a run: which are under way, since when, and how many are done.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use pentaform_runtime::Urn;
use pentaform_runtime::report::{Action, Plan, Progress};
use pentaform_runtime::state::Operation;

use super::live::{self, Work, clock, fitted};
use super::{DIM, GREEN, RED, lock, printable};

/// How often a log hears of a slow operation, so that nobody takes the run for hung.
const REMINDER: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Operations {
    expected: usize,
    /// An old object can be deleted while another operation has its URN.
    running: BTreeMap<(Urn, Action), (Instant, Progress)>,
    pub finished: BTreeMap<Action, usize>,
    failed: usize,
}

impl Operations {
    pub fn expect(&mut self, plan: &Plan) {
        let steps = plan.steps.iter().filter(|step| !step.is_component);
        let operations = steps.map(|step| match step.action {
            Action::Create | Action::Update | Action::Delete => 1,
            Action::Replace => 2,
            _ => 0,
        });
        self.expected += operations.sum::<usize>();
    }

    pub fn start(&mut self, progress: &Progress, now: Instant) {
        self.running.insert(key(progress), (now, progress.clone()));
    }

    /// Gives how long it took.
    pub fn end(&mut self, progress: &Progress, succeeded: bool, now: Instant) -> Duration {
        let key = key(progress);
        match succeeded {
            true => *self.finished.entry(key.1).or_default() += 1,
            false => self.failed += 1,
        }
        (self.running.remove(&key)).map_or(Duration::ZERO, |(start, _)| now - start)
    }

    /// With how long each has run, the longest first.
    fn under_way(&self, now: Instant) -> Vec<(Duration, &Progress)> {
        let all = self.running.values();
        let mut all = Vec::from_iter(all.map(|(start, progress)| (now - *start, progress)));
        all.sort_by_key(|(time, _)| std::cmp::Reverse(*time));
        all
    }

    fn frame(&self, rows: usize, columns: usize, now: Instant) -> Vec<String> {
        let (done, running) = (self.finished.values().sum::<usize>(), self.running.len());
        // Callbacks can declare more than the plan had.
        let all = self.expected.max(done + self.failed + running);
        let mut headline = format!("{done} of {all} done, {running} running");
        if self.failed > 0 {
            headline += &format!(", {} failed", self.failed);
        }
        let line = |(time, progress): (Duration, &Progress)| {
            let text = format!("  {} {}", words(progress)[0], progress.label);
            fitted(&text, &format!(" ({})", clock(time)), columns)
        };
        let lines = self.under_way(now).into_iter().map(line);
        [headline].into_iter().chain(lines).take(rows).collect()
    }

    fn reminders(&self, now: Instant) -> String {
        let slow = (self.under_way(now).into_iter()).filter(|(time, _)| *time >= REMINDER);
        let line = |(time, progress): (Duration, &Progress)| {
            let (doing, label) = (words(progress)[0], printable(&progress.label));
            format!("  {DIM}still {doing} {label} ({}){DIM:#}\n", clock(time))
        };
        slow.map(line).collect()
    }
}

impl Work for Mutex<Operations> {
    fn lines(&self, rows: usize, columns: usize) -> Vec<String> {
        lock(self).frame(rows, columns, Instant::now())
    }
}

/// Prints reminders for as long as the run lasts.
pub fn remind(operations: &Arc<Mutex<Operations>>) {
    let operations = Arc::downgrade(operations);
    thread::spawn(move || {
        while let Some(operations) = operations.upgrade() {
            let reminders = lock(&operations).reminders(Instant::now());
            drop(operations);
            live::scroll(&reminders);
            thread::sleep(REMINDER);
        }
    });
}

pub fn started(progress: &Progress) -> String {
    let (doing, label) = (words(progress)[0], printable(&progress.label));
    format!("  {DIM}{doing} {label}{DIM:#}\n")
}

pub fn ended(progress: &Progress, succeeded: bool, took: Duration) -> String {
    let (style, word) = match succeeded {
        true => (GREEN, words(progress)[1]),
        false => (RED, "failed"),
    };
    let label = printable(&progress.label);
    match took.as_secs() {
        0 => format!("  {style}{word:8}{style:#} {label}\n"),
        _ => format!("  {style}{word:8}{style:#} {label} ({})\n", clock(took)),
    }
}

fn words(progress: &Progress) -> [&'static str; 2] {
    match progress.operation {
        Operation::Create => ["creating", "created"],
        Operation::Update => ["updating", "updated"],
        Operation::Delete => ["deleting", "deleted"],
    }
}

fn key(progress: &Progress) -> (Urn, Action) {
    let action = match progress.operation {
        Operation::Create => Action::Create,
        Operation::Update => Action::Update,
        Operation::Delete => Action::Delete,
    };
    (progress.urn.clone(), action)
}

#[cfg(test)]
mod tests {
    use anstream::adapter::strip_str;

    use super::*;

    #[test]
    fn the_slowest_operations_get_the_rows_and_the_reminders() {
        let start = Instant::now();
        let at = |seconds| start + Duration::from_secs(seconds);
        let create = |name: &str| Progress {
            operation: Operation::Create,
            urn: Urn::new(None, "db:index:Cluster", name),
            label: format!("db.Cluster {name:?}"),
        };
        let mut all = Operations {
            expected: 9,
            ..Operations::default()
        };
        for (name, second) in [("z", 0), ("ok", 1), ("bad", 2), ("y", 50), ("x", 60)] {
            all.start(&create(name), at(second));
        }
        assert_eq!(all.end(&create("ok"), true, at(4)).as_secs(), 3);
        all.end(&create("bad"), false, at(5));
        insta::assert_snapshot!(all.frame(3, 80, at(65)).join("\n"), @r#"
        1 of 9 done, 3 running, 1 failed
          creating db.Cluster "z" (1 min 05 s)
          creating db.Cluster "y" (15 s)
        "#);
        let reminders = strip_str(&all.reminders(at(65))).to_string();
        assert_eq!(
            reminders,
            "  still creating db.Cluster \"z\" (1 min 05 s)\n"
        );
    }
}
