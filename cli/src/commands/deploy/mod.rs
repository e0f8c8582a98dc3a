//! The commands that run the engine, and what they share.

mod adopted;
pub mod destroy;
pub mod import;
pub mod mock;
pub mod preview;
pub mod refresh;
pub mod up;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use pentaform_runtime::report::{Action, Event, Frontend, Plan};
use pentaform_runtime::state::{Access, RunResult, State};
use pentaform_runtime::{DEFAULT_PARALLELISM, Diagnostic, Engine, Error, Program, Scope};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::args::Global;
use crate::display::{Form, Terminal};
use crate::project::Project;
use crate::report;
use crate::stack::Stack;

/// Which resources a run is about.
#[derive(clap::Args, Default)]
pub struct Selection {
    /// Change only this resource and its children: a URN or a logical name, with `*` for any text
    #[arg(short, long = "target", value_name = "RESOURCE")]
    targets: Vec<String>,
    /// Also change what depends on a target
    #[arg(long, requires = "targets")]
    target_dependents: bool,
    /// Leave this resource and its children as they are
    #[arg(long = "exclude", value_name = "RESOURCE")]
    excludes: Vec<String>,
    /// How many provider calls may run at once [default: 64]
    #[arg(short, long, value_name = "N")]
    parallel: Option<NonZeroUsize>,
}

/// What `preview` and `up` both plan by.
#[derive(clap::Args)]
pub struct Planning {
    #[command(flatten)]
    selection: Selection,
    /// Replace this resource, changed or not
    #[arg(long, value_name = "RESOURCE")]
    replace: Vec<String>,
    /// Read every object first, and plan from what is there
    #[arg(long)]
    refresh: bool,
}

impl Planning {
    fn engine(self, session: &Session) -> Result<Engine> {
        let mut engine = session.engine(self.selection)?;
        engine.scope.replace = self.replace;
        engine.scope.refresh = self.refresh;
        Ok(engine)
    }
}

#[derive(clap::Args, Default)]
struct Look {
    /// Show secrets in property changes and outputs
    #[arg(long)]
    show_secrets: bool,
}

impl Look {
    fn terminal(self, global: &Global) -> Terminal {
        let mut terminal = Terminal::new(if global.json {
            Form::Events
        } else {
            Form::Text
        });
        (terminal.yes, terminal.show_secrets) = (global.yes, self.show_secrets);
        terminal
    }
}

/// A project, one of its stacks and that stack's state, opened for one run.
pub struct Session {
    project: Project,
    stack: Stack,
    pub state: State,
    terminal: Arc<Terminal>,
}

impl Session {
    pub fn open(global: &Global, access: Access) -> Result<Session> {
        Session::open_with(global, access, Look::default().terminal(global))
    }

    fn open_with(global: &Global, access: Access, terminal: Terminal) -> Result<Session> {
        let stack = Stack::here(&global.stack)?;
        let mut state = stack.state(access)?;
        state.expect_long_run();
        if let Some(message) = stack.key_drift(&state)? {
            terminal.event(Event::Warning { message });
        }
        Ok(Session {
            state,
            project: Project::open()?,
            stack,
            terminal: Arc::new(terminal),
        })
    }

    fn program(&self) -> Result<Program> {
        self.project.program(|| self.stack.settings(&self.project))
    }

    /// From here on the first interrupt lets steps in flight finish, and the second ends the run.
    pub fn engine(&self, selection: Selection) -> Result<Engine> {
        let mut engine = self.stack.engine(&self.project, self.terminal.clone())?;
        engine.parallelism = selection
            .parallel
            .map_or(DEFAULT_PARALLELISM, NonZeroUsize::get);
        engine.scope = Scope {
            targets: selection.targets,
            target_dependents: selection.target_dependents,
            excludes: selection.excludes,
            ..Scope::default()
        };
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
