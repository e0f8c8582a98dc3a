//! Snapshots and journal entries. Each is a batch, written once under a name that holds its hash.

use std::collections::BTreeMap;

use pentaform_runtime::plugin::hex;
use pentaform_runtime::state::{Batch, StateError};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::bucket::Bucket;
use crate::head::Head;

pub(crate) const FOLDER: &str = "data";

pub(crate) type Entries = BTreeMap<String, String>;

fn suffix(content: &[u8]) -> String {
    format!("-{}.json", hex(&Sha256::digest(content)))
}

/// Sorts after the names of all data that was written before the head's write of this number.
fn stem(number: u64) -> String {
    format!("{FOLDER}/{number:020}")
}

/// Gives the object's name. It does not count until the head has that name.
pub(crate) fn write(
    bucket: &Bucket,
    number: u64,
    batch: &impl Serialize,
) -> Result<String, StateError> {
    let content = serde_json::to_vec(batch).map_err(|e| bucket.unavailable("write", e))?;
    let name = stem(number) + &suffix(&content);
    bucket.put(&name, content)?;
    Ok(name)
}

/// The entries at one moment, even while another run writes.
pub(crate) fn read(bucket: &Bucket) -> Result<Entries, StateError> {
    let mut names = Head::read(bucket)?.head.data;
    loop {
        let contents = bucket.get_all(&names)?;
        let Some(missing) = contents.iter().position(Option::is_none) else {
            return replay(bucket, names.iter().zip(contents.into_iter().flatten()));
        };
        // A new snapshot may have taken its place since the head was read.
        let now = Head::read(bucket)?.head.data;
        if now.contains(&names[missing]) {
            return Err(bucket.damaged(format!("{} is missing", names[missing])));
        }
        names = now;
    }
}

fn replay<'a>(
    bucket: &Bucket,
    objects: impl Iterator<Item = (&'a String, Vec<u8>)>,
) -> Result<Entries, StateError> {
    let mut entries = Entries::new();
    for (name, content) in objects {
        if !name.ends_with(&suffix(&content)) {
            return Err(bucket.damaged(format!("{name} was cut short or altered")));
        }
        let batch = serde_json::from_slice(&content)
            .map_err(|error| bucket.damaged(format!("in {name}, {error}")))?;
        apply(&mut entries, &batch);
    }
    Ok(entries)
}

pub(crate) fn apply(entries: &mut Entries, batch: &Batch) {
    for (name, body) in batch {
        match body {
            Some(body) => entries.insert(name.clone(), body.clone()),
            None => entries.remove(name),
        };
    }
}

/// Deletes what the snapshot of this number has replaced, and what killed runs left. Later data
/// has higher numbers, so this is safe even after the lease has passed to another run.
pub(crate) fn sweep(bucket: &Bucket, number: u64) -> Result<(), StateError> {
    let mut names = bucket.list(FOLDER)?;
    let kept = stem(number);
    names.retain(|name| *name < kept);
    bucket.delete(&names)
}
