//! The lifecycle: plan a program against state, ask, and apply.
//!
//! A run walks the program's graph twice, first with planned outputs and then with real ones. One
//! thread owns everything; provider calls go to workers and come back as continuations.

mod adoption;
mod applying;
mod callbacks;
mod component;
mod decision;
mod declaring;
mod deletion;
mod difference;
mod explicit_provider;
mod fetching;
mod identity;
mod import;
mod instances;
mod mocking;
mod planning;
mod reading;
mod recovery;
mod refresh;
mod resource;
mod run;
mod saved_plan;
mod scope;
mod steps;
mod walk;
mod workers;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use declaring::Suggestion;
pub use import::Import;
pub use recovery::Resolution;
use run::Run;
pub use saved_plan::SavedPlan;
pub use scope::Scope;

use crate::foreign::Foreign;
use crate::report::{Frontend, Plan};
use crate::state::{Keyring, State};
use crate::{Catalog, Error, Program, Properties, Settings, Urn};

pub const DEFAULT_PARALLELISM: usize = 64;

/// Each method that changes something returns what it did. After an error the state may hold
/// changes that could not be stored: see [`State::unsaved`].
pub struct Engine {
    pub catalog: Arc<Catalog>,
    pub settings: Settings,
    pub frontend: Arc<dyn Frontend>,
    pub scope: Scope,
    /// How many provider calls may run at once.
    pub parallelism: usize,
    /// After a failed step, go on with all that does not depend on it.
    pub continue_on_error: bool,
    /// Once set, steps in flight finish and are recorded, and no other starts.
    pub interrupted: Arc<AtomicBool>,
}

impl Engine {
    pub fn new(catalog: Arc<Catalog>, settings: Settings, frontend: Arc<dyn Frontend>) -> Engine {
        Engine {
            catalog,
            settings,
            frontend,
            scope: Scope::default(),
            parallelism: DEFAULT_PARALLELISM,
            continue_on_error: false,
            interrupted: Arc::default(),
        }
    }

    /// Runs the program and says what `up` would do. Stores nothing.
    pub fn preview(self, state: &mut State, program: Program) -> Result<Plan, Error> {
        Run::conduct(self, state, |run| {
            run.refresh_if_asked()?;
            run.start_program(program)?;
            run.plan()
        })
    }

    /// Runs the program once: plans, asks, and applies. A saved plan takes the place of asking.
    pub fn up(
        self,
        state: &mut State,
        program: Program,
        saved: Option<SavedPlan>,
    ) -> Result<Plan, Error> {
        Run::conduct(self, state, |run| {
            run.saved_plan = saved;
            run.refresh_if_asked()?;
            run.start_program(program)?;
            run.plan_and_apply()
        })
    }

    /// Deletes everything in scope. A program, if given, only configures its providers again.
    pub fn destroy(self, state: &mut State, program: Option<Program>) -> Result<Plan, Error> {
        Run::conduct(self, state, |run| {
            run.reconfigure_providers(program)?;
            run.refresh_if_asked()?;
            run.plan_and_apply()
        })
    }

    /// Reads every object in scope into state. The program is as for [`Engine::destroy`].
    pub fn refresh(self, state: &mut State, program: Option<Program>) -> Result<Plan, Error> {
        Run::conduct(self, state, |run| {
            run.reconfigure_providers(program)?;
            run.refresh()
        })
    }

    pub fn import(self, state: &mut State, import: Import) -> Result<Plan, Error> {
        Run::conduct(self, state, |run| run.import(import))
    }

    /// Imports the resources of another tool's state: all of them, or none.
    pub fn adopt(self, state: &mut State, foreign: Foreign, protect: bool) -> Result<Plan, Error> {
        Run::conduct(self, state, |run| run.adopt(foreign, protect))
    }

    /// The inputs with which a program declares these resources as they are. It changes nothing.
    pub fn suggest(
        self,
        state: &mut State,
        urns: &[&Urn],
    ) -> Result<BTreeMap<Urn, Suggestion>, Error> {
        Run::conduct(self, state, |run| Ok(run.suggest(urns)))
    }

    /// Settles a create that was interrupted.
    pub fn resolve(
        self,
        state: &mut State,
        urn: &Urn,
        resolution: Resolution,
    ) -> Result<(), Error> {
        Run::conduct(self, state, |run| run.resolve_interrupted(urn, resolution))
    }

    /// Brings up a unit test's program on an empty stack, with the test as every provider.
    pub fn mock(self, program: Program) -> Result<Plan, Error> {
        let mut state = State::scratch(Keyring::scratch()).map_err(crate::Diagnostic::new)?;
        Run::conduct(self, &mut state, |run| {
            run.use_mocks();
            run.start_program(program)?;
            run.plan_and_apply()
        })
    }
}

fn has_secret(properties: &Properties) -> bool {
    properties.values().any(crate::Value::has_secret)
}

fn is_known(properties: &Properties) -> bool {
    properties.values().all(crate::Value::is_known)
}
