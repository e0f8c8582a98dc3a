//! Changes that a user makes to state itself. Each is one commit, and calls no provider.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{DataKey, Record, RecordId, State, StateError};
use crate::Urn;

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    State(#[from] StateError),
}

fn refuse<T>(why: String) -> Result<T, EditError> {
    Err(EditError::Refused(why))
}

impl State {
    /// Gives a resource another parent or name. Returns each URN that changed, with its new one.
    pub fn move_resource(
        &mut self,
        record: &Record,
        parent: Option<&Urn>,
        name: &str,
    ) -> Result<Vec<(Urn, Urn)>, EditError> {
        let (old, new) = (&record.urn, Urn::new(parent, &record.token, name));
        if name.is_empty() {
            return refuse("a logical name cannot be empty".to_owned());
        }
        if let Some(parent) = parent.filter(|parent| self.all_dependents(old).contains(*parent)) {
            return refuse(format!("{parent} cannot both need {old} and be its parent"));
        }
        let rebased = |(id, record): (RecordId, &Arc<Record>)| {
            Some((id, record.urn.clone(), record.urn.rebased(old, &new)?))
        };
        let moves: Vec<_> = self.records().filter_map(rebased).collect();
        if let Some((_, _, taken)) = moves
            .iter()
            .find(|m| self.by_urn.get(&m.2).next().is_some())
        {
            return refuse(format!("{taken} is in state already"));
        }
        for (id, from, to) in &moves {
            self.update(*id, |record| {
                record.urn = to.clone();
                if from == old {
                    name.clone_into(&mut record.name);
                    record.set_parent(parent);
                }
            });
        }
        self.store_edit()?;
        Ok(moves.into_iter().map(|(_, from, to)| (from, to)).collect())
    }

    /// The resource itself, and all that needs it at any remove.
    fn all_dependents(&self, urn: &Urn) -> BTreeSet<Urn> {
        let (mut found, mut pending) = (BTreeSet::new(), vec![urn]);
        while let Some(urn) = pending.pop() {
            if found.insert(urn.clone()) {
                pending.extend(self.dependents(urn).map(|id| &self.records[&id].urn));
            }
        }
        found
    }

    /// Says why these records may not be forgotten, if there is a reason.
    pub fn check_forgetting(&self, ids: &BTreeSet<RecordId>, force: bool) -> Result<(), EditError> {
        for Record { urn, protect, .. } in ids.iter().map(|id| &*self.records[id]) {
            if *protect && !force {
                return refuse(format!(
                    "{urn} is protected; run `pentaform state unprotect`, or pass --force"
                ));
            }
            let staying = self.dependents(urn).filter(|id| !ids.contains(id));
            let staying = staying.map(|id| &self.records[&id]);
            for dependent in staying.filter(|dependent| !dependent.is_vacant()) {
                let other = &dependent.urn;
                // With no configuration it would look for the object in the wrong place.
                if dependent.provider.as_ref() == Some(urn) {
                    return refuse(format!("{urn} is the provider of {other}; name that too"));
                } else if !force {
                    return refuse(format!(
                        "{other} depends on {urn}; name that too, or pass --force"
                    ));
                }
            }
        }
        Ok(())
    }

    /// Takes records out of state, and leaves their objects as they are.
    pub fn forget(&mut self, ids: &BTreeSet<RecordId>, force: bool) -> Result<(), EditError> {
        self.check_forgetting(ids, force)?;
        for id in ids {
            self.update(*id, |record| record.protect = false);
            self.remove(*id);
        }
        self.sweep();
        self.store_edit()
    }

    pub fn set_protected(&mut self, ids: &BTreeSet<RecordId>, on: bool) -> Result<(), EditError> {
        for id in ids {
            self.update(*id, |record| record.protect = on);
        }
        self.store_edit()
    }

    pub fn set_tainted(&mut self, ids: &BTreeSet<RecordId>, on: bool) -> Result<(), EditError> {
        let mut records = ids.iter().map(|id| &self.records[id]);
        if let Some(record) = records.find(|record| on && record.id().is_none()) {
            return refuse(format!("{} has no object to replace", record.urn));
        }
        for id in ids {
            self.update(*id, |record| record.tainted = on);
        }
        self.store_edit()
    }

    /// Seals every secret again, with this key.
    pub fn reseal(&mut self, key: DataKey) -> Result<(), StateError> {
        self.codec.use_key(key);
        let sealed = self.records.iter().filter(|(_, record)| record.secret);
        self.unsaved.extend(sealed.map(|(id, _)| *id));
        // State that was never written takes the key from the settings when it needs one.
        self.outputs_unsaved |= self.version().serial > 0;
        self.commit()
    }

    fn store_edit(&mut self) -> Result<(), EditError> {
        self.check_integrity()?;
        Ok(self.commit()?)
    }
}
