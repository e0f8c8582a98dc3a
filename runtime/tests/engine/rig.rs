//! One stack on the fake cloud. Every run opens state anew and checks its integrity afterwards.

use std::collections::{BTreeMap, HashMap};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex};

use pentaform_runtime::report::{Event, Frontend, Plan};
use pentaform_runtime::state::{
    Access, Batch, Keyring, MemoryStore, Record, State, StateError, Store,
};
use pentaform_runtime::{
    Catalog, Engine, Program, Resolution, SavedPlan, Scope, Settings, Spelling,
};
use pentaform_schema::{Decl, Model, Owner, Source};

use crate::program::{Core, serve};
use crate::world::World;

pub type Outcome = Result<Plan, String>;

static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
    let source = Source::new("fake.json", include_bytes!("fake.json").to_vec());
    Arc::new(pentaform_schema::load(&[source], &[]).into_model().unwrap())
});
static KEYRING: LazyLock<Keyring> = LazyLock::new(Keyring::scratch);

#[derive(Default)]
pub struct Rig {
    pub world: World,
    pub store: FlakyStore,
    pub watcher: Arc<Watcher>,
    pub scope: Scope,
    pub settings: Settings,
    pub continue_on_error: bool,
    pub interrupted: Arc<AtomicBool>,
    /// One by default, so that the order of calls can be asserted.
    pub parallelism: usize,
}

#[derive(Default)]
pub struct Watcher {
    /// Every event, as JSON.
    pub events: Mutex<String>,
    pub refuses_late_steps: AtomicBool,
}

impl Frontend for Watcher {
    fn event(&self, event: Event) {
        *self.events.lock().unwrap() += &serde_json::to_string(&event).unwrap();
    }

    fn approve(&self, plan: &Plan) -> bool {
        !(plan.late && self.refuses_late_steps.load(Ordering::SeqCst))
    }
}

#[derive(Clone, Default)]
pub struct FlakyStore {
    entries: MemoryStore,
    pub refuses_writes: Arc<AtomicBool>,
}

impl Store for FlakyStore {
    fn location(&self) -> String {
        "the test's store".to_owned()
    }

    fn lock(&mut self) -> Result<(), StateError> {
        Ok(())
    }

    fn load(&mut self) -> Result<BTreeMap<String, String>, StateError> {
        self.entries.load()
    }

    fn commit(&mut self, batch: &Batch) -> Result<(), StateError> {
        if self.refuses_writes.load(Ordering::SeqCst) {
            return Err(StateError::Unavailable {
                action: "write",
                location: self.location(),
                cause: "the disk is full".to_owned(),
            });
        }
        self.entries.commit(batch)
    }
}

/// snake_case, as in Python.
struct Snake;

impl Spelling for Snake {
    fn properties(&self, owner: Owner) -> Vec<String> {
        let snake = |name: &str| name.replace("Size", "_size").replace("Id", "_id");
        MODEL
            .properties(owner)
            .iter()
            .map(|property| snake(&property.name))
            .collect()
    }

    fn declaration(&self, decl: Decl) -> String {
        MODEL.header(decl).name.clone()
    }
}

impl Rig {
    pub fn state(&self) -> State {
        State::open(Box::new(self.store.clone()), KEYRING.clone(), Access::Write).unwrap()
    }

    /// The records that have an object, or may have.
    pub fn records(&self) -> Vec<Record> {
        let state = self.state();
        let records = state.records().map(|(_, record)| Record::clone(record));
        records.filter(|record| !record.is_vacant()).collect()
    }

    pub fn record(&self, name: &str) -> Record {
        self.records()
            .into_iter()
            .find(|record| record.name == name && !record.superseded)
            .unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .records()
            .into_iter()
            .map(|record| record.name)
            .collect();
        names.sort();
        names
    }

    pub fn run<T>(
        &self,
        work: impl FnOnce(Engine, &mut State) -> Result<T, pentaform_runtime::Error>,
    ) -> Result<T, String> {
        let package = MODEL.package_ids().next().unwrap();
        let factories = HashMap::from([(package, Arc::new(self.world.clone()) as _)]);
        let catalog = Catalog::new(MODEL.clone(), factories, Box::new(Snake));
        let engine = Engine {
            scope: self.scope.clone(),
            parallelism: self.parallelism,
            continue_on_error: self.continue_on_error,
            interrupted: self.interrupted.clone(),
            ..Engine::new(
                Arc::new(catalog),
                self.settings.clone(),
                self.watcher.clone(),
            )
        };
        let result = work(engine, &mut self.state());
        self.state().check_integrity().unwrap();
        result.map_err(|error| error.to_string())
    }

    pub fn run_program(
        &self,
        program: impl FnOnce(&mut Core) + Send,
        work: impl FnOnce(Engine, &mut State, Program) -> Result<Plan, pentaform_runtime::Error>,
    ) -> Outcome {
        let (ours, theirs) = UnixStream::pair().unwrap();
        std::thread::scope(|scope| {
            scope.spawn(|| serve(theirs, program));
            self.run(|engine, state| work(engine, state, Program::Connected(ours)))
        })
    }

    /// Also checks that it changes nothing.
    pub fn preview(&self, program: impl FnOnce(&mut Core) + Send) -> Outcome {
        let before = (self.state().version(), self.world.cloud().calls.len());
        let outcome = self.run_program(program, |engine, state, program| {
            engine.preview(state, program)
        });
        assert_eq!(
            (self.state().version(), self.world.cloud().calls.len()),
            before
        );
        outcome
    }

    pub fn up(&self, program: impl FnOnce(&mut Core) + Send) -> Outcome {
        self.up_with(None, program)
    }

    pub fn up_with(
        &self,
        saved: Option<SavedPlan>,
        program: impl FnOnce(&mut Core) + Send,
    ) -> Outcome {
        self.run_program(program, |engine, state, program| {
            engine.up(state, program, saved)
        })
    }

    /// A stack that holds what the program declares, with no calls on record.
    pub fn with(program: impl FnOnce(&mut Core) + Send) -> Rig {
        let rig = Rig::default();
        rig.up(program).unwrap();
        rig.world.take_calls();
        rig
    }

    pub fn destroy(&self) -> Outcome {
        self.run(|engine, state| engine.destroy(state, None))
    }

    pub fn refresh(&self) -> Outcome {
        self.run(|engine, state| engine.refresh(state, None))
    }

    pub fn resolve(&self, record: &Record, resolution: Resolution) -> Result<(), String> {
        self.run(|engine, state| engine.resolve(state, &record.urn, resolution))
    }
}

/// A plan's changes, such as `create a`, sorted.
#[track_caller]
pub fn changes(outcome: Outcome) -> Vec<String> {
    let steps = outcome
        .unwrap()
        .steps
        .into_iter()
        .filter(|step| step.is_change());
    let mut changes: Vec<_> = steps
        .map(|step| format!("{} {}", step.action, step.name))
        .collect();
    changes.sort();
    changes
}

#[track_caller]
pub fn fails_with<T: std::fmt::Debug>(outcome: Result<T, String>, text: &str) {
    let error = outcome.unwrap_err();
    assert!(error.contains(text), "no {text:?} in: {error}");
}

pub const NOTHING: [&str; 0] = [];
