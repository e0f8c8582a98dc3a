//! One run's shared parts, and the loop that drives each of its stages.

use std::collections::{HashMap, HashSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use pentaform_schema::Owner;

use super::callbacks::Conversation;
use super::decision::Decision;
use super::deletion::Deletions;
use super::identity::Claims;
use super::instances::Instances;
use super::mocking::Mocks;
use super::reading::Reading;
use super::walk::{Pass, Walk};
use super::workers::{Job, Workers};
use super::{Engine, SavedPlan, Scope};
use crate::program::{Evaluator, Graph, NodeId};
use crate::provider::{Failure, Log, Outcome, Problem};
use crate::report::{Action, Event, Frontend, Plan};
use crate::state::{RecordId, State};
use crate::{Catalog, Diagnostic, Error, Location, Masker, Settings, Urn};

/// Work for the thread that owns the run.
pub(super) type Task = Box<dyn FnOnce(&mut Run) + Send>;

/// The run has failed, and its errors say why.
pub(super) struct Stopped;

pub(super) struct Run<'a> {
    pub catalog: Arc<Catalog>,
    pub settings: Settings,
    pub frontend: Arc<dyn Frontend>,
    pub interrupted: Arc<AtomicBool>,
    pub masker: Arc<Masker>,
    pub scope: Scope,
    pub records_in_scope: HashSet<RecordId>,
    pub saved_plan: Option<SavedPlan>,
    pub mocks: Option<Mocks>,
    pub continue_on_error: bool,
    /// Until the user has approved, changes to state stay in memory.
    pub may_store: bool,
    /// Log messages that have been shown.
    pub logged: HashSet<NodeId>,
    pub state: &'a mut State,
    pub graph: Graph,
    pub conversation: Conversation,
    pub instances: Instances,
    pub walk: Walk,
    pub claims: Claims,
    pub deletions: Deletions,
    /// From the plan: its decisions. Those whose inputs were known need not be made again.
    pub decisions: HashMap<NodeId, Decision>,
    pub readings: HashMap<NodeId, Reading>,
    /// The most that the user has allowed for each resource, and the records that may go.
    pub approved: HashMap<NodeId, Action>,
    pub condemned: HashSet<RecordId>,
    /// Records to be replaced that must be deleted before something that they depend on.
    pub going_ahead: HashSet<RecordId>,
    pub inbox: Sender<Task>,
    tasks: Receiver<Task>,
    errors: Vec<Diagnostic>,
    /// No further step may start.
    halted: bool,
    has_seen_interrupt: bool,
    parallelism: usize,
    /// Steps that wait for a free worker. Each records its intent and calls [`Run::launch`].
    queued: VecDeque<Task>,
    /// Calls that start once their intent is stored, each with what to do if it cannot be.
    launching: Vec<Box<dyn FnOnce(bool) -> Job>>,
    in_flight: usize,
    workers: Workers,
}

impl Run<'_> {
    fn new(engine: Engine, state: &mut State) -> Run<'_> {
        let masker = Arc::new(Masker::default());
        state.teach(&masker);
        let packages = engine.settings.packages.values();
        for settings in packages.chain([&engine.settings.values]) {
            settings.values().for_each(|value| masker.learn(value));
        }
        let (inbox, tasks) = channel();
        Run {
            catalog: engine.catalog,
            settings: engine.settings,
            frontend: engine.frontend,
            interrupted: engine.interrupted,
            masker,
            scope: engine.scope,
            records_in_scope: HashSet::new(),
            saved_plan: None,
            mocks: None,
            continue_on_error: engine.continue_on_error,
            may_store: false,
            logged: HashSet::new(),
            state,
            graph: Graph::default(),
            conversation: Conversation::default(),
            instances: Instances::default(),
            walk: Walk::new(Pass::Plan),
            claims: Claims::default(),
            deletions: Deletions::default(),
            decisions: HashMap::new(),
            readings: HashMap::new(),
            approved: HashMap::new(),
            condemned: HashSet::new(),
            going_ahead: HashSet::new(),
            inbox,
            tasks,
            errors: Vec::new(),
            halted: false,
            has_seen_interrupt: false,
            parallelism: engine.parallelism.max(1),
            queued: VecDeque::new(),
            launching: Vec::new(),
            in_flight: 0,
            workers: Workers::new(),
        }
    }

    /// Does a run's work, ends its program and providers, and gathers its errors.
    pub(super) fn conduct<T>(
        engine: Engine,
        state: &mut State,
        work: impl FnOnce(&mut Run) -> Result<T, Stopped>,
    ) -> Result<T, Error> {
        let mut run = Run::new(engine, state);
        run.scope_records();
        let result = work(&mut run);
        if result.is_err() && run.may_store {
            run.name_unsaved();
        }
        let mut errors = std::mem::take(&mut run.errors);
        for error in &mut errors {
            error.message = run.masker.mask(&error.message);
        }
        errors.sort();
        errors.dedup();
        if run.mocks.is_some() {
            run.send_report(errors.iter().map(Diagnostic::to_string).collect());
        }
        run.end_program();
        result.map_err(|Stopped| Error(errors))
    }

    /// Asks about a plan that changes something. From then on, state is stored.
    pub(super) fn seek_approval(&mut self, plan: &Plan) -> Result<(), Stopped> {
        let departures = match &self.saved_plan {
            Some(_) if plan.late => {
                vec!["a step that destroys something is not in the saved plan".to_owned()]
            }
            Some(saved) => saved.departures(plan),
            None if !(plan.has_changes() || plan.incomplete) || self.frontend.approve(plan) => {
                Vec::new()
            }
            None if plan.late => vec![
                "stopped before a step beyond the approved plan; finished steps are recorded"
                    .to_owned(),
            ],
            None => vec!["not approved; nothing was changed".to_owned()],
        };
        if departures.is_empty() {
            self.may_store = true;
            return Ok(());
        }
        for departure in departures {
            self.halt(Diagnostic::new(departure));
        }
        Err(Stopped)
    }

    /// Runs until nothing is in flight and nothing more can start.
    pub(super) fn drive(&mut self) -> Result<(), Stopped> {
        loop {
            if self.interrupted.load(Ordering::Relaxed) && !self.has_seen_interrupt {
                self.wind_down();
            }
            while !self.halted {
                if let Some(node) = self.walk.ready.pop_front() {
                    self.visit(node);
                } else if self.in_flight < self.parallelism
                    && let Some(step) = self.queued.pop_front()
                {
                    step(self);
                } else {
                    break;
                }
            }
            // The one commit that puts intents before their calls and results before what follows.
            let stored = !self.may_store || self.commit();
            for launch in std::mem::take(&mut self.launching) {
                self.workers.run(launch(stored), self.in_flight);
            }
            if !self.halted {
                self.call_next_callback();
            } else if let Some(mocks) = &mut self.mocks {
                mocks.open.clear();
            }
            if self.in_flight == 0 && (self.halted || !self.conversation.is_busy()) {
                if self.errors.is_empty() && self.unblock_deletions() {
                    continue;
                }
                return self.verdict();
            }
            let first = self.tasks.recv_timeout(Duration::from_millis(50));
            let arrived: Vec<Task> = first.into_iter().chain(self.tasks.try_iter()).collect();
            arrived.into_iter().for_each(|task| task(self));
        }
    }

    /// The lock is held, and results are recorded, until the last call has returned.
    fn wind_down(&mut self) {
        self.has_seen_interrupt = true;
        if self.may_store && self.in_flight > 0 {
            self.warner()("finishing the steps in flight; interrupt again to stop now".to_owned());
        }
        if self.in_flight > 0 {
            self.cancel_providers();
        }
        self.halt(Diagnostic::new(
            "interrupted; every finished step is recorded",
        ));
    }

    pub(super) fn verdict(&self) -> Result<(), Stopped> {
        if self.errors.is_empty() {
            Ok(())
        } else {
            Err(Stopped)
        }
    }

    fn commit(&mut self) -> bool {
        let committed = self.state.commit();
        if let Some(notice) = self.state.keyring().take_notice() {
            self.warner()(notice);
        }
        committed
            .map_err(|error| self.halt(Diagnostic::new(error)))
            .is_ok()
    }

    /// An object that was made and could not be recorded must not go unmentioned.
    fn name_unsaved(&mut self) {
        let lost = self.state.unsaved().filter_map(|record| {
            let message = format!(
                "{} has the id {:?}, which could not be stored",
                record.urn,
                record.id()?
            );
            Some(Diagnostic::new(message).about(&record.urn))
        });
        self.errors.extend(lost);
    }

    /// Queues a step for when a worker is free.
    pub(super) fn queue(&mut self, step: impl FnOnce(&mut Run) + Send + 'static) {
        self.queued.push_back(Box::new(step));
    }

    /// Makes a provider call after the next commit. For steps that [`Run::queue`] has started.
    pub(super) fn launch<T: Send + 'static>(
        &mut self,
        call: impl FnOnce() -> Result<T, Failure> + Send + 'static,
        then: impl FnOnce(&mut Run, Result<T, Failure>) + Send + 'static,
    ) {
        self.in_flight += 1;
        let inbox = self.inbox.clone();
        self.launching.push(Box::new(move |stored| {
            Box::new(move || {
                let result = if stored {
                    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| {
                        Err(Failure::new("the provider crashed").with_outcome(Outcome::Unknown))
                    })
                } else {
                    Err(Failure::default())
                };
                let _ = inbox.send(Box::new(move |run| {
                    run.in_flight -= 1;
                    then(run, result);
                }));
            })
        }));
    }

    /// Queues a provider call that changes nothing.
    pub(super) fn consult<T: Send + 'static>(
        &mut self,
        call: impl FnOnce() -> Result<T, Failure> + Send + 'static,
        then: impl FnOnce(&mut Run, Result<T, Failure>) + Send + 'static,
    ) {
        self.queue(|run| run.launch(call, then));
    }

    /// Planning goes on after an error, to find the others; applying only if asked to.
    pub(super) fn report(&mut self, error: Diagnostic) {
        self.halted |= self.walk.pass == Pass::Apply && !self.continue_on_error;
        self.errors.push(error);
    }

    pub(super) fn halt(&mut self, error: Diagnostic) -> Stopped {
        self.halted = true;
        self.errors.push(error);
        Stopped
    }

    pub(super) fn is_halted(&self) -> bool {
        self.halted
    }

    /// Reports problems with the properties of `owner`, in the program's spelling.
    pub(super) fn report_problems(
        &mut self,
        subject: &Subject,
        owner: Owner,
        problems: &[Problem],
    ) {
        for problem in problems {
            let message = self.catalog.describe(owner, problem);
            self.report(subject.diagnostic(message));
        }
    }

    pub(super) fn warner(&self) -> Log {
        let (frontend, masker) = (self.frontend.clone(), self.masker.clone());
        Arc::new(move |message| {
            let message = masker.mask(&message);
            frontend.event(Event::Warning { message });
        })
    }

    pub(super) fn evaluator(&self) -> Evaluator<'_> {
        Evaluator {
            catalog: &self.catalog,
            settings: &self.settings,
            results: &self.walk.results,
            deps: Default::default(),
        }
    }
}

/// What a message is about.
#[derive(Debug, Clone)]
pub(super) struct Subject {
    pub label: String,
    pub urn: Option<Urn>,
    pub at: Option<Location>,
}

impl Subject {
    pub(super) fn diagnostic(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic {
            at: self.at.clone(),
            urn: self.urn.clone(),
            message: format!("{}: {message}", self.label),
        }
    }
}
