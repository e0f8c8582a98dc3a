//! The one object that is ever overwritten. It holds the lease and names the data, so a single
//! conditional write both proves the lock and makes a commit count.

use std::time::SystemTime;

use pentaform_runtime::state::StateError;
use pentaform_runtime::versioned;
use serde::{Deserialize, Serialize};

use crate::bucket::{Bucket, Condition};
use crate::data;

const NAME: &str = "head.json";
const FORMAT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Head {
    format: u32,
    /// Counts the writes of the head, so that no two have the same entity tag.
    pub writes: u64,
    pub lease: Option<Lease>,
    /// A snapshot, then the journal. Empty for a stack without state.
    pub data: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Lease {
    pub id: String,
    pub holder: String,
    pub since: String,
    /// How long it lasts after the head's last write.
    pub seconds: u64,
}

pub(crate) struct Found {
    pub head: Head,
    /// For replacing exactly this head.
    pub condition: Condition,
    /// By the server's clock.
    pub written: SystemTime,
}

impl Head {
    pub fn read(bucket: &Bucket) -> Result<Found, StateError> {
        let mut object = bucket.get(NAME)?;
        // The listing also tells a missing bucket from a new stack.
        if object.is_none() && !bucket.list(data::FOLDER)?.is_empty() {
            // A first run may have begun in between.
            let lost = || bucket.damaged(format!("{NAME} is missing"));
            object = Some(bucket.get(NAME)?.ok_or_else(lost)?);
        }
        let Some((content, meta)) = object else {
            return Ok(Found {
                head: Head {
                    format: FORMAT,
                    writes: 0,
                    lease: None,
                    data: Vec::new(),
                },
                condition: Condition::Absent,
                written: SystemTime::UNIX_EPOCH,
            });
        };
        let head = versioned::parse(&content, FORMAT)
            .map_err(|error| error.in_state(&bucket.location, &format!("in {NAME},")))?;
        Ok(Found {
            head,
            condition: Condition::Unchanged(meta.e_tag),
            written: meta.last_modified.into(),
        })
    }

    /// As [`Bucket::put_if`].
    pub fn write(
        &self,
        bucket: &Bucket,
        condition: &Condition,
    ) -> Result<Option<Condition>, StateError> {
        let content = serde_json::to_vec(self).map_err(|e| bucket.unavailable("write", e))?;
        bucket.put_if(NAME, content, condition)
    }
}
