//! A stack's state in memory. Changes gather here, and [`State::commit`] stores them together.

mod edit;
mod export;
mod format;
mod history;
mod keyring;
mod memory;
mod record;
mod seal;
mod sqlite;
mod store;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;
use std::sync::Arc;

pub use edit::EditError;
pub use export::Export;
pub use format::Version;
use format::{Codec, META, OUTPUTS};
use history::History;
pub use history::{PastRun, RunResult};
pub use keyring::Keyring;
pub use memory::MemoryStore;
pub use record::{Operation, Record, RecordId, Status, Values};
pub use seal::{DataKey, PASSPHRASE, WrappedKeys, abbreviated, recipient};
pub use sqlite::SqliteStore;
pub use store::{Batch, StateError, Store};

use crate::{Masker, Properties, Urn, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// Takes no lock, and cannot commit.
    Read,
    /// As `Read`. Without the key, a sealed record has an empty object, and sealed outputs are none.
    Outline,
    Write,
}

pub struct State {
    store: Box<dyn Store>,
    codec: Codec,
    records: BTreeMap<RecordId, Arc<Record>>,
    next_id: u64,
    outputs: Properties,
    unsaved: BTreeSet<RecordId>,
    outputs_unsaved: bool,
    history: History,
    /// The store refused the last commit.
    commit_failed: bool,
    by_urn: Index<Urn>,
    by_dependency: Index<Urn>,
    by_key: Index<String>,
}

impl State {
    pub fn open(
        mut store: Box<dyn Store>,
        keyring: Keyring,
        access: Access,
    ) -> Result<State, StateError> {
        if access == Access::Write {
            store.lock()?;
        }
        let mut entries = store.load()?;
        let meta = entries.remove(META);
        let mut codec = Codec::new(meta.as_deref(), store.location(), keyring)?;
        if meta.is_none() && !entries.is_empty() {
            return Err(codec.damaged("it has no `meta` entry"));
        }
        if access == Access::Outline && !codec.meta.keys.is_empty() {
            codec.keyring.ask = None;
            codec.withholds = codec.key().is_err();
        }
        let history = History::parse(entries.remove(history::ENTRY).as_deref());
        let history = history.map_err(|fault| codec.damaged(fault))?;
        let mut state = State {
            store,
            codec,
            records: BTreeMap::new(),
            next_id: 0,
            outputs: Properties::new(),
            unsaved: BTreeSet::new(),
            outputs_unsaved: false,
            history,
            commit_failed: false,
            by_urn: Index(HashMap::new()),
            by_dependency: Index(HashMap::new()),
            by_key: Index(HashMap::new()),
        };
        for (name, body) in entries {
            if name == OUTPUTS {
                ((), state.outputs, _) = state.codec.decode(&name, &body)?;
            } else if let Some(id) = format::record_id(&name) {
                let (head, mut values, secret): (_, Values, _) =
                    state.codec.decode(&name, &body)?;
                if secret && state.codec.withholds {
                    values.object = Some(Arc::default());
                }
                state.set(
                    id,
                    Some(Record {
                        values,
                        secret,
                        ..head
                    }),
                );
                state.next_id = state.next_id.max(id.0 + 1);
            } else {
                return Err(state.codec.damaged(format!("`{name}` is no kind of entry")));
            }
        }
        state.unsaved.clear();
        state.check_integrity()?;
        Ok(state)
    }

    /// An empty stack in memory.
    pub fn scratch(keyring: Keyring) -> Result<State, StateError> {
        State::open(Box::<MemoryStore>::default(), keyring, Access::Write)
    }

    pub fn version(&self) -> Version {
        self.codec.version()
    }

    /// One record a URN, superseded ones aside, and no reference to a URN without one.
    pub fn check_integrity(&self) -> Result<(), StateError> {
        for (id, record) in self.records() {
            let urn = &record.urn;
            if !record.superseded && self.current(urn) != Some(id) {
                return Err(self.codec.damaged(format!("{urn} is in it twice")));
            }
            let mut dependencies = record.dependencies.iter();
            if let Some(lost) = dependencies.find(|urn| self.by_urn.get(urn).next().is_none()) {
                let fault = format!("{urn} depends on {lost}, which is not in it");
                return Err(self.codec.damaged(fault));
            }
        }
        Ok(())
    }

    /// Oldest first.
    pub fn records(&self) -> impl Iterator<Item = (RecordId, &Arc<Record>)> {
        self.records.iter().map(|(id, record)| (*id, record))
    }

    pub fn get(&self, id: RecordId) -> Option<&Arc<Record>> {
        self.records.get(&id)
    }

    /// The record with this URN that has not been superseded.
    pub fn current(&self, urn: &Urn) -> Option<RecordId> {
        self.by_urn.get(urn).find(|id| !self.records[id].superseded)
    }

    pub fn outputs(&self) -> &Properties {
        &self.outputs
    }

    /// Tells a masker every secret that is stored.
    pub(crate) fn teach(&self, masker: &Masker) {
        let values = self
            .records
            .values()
            .filter(|record| record.secret)
            .flat_map(|record| {
                let outputs = record
                    .values
                    .object
                    .iter()
                    .flat_map(|object| object.outputs.values());
                outputs.chain(record.values.inputs.values())
            });
        values
            .chain(self.outputs.values())
            .for_each(|value| masker.learn(value));
    }

    pub(crate) fn with_urn(&self, urn: &Urn) -> impl Iterator<Item = RecordId> + use<'_> {
        self.by_urn.get(urn)
    }

    pub(crate) fn dependents(&self, urn: &Urn) -> impl Iterator<Item = RecordId> + use<'_> {
        self.by_dependency.get(urn)
    }

    pub(crate) fn with_key(&self, key: &String) -> impl Iterator<Item = RecordId> + use<'_> {
        self.by_key.get(key)
    }

    pub(crate) fn insert(&mut self, record: Record) -> RecordId {
        let id = RecordId(self.next_id);
        self.next_id += 1;
        self.set(id, Some(record));
        id
    }

    /// Changes a record. If its URN changes, all that refer to it follow.
    pub(crate) fn update(&mut self, id: RecordId, change: impl FnOnce(&mut Record)) {
        let Some(before) = self.records.get(&id).cloned() else {
            return;
        };
        let mut record = Record::clone(&before);
        change(&mut record);
        if record == *before {
            return;
        }
        let urn = record.urn.clone();
        self.set(id, Some(record));
        if urn != before.urn {
            for dependent in self.dependents(&before.urn).collect::<Vec<_>>() {
                let mut record = Record::clone(&self.records[&dependent]);
                record.follow(&before.urn, &urn);
                self.set(dependent, Some(record));
            }
        }
    }

    /// Removes a record, or leaves it vacant while it is all that a dependent can refer to.
    pub(crate) fn remove(&mut self, id: RecordId) {
        let Some(record) = self.records.get(&id) else {
            return;
        };
        let is_last = self.by_urn.get(&record.urn).all(|other| other == id);
        if is_last && self.dependents(&record.urn).next().is_some() {
            self.update(id, Record::vacate);
        } else {
            self.set(id, None);
        }
    }

    /// Drops the vacant records that nothing but other vacant ones refers to.
    pub(crate) fn sweep(&mut self) {
        let vacant = self.records().filter(|(_, record)| record.is_vacant());
        let vacant: Vec<RecordId> = vacant.map(|(id, _)| id).collect();
        for id in &vacant {
            self.update(*id, |record| record.dependencies.clear());
        }
        vacant.into_iter().for_each(|id| self.remove(id));
    }

    pub(crate) fn set_outputs(&mut self, outputs: Properties) {
        self.outputs_unsaved |= outputs != self.outputs;
        self.outputs = outputs;
    }

    fn set(&mut self, id: RecordId, record: Option<Record>) {
        if let Some(old) = self.records.remove(&id) {
            self.index(id, &old, false);
        }
        if let Some(record) = record {
            self.index(id, &record, true);
            self.records.insert(id, Arc::new(record));
        }
        self.unsaved.insert(id);
    }

    fn index(&mut self, id: RecordId, record: &Record, present: bool) {
        self.by_urn.set([&record.urn], id, present);
        self.by_dependency.set(&record.dependencies, id, present);
        self.by_key.set(&record.values.key, id, present);
    }

    /// Puts the key in place, so that its absence cannot strike between two changes.
    pub(crate) fn require_key(&mut self) -> Result<(), StateError> {
        self.codec.key().map(drop)
    }

    pub(crate) fn keyring(&self) -> &Keyring {
        &self.codec.keyring
    }

    /// Empty until the stack has had a secret.
    pub fn wrapped_keys(&self) -> &WrappedKeys {
        &self.codec.meta.keys
    }

    /// Whether the record's values were left out, under [`Access::Outline`].
    pub fn withholds(&self, record: &Record) -> bool {
        record.secret && self.codec.withholds
    }

    /// The records whose last change is not stored.
    pub fn unsaved(&self) -> impl Iterator<Item = &Arc<Record>> {
        self.unsaved.iter().filter_map(|id| self.records.get(id))
    }

    /// Stores all changes in one batch. After a failure they are still here for another try.
    pub(crate) fn commit(&mut self) -> Result<(), StateError> {
        if self.unsaved.is_empty() && !self.outputs_unsaved && !self.history.is_outdated() {
            return Ok(());
        }
        self.commit_failed = true;
        let mut batch = self.pending()?;
        batch.insert(META.to_owned(), Some(self.codec.next_meta()?));
        (self.store.commit(&batch)).inspect_err(|_| self.codec.meta.serial -= 1)?;
        self.commit_failed = false;
        self.unsaved.clear();
        self.outputs_unsaved = false;
        self.history.mark_saved();
        Ok(())
    }

    /// The entries that have changed, `meta` aside.
    fn pending(&mut self) -> Result<Batch, StateError> {
        let mut batch = Batch::new();
        for id in &self.unsaved {
            let name = format::entry_name(*id);
            let encode = |record: &Arc<Record>| {
                self.codec
                    .encode(&name, record, &record.values, record.secret)
            };
            let body = self.records.get(id).map(encode).transpose()?;
            batch.insert(name, body);
        }
        if self.outputs_unsaved {
            let secret = self.outputs.values().any(Value::has_secret);
            let body = self.codec.encode(OUTPUTS, (), &self.outputs, secret)?;
            batch.insert(OUTPUTS.to_owned(), Some(body));
        }
        if self.history.is_unsaved() {
            batch.insert(history::ENTRY.to_owned(), Some(self.history.body()));
        }
        Ok(batch)
    }
}

struct Index<K>(HashMap<K, BTreeSet<RecordId>>);

impl<K: Hash + Eq + Clone> Index<K> {
    fn get(&self, key: &K) -> impl Iterator<Item = RecordId> + use<'_, K> {
        self.0.get(key).into_iter().flatten().copied()
    }

    fn set<'a>(&mut self, keys: impl IntoIterator<Item = &'a K>, id: RecordId, present: bool)
    where
        K: 'a,
    {
        for key in keys {
            let ids = self.0.entry(key.clone()).or_default();
            if present {
                ids.insert(id);
            } else {
                ids.remove(&id);
            }
        }
    }
}
