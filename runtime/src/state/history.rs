//! The runs that have changed a stack. They are stored with the changes themselves.

use std::collections::BTreeMap;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{State, StateError};
use crate::report::Action;

pub(super) const ENTRY: &str = "history";
/// How many runs are kept.
const LIMIT: usize = 100;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct PastRun {
    /// When it began, in UTC.
    pub time: String,
    pub command: String,
    pub user: String,
    pub result: RunResult,
    pub totals: BTreeMap<Action, usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RunResult {
    Succeeded,
    Failed,
    /// It is going on, or was killed.
    Unfinished,
}

impl PastRun {
    /// A run that begins now, and that has succeeded once it has committed.
    pub fn new(command: String, user: String) -> PastRun {
        PastRun {
            time: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            command,
            user,
            result: RunResult::Succeeded,
            totals: BTreeMap::new(),
        }
    }
}

#[derive(Default)]
pub(super) struct History {
    /// Oldest first.
    pub earlier: Vec<PastRun>,
    pub this: Option<PastRun>,
    /// This run as the store has it.
    stored: Option<PastRun>,
}

impl History {
    pub(super) fn parse(body: Option<&str>) -> Result<History, String> {
        let earlier = body.map(serde_json::from_str).transpose();
        let earlier = earlier.map_err(|error| format!("in `{ENTRY}`, {error}"))?;
        Ok(History {
            earlier: earlier.unwrap_or_default(),
            ..History::default()
        })
    }

    pub(super) fn body(&self) -> String {
        let runs: Vec<&PastRun> = self.earlier.iter().chain(&self.this).collect();
        serde_json::json!(runs[runs.len().saturating_sub(LIMIT)..]).to_string()
    }

    /// Whether the next commit has to carry it.
    pub(super) fn is_unsaved(&self) -> bool {
        self.this != self.stored
    }

    /// Whether it is worth a commit of its own: only for a run that has changed something.
    pub(super) fn is_outdated(&self) -> bool {
        self.stored.is_some() && self.is_unsaved()
    }

    pub(super) fn mark_saved(&mut self) {
        self.stored = self.this.clone();
    }
}

impl State {
    /// This run enters the history with its first commit, if it makes one.
    pub fn begin_run(&mut self, run: PastRun) {
        self.history.this = Some(run);
    }

    /// For a run of many commits, which is unfinished until [`State::end_run`].
    pub fn expect_long_run(&mut self) {
        if let Some(run) = &mut self.history.this {
            run.result = RunResult::Unfinished;
        }
    }

    /// Stores how the run ended, unless it stored nothing or its last commit failed.
    pub fn end_run(
        &mut self,
        result: RunResult,
        totals: BTreeMap<Action, usize>,
    ) -> Result<(), StateError> {
        if let Some(run) = &mut self.history.this {
            (run.result, run.totals) = (result, totals);
        }
        if self.history.is_outdated() && !self.commit_failed {
            self.commit()?;
        }
        Ok(())
    }
}
