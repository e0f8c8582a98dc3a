//! A [`Store`] on S3 and compatible servers. `docs/state.md` describes its objects.

mod bucket;
mod data;
mod head;
mod lease;

use std::sync::Arc;
use std::time::Duration;

use pentaform_runtime::state::{Batch, StateError, Store};

pub use bucket::Address;
use bucket::Bucket;
use data::Entries;
use lease::Tenure;

/// The most objects that opening a stack has to read, besides the head.
pub const MOST_OBJECTS: usize = 64;

pub struct S3Store {
    bucket: Arc<Bucket>,
    /// Told to other runs that find the stack locked.
    holder: String,
    /// How long the lock outlasts a run that was killed.
    pub lease: Duration,
    tenure: Option<Tenure>,
    /// What the store holds, once it has been read under the lock.
    entries: Option<Entries>,
    /// This run has added to the journal since the last snapshot.
    has_journal: bool,
}

impl S3Store {
    /// Sends no request. Credentials are taken from the `AWS_` names among the `variables`.
    pub fn new(
        address: &Address,
        variables: impl Iterator<Item = (String, String)>,
        holder: String,
    ) -> Result<S3Store, StateError> {
        Ok(S3Store {
            bucket: Arc::new(Bucket::open(address, variables)?),
            holder,
            lease: Duration::from_secs(30),
            tenure: None,
            entries: None,
            has_journal: false,
        })
    }

    fn tenure(&self) -> Result<&Tenure, StateError> {
        let unlocked = || self.bucket.unavailable("write", "the stack is not locked");
        self.tenure.as_ref().ok_or_else(unlocked)
    }

    /// Puts one snapshot of `entries` in place of all data, or nothing if there are none.
    fn replace(&mut self, entries: Entries) -> Result<(), StateError> {
        let tenure = self.tenure()?;
        let number = tenure.head().writes + 1;
        let snapshot = (!entries.is_empty()).then(|| data::write(&self.bucket, number, &entries));
        let snapshot = snapshot.transpose()?;
        tenure.publish(|data| *data = Vec::from_iter(snapshot))?;
        self.entries = Some(entries);
        self.has_journal = false;
        // What stays behind does no harm, and the next sweep finds it.
        let _ = data::sweep(&self.bucket, number);
        Ok(())
    }
}

impl Store for S3Store {
    fn location(&self) -> String {
        self.bucket.location.clone()
    }

    fn lock(&mut self) -> Result<(), StateError> {
        self.tenure = Some(Tenure::take(&self.bucket, &self.holder, self.lease)?);
        Ok(())
    }

    fn load(&mut self) -> Result<Entries, StateError> {
        if let Some(entries) = &self.entries {
            return Ok(entries.clone());
        }
        let entries = data::read(&self.bucket)?;
        self.entries = self.tenure.is_some().then(|| entries.clone());
        Ok(entries)
    }

    fn commit(&mut self, batch: &Batch) -> Result<(), StateError> {
        let head = self.tenure()?.head();
        if self.entries.is_none() {
            self.load()?;
        }
        if head.data.len() >= MOST_OBJECTS {
            let mut entries = self.load()?;
            data::apply(&mut entries, batch);
            return self.replace(entries);
        }
        let name = data::write(&self.bucket, head.writes + 1, batch)?;
        self.tenure()?.publish(|data| data.push(name))?;
        data::apply(self.entries.get_or_insert_default(), batch);
        self.has_journal = !head.data.is_empty();
        Ok(())
    }

    fn erase(&mut self) -> Result<(), StateError> {
        self.replace(Entries::new())
    }
}

impl Drop for S3Store {
    /// Leaves one snapshot: quick to open, and without values that have since been sealed.
    fn drop(&mut self) {
        if let Some(entries) = self.entries.take().filter(|_| self.has_journal) {
            // If this fails, the journal stands.
            let _ = self.replace(entries);
        }
    }
}
