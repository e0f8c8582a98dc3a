//! A store that lasts as long as the process. Clones share their entries.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::{Batch, StateError, Store};

#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<BTreeMap<String, String>>>);

impl Store for MemoryStore {
    fn location(&self) -> String {
        "memory".to_owned()
    }

    fn lock(&mut self) -> Result<(), StateError> {
        Ok(())
    }

    fn load(&mut self) -> Result<BTreeMap<String, String>, StateError> {
        Ok(crate::lock(&self.0).clone())
    }

    fn commit(&mut self, batch: &Batch) -> Result<(), StateError> {
        let mut entries = crate::lock(&self.0);
        for (name, body) in batch {
            match body {
                Some(body) => entries.insert(name.clone(), body.clone()),
                None => entries.remove(name),
            };
        }
        Ok(())
    }
}
