//! One run of the engine, from opening the stack to showing how it ended.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use pentaform_runtime::report::{Action, Event, Frontend, Plan};
use pentaform_runtime::state::{Access, RunResult, State};
use pentaform_runtime::{Diagnostic, Engine, Error, Program, Settings};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::{Look, Selection};
use crate::args::Global;
use crate::display::Terminal;
use crate::project::Project;
use crate::report;
use crate::stack::{self, Stack};

/// A project, one of its stacks and that stack's state, opened for one run.
pub struct Session {
    pub(super) project: Project,
    pub(super) stack: Stack,
    /// Read once, so that the program, the engine and a saved plan all have the same.
    pub(super) settings: Settings,
    pub state: State,
    pub(super) terminal: Arc<Terminal>,
}

impl Session {
    pub fn open(global: &Global, access: Access) -> Result<Session> {
        Session::open_with(global, access, Look::default().terminal(global))
    }

    pub(super) fn open_with(
        global: &Global,
        access: Access,
        terminal: Terminal,
    ) -> Result<Session> {
        let stack = Stack::here(&global.stack)?;
        let mut state = stack.state(access)?;
        state.expect_long_run();
        if let Some(message) = stack.key_drift(&state)? {
            terminal.event(Event::Warning { message });
        }
        let project = Project::open()?;
        Ok(Session {
            state,
            settings: stack.settings(&project)?,
            project,
            stack,
            terminal: Arc::new(terminal),
        })
    }

    pub(super) fn program(&self) -> Result<Program> {
        self.project.program(&self.settings)
    }

    /// From here on the first interrupt lets steps in flight finish, and the second ends the run.
    pub fn engine(&self, selection: Selection) -> Result<Engine> {
        let mut engine = stack::engine(&self.project, self.settings.clone(), self.terminal.clone());
        selection.apply(&mut engine);
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_shutdown(
                signal,
                1,
                self.terminal.exit_on_interrupt.clone(),
            )?;
            flag::register(signal, self.terminal.exit_on_interrupt.clone())?;
            flag::register(signal, engine.interrupted.clone())?;
        }
        self.terminal.begin("Planning");
        Ok(engine)
    }

    /// Shows how a run that may have changed something has ended.
    pub fn close(mut self, result: Result<Plan, Error>) -> ExitCode {
        match result {
            Ok(done) => {
                self.end_run(RunResult::Succeeded, done.totals());
                self.terminal.done(&done);
                ExitCode::SUCCESS
            }
            Err(error) => self.fail(error),
        }
    }

    /// Completes the run's entry in the history. Its changes are stored with or without that.
    pub fn end_run(&mut self, result: RunResult, totals: BTreeMap<Action, usize>) {
        if let Err(error) = self.state.end_run(result, totals) {
            report::warn(format_args!(
                "the history will show this run as unfinished: {error}"
            ));
        }
    }

    /// Keeps what the store has refused, if anything, and says how to apply it.
    fn rescue(&mut self) -> Result<Option<String>> {
        let recovery = self.state.recovery()?;
        recovery
            .map(|export| self.stack.rescue(&export))
            .transpose()
    }

    pub fn fail(&mut self, mut error: Error) -> ExitCode {
        self.end_run(RunResult::Failed, self.terminal.finished());
        let advice = (self.rescue())
            .unwrap_or_else(|cause| Some(format!("cannot make a recovery file: {cause:#}")));
        error.0.extend(advice.map(Diagnostic::new));
        let inside = format!("{}/", self.project.dir.display());
        for at in error
            .0
            .iter_mut()
            .filter_map(|diagnostic| diagnostic.at.as_mut())
        {
            at.file = at.file.strip_prefix(&inside).unwrap_or(&at.file).to_owned();
        }
        self.terminal.failed(&error);
        ExitCode::FAILURE
    }
}
