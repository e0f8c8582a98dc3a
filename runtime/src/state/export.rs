//! A stack's whole state apart from any store, with its secrets still sealed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::format::{self, Codec, FORMAT, META};
use super::history::{self, History, PastRun};
use super::{Access, Batch, Keyring, State, StateError, Store, Version};
use crate::versioned;

/// Only [`Export::check`] needs a key.
#[derive(Clone)]
pub struct Export {
    /// Where it was read, for messages.
    location: String,
    entries: BTreeMap<String, String>,
    version: Version,
}

#[derive(Serialize, Deserialize)]
struct Document<'a> {
    format: u32,
    #[serde(borrow)]
    entries: BTreeMap<String, &'a RawValue>,
}

impl Export {
    fn new(location: String, entries: BTreeMap<String, String>) -> Result<Export, StateError> {
        let mut export = Export {
            location,
            entries,
            version: Version::default(),
        };
        let codec = export.codec()?;
        if !export.entries.is_empty() && !export.entries.contains_key(META) {
            return Err(codec.damaged("it has no `meta` entry"));
        }
        export.version = codec.version();
        Ok(export)
    }

    fn codec(&self) -> Result<Codec, StateError> {
        let meta = self.entries.get(META).map(String::as_str);
        Codec::new(meta, self.location.clone(), Keyring::default())
    }

    fn damaged(&self, fault: impl ToString) -> StateError {
        StateError::Damaged {
            location: self.location.clone(),
            fault: fault.to_string(),
        }
    }

    pub fn read(store: &mut dyn Store) -> Result<Export, StateError> {
        Export::new(store.location(), store.load()?)
    }

    pub fn parse(json: &str, location: String) -> Result<Export, StateError> {
        let Document { entries, .. } = versioned::parse(json.as_bytes(), FORMAT)
            .map_err(|error| error.in_state(&location, "it is not an export of a stack:"))?;
        if entries.is_empty() {
            let fault = "it has no entries".to_owned();
            return Err(StateError::Damaged { location, fault });
        }
        let text = |(name, body): (String, &RawValue)| (name, body.get().to_owned());
        Export::new(location, entries.into_iter().map(text).collect())
    }

    /// One entry a line, each exactly as it is stored.
    pub fn to_json(&self) -> Result<String, StateError> {
        let mut entries = BTreeMap::new();
        for (name, body) in &self.entries {
            let body = serde_json::from_str(body)
                .map_err(|error| self.damaged(format!("in `{name}`, {error}")))?;
            entries.insert(name.clone(), body);
        }
        let document = Document {
            format: FORMAT,
            entries,
        };
        serde_json::to_string_pretty(&document).map_err(|error| self.damaged(error))
    }

    /// The stack has never been written.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn version(&self) -> &Version {
        &self.version
    }

    pub fn resources(&self) -> usize {
        let names = self.entries.keys();
        names.filter_map(|name| format::record_id(name)).count()
    }

    /// Oldest first.
    pub fn history(&self) -> Result<Vec<PastRun>, StateError> {
        let body = self.entries.get(history::ENTRY).map(String::as_str);
        let history = History::parse(body).map_err(|fault| self.damaged(fault))?;
        Ok(history.earlier)
    }

    /// Opens it as a run would, with every check of integrity.
    pub fn check(&self, keyring: Keyring) -> Result<State, StateError> {
        State::open(Box::new(self.clone()), keyring, Access::Read)
    }

    /// Replaces `present`, which is what the locked `store` holds, in one commit. The serial passes
    /// both, so that no plan that was saved for either still applies.
    pub fn write_over(
        &self,
        present: &Export,
        store: &mut dyn Store,
        run: PastRun,
    ) -> Result<Version, StateError> {
        let (ours, theirs) = (&self.version, &present.version);
        // Going back to an older state is one more run, and hides none.
        let is_rollback = ours.lineage == theirs.lineage && ours.serial < theirs.serial;
        let mut history = History::default();
        history.earlier = if is_rollback { present } else { self }.history()?;
        history.this = Some(run);
        let mut codec = self.codec()?;
        codec.meta.serial = ours.serial.max(theirs.serial);
        let removed = present.entries.keys().map(|name| (name.clone(), None));
        let written = (self.entries.iter()).map(|(name, body)| (name.clone(), Some(body.clone())));
        let mut batch: Batch = removed.collect();
        batch.extend(written);
        batch.insert(history::ENTRY.to_owned(), Some(history.body()));
        batch.insert(META.to_owned(), Some(codec.next_meta()?));
        store.commit(&batch)?;
        Ok(codec.version())
    }
}

/// A store that can only be read.
impl Store for Export {
    fn location(&self) -> String {
        self.location.clone()
    }

    fn lock(&mut self) -> Result<(), StateError> {
        self.commit(&Batch::new())
    }

    fn load(&mut self) -> Result<BTreeMap<String, String>, StateError> {
        Ok(self.entries.clone())
    }

    fn commit(&mut self, _batch: &Batch) -> Result<(), StateError> {
        Err(StateError::Unavailable {
            action: "write",
            location: self.location(),
            cause: "it is an export".to_owned(),
        })
    }
}

impl State {
    /// All of the state, if its last commit failed after an earlier one had not. It has the serial
    /// of that earlier commit, so it counts as older once any other run has changed the stack.
    pub fn recovery(&mut self) -> Result<Option<Export>, StateError> {
        if !self.commit_failed || self.codec.meta.serial == 0 {
            return Ok(None);
        }
        self.unsaved.extend(self.records.keys());
        self.outputs_unsaved = true;
        let mut batch = self.pending()?;
        batch.insert(history::ENTRY.to_owned(), Some(self.history.body()));
        self.codec.meta.serial -= 1;
        batch.insert(META.to_owned(), Some(self.codec.next_meta()?));
        let entries = (batch.into_iter()).filter_map(|(name, body)| Some((name, body?)));
        Export::new(self.store.location(), entries.collect()).map(Some)
    }
}
