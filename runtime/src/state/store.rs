//! Where state is kept: named entries of JSON text, changed in atomic, durable batches.

use std::collections::BTreeMap;

/// Entries by name; in a batch, `None` removes one.
pub type Batch = BTreeMap<String, Option<String>>;

pub trait Store: Send {
    /// For messages.
    fn location(&self) -> String;

    /// Takes the stack for this process alone, until the store is dropped.
    fn lock(&mut self) -> Result<(), StateError>;

    /// Empty only for a stack that has never been written.
    fn load(&mut self) -> Result<BTreeMap<String, String>, StateError>;

    /// All of the batch or none of it, and on disk when this returns. Needs the lock.
    fn commit(&mut self, batch: &Batch) -> Result<(), StateError>;

    /// Leaves the stack as if it had never been written. Needs the lock.
    fn erase(&mut self) -> Result<(), StateError> {
        let removals = self.load()?.into_keys().map(|name| (name, None));
        self.commit(&removals.collect())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error(
        "the state in {location} is damaged: {fault}. It was left as it is; restore it from a \
         backup, or move it away and run `pentaform stack import` on an export"
    )]
    Damaged { location: String, fault: String },
    #[error(
        "the state in {location} has format {found}, newer than this Pentaform reads; upgrade Pentaform"
    )]
    Newer { location: String, found: u32 },
    #[error("the stack is in use by {holder}; wait for that run to end")]
    Locked { holder: String },
    #[error("cannot {action} the state in {location}: {cause}")]
    Unavailable {
        action: &'static str,
        location: String,
        cause: String,
    },
    #[error("{0}")]
    Key(String),
}
