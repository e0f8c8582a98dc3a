//! The entries that a store holds (`docs/state.md`), and the sealing of those with secrets.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{DataKey, Keyring, RecordId, StateError, WrappedKeys};
use crate::versioned;

pub(super) const FORMAT: u32 = 1;
pub(super) const META: &str = "meta";
pub(super) const OUTPUTS: &str = "outputs";
const RESOURCE: &str = "resource/";

pub(super) fn entry_name(id: RecordId) -> String {
    format!("{RESOURCE}{}", id.0)
}

pub(super) fn record_id(entry: &str) -> Option<RecordId> {
    entry.strip_prefix(RESOURCE)?.parse().ok().map(RecordId)
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Meta {
    pub format: u32,
    /// Tells this stack from any other that has had its name.
    pub lineage: String,
    /// Grows with every commit.
    pub serial: u64,
    #[serde(default, skip_serializing_if = "WrappedKeys::is_empty")]
    pub keys: WrappedKeys,
}

/// One moment of one stack's state. It is the default for a stack that has never been written.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub lineage: String,
    pub serial: u64,
}

/// A readable head, and values that are either plain or sealed.
#[derive(Serialize, Deserialize)]
struct Entry<H> {
    head: H,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    values: Option<Box<RawValue>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sealed: Option<String>,
}

pub(super) struct Codec {
    pub meta: Meta,
    location: String,
    pub keyring: Keyring,
    key: Option<DataKey>,
    /// There is no key, and sealed values are read as empty.
    pub withholds: bool,
}

impl Codec {
    /// `stored` is the `meta` entry; `None` starts a new stack.
    pub(super) fn new(
        stored: Option<&str>,
        location: String,
        keyring: Keyring,
    ) -> Result<Codec, StateError> {
        let mut codec = Codec {
            meta: Meta {
                format: FORMAT,
                lineage: String::new(),
                serial: 0,
                keys: WrappedKeys::new(),
            },
            location,
            keyring,
            key: None,
            withholds: false,
        };
        let Some(stored) = stored else {
            let half = || getrandom::u64().map_err(|error| codec.unwritable(error));
            codec.meta.lineage = format!("{:016x}{:016x}", half()?, half()?);
            return Ok(codec);
        };
        codec.meta = versioned::parse(stored.as_bytes(), FORMAT)
            .map_err(|error| error.in_state(&codec.location, &format!("in `{META}`,")))?;
        Ok(codec)
    }

    pub(super) fn version(&self) -> Version {
        match self.meta.serial {
            0 => Version::default(),
            serial => Version {
                lineage: self.meta.lineage.clone(),
                serial,
            },
        }
    }

    pub(super) fn damaged(&self, fault: impl ToString) -> StateError {
        StateError::Damaged {
            location: self.location.clone(),
            fault: fault.to_string(),
        }
    }

    fn unwritable(&self, cause: impl ToString) -> StateError {
        StateError::Unavailable {
            action: "write",
            location: self.location.clone(),
            cause: cause.to_string(),
        }
    }

    fn parse<T: DeserializeOwned>(&self, name: &str, json: &[u8]) -> Result<T, StateError> {
        serde_json::from_slice(json).map_err(|error| self.damaged(format!("in `{name}`, {error}")))
    }

    /// The data key: recovered or made on first need, so that state without secrets needs none.
    pub(super) fn key(&mut self) -> Result<&DataKey, StateError> {
        let key = match self.key.take() {
            Some(key) => key,
            None if self.meta.keys.is_empty() => self.keyring.first_key()?,
            None => self.keyring.open(&self.meta.keys)?,
        };
        Ok(self.use_key(key))
    }

    pub(super) fn use_key(&mut self, key: DataKey) -> &DataKey {
        if self.meta.keys != key.wrapped {
            self.meta.keys.clone_from(&key.wrapped);
        }
        self.key.insert(key)
    }

    pub(super) fn next_meta(&mut self) -> Result<String, StateError> {
        self.meta.serial += 1;
        serde_json::to_string(&self.meta).map_err(|error| self.unwritable(error))
    }

    pub(super) fn encode(
        &mut self,
        name: &str,
        head: impl Serialize,
        values: impl Serialize,
        secret: bool,
    ) -> Result<String, StateError> {
        let plain = serde_json::value::to_raw_value(&values).map_err(|e| self.unwritable(e))?;
        let (values, sealed) = if secret {
            let sealed = self.key()?.seal(name, plain.get());
            (
                None,
                Some(sealed.ok_or_else(|| self.unwritable("a value is too large to seal"))?),
            )
        } else {
            (Some(plain), None)
        };
        let entry = Entry {
            head,
            values,
            sealed,
        };
        serde_json::to_string(&entry).map_err(|error| self.unwritable(error))
    }

    /// The head, the values, and whether those were sealed.
    pub(super) fn decode<H: DeserializeOwned, V: DeserializeOwned + Default>(
        &mut self,
        name: &str,
        body: &str,
    ) -> Result<(H, V, bool), StateError> {
        let entry: Entry<H> = self.parse(name, body.as_bytes())?;
        match (entry.values, entry.sealed) {
            (Some(plain), None) => {
                Ok((entry.head, self.parse(name, plain.get().as_bytes())?, false))
            }
            (None, Some(_)) if self.withholds => Ok((entry.head, V::default(), true)),
            (None, Some(sealed)) if !self.meta.keys.is_empty() => {
                let plain = self.key()?.open(name, &sealed);
                let plain = plain.ok_or_else(|| self.damaged(format!("`{name}` was altered")))?;
                Ok((entry.head, self.parse(name, &plain)?, true))
            }
            _ => Err(self.damaged(format!("`{name}` has no readable values"))),
        }
    }
}
