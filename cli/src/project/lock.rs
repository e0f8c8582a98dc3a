//! `pentaform.lock`: the version and hashes that each package resolved to.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pentaform_codegen::text::GENERATED;
use serde::{Deserialize, Serialize};

use super::files;
use super::origin::Origin;

pub const LOCK: &str = "pentaform.lock";
const FORMAT: u32 = 1;
/// The key of a schema's hash.
pub const SCHEMA_HASH: &str = "schema";

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    format: u32,
    #[serde(default)]
    pub packages: BTreeMap<String, Pin>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pin {
    /// The entry's source when it was pinned. Another source is resolved afresh.
    pub source: String,
    pub version: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub hashes: Hashes,
}

impl Pin {
    /// The hashes of the same version are kept: those of other platforms are for the rest of the team.
    pub fn after(earlier: Option<&Pin>, source: &Origin, version: &str) -> Pin {
        let same_version = earlier.filter(|pin| pin.version == version);
        Pin {
            source: source.to_string(),
            version: version.to_owned(),
            hashes: (same_version.map(|pin| pin.hashes.clone())).unwrap_or_default(),
        }
    }
}

/// `sha256:HEX` of a schema file under `schema`, of a provider binary under its platform, and of a
/// provider's archive under `PLATFORM.zip`.
pub type Hashes = BTreeMap<String, String>;

/// For a file whose hash is not the one under `key`.
pub fn changed(what: impl Display, key: &str) -> anyhow::Error {
    anyhow::anyhow!(
        "{what} is not the one that {LOCK} pins; put that one back or, if you trust this one, remove the `{key}` hash from {LOCK}"
    )
}

impl Lock {
    pub fn new() -> Lock {
        Lock {
            format: FORMAT,
            packages: BTreeMap::new(),
        }
    }

    pub fn read(dir: &Path) -> Result<Lock> {
        let Some(text) = files::read(&dir.join(LOCK))? else {
            return Ok(Lock::new());
        };
        let lock = files::parse(&text, FORMAT).and_then(Lock::checked);
        lock.with_context(|| format!("cannot use {LOCK}"))
    }

    /// A damaged hash would otherwise be blamed on the file that it pins.
    fn checked(self) -> Result<Lock> {
        let is_digit = |byte: u8| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        for (name, pin) in &self.packages {
            for (key, hash) in &pin.hashes {
                let digits = hash.strip_prefix("sha256:").unwrap_or_default();
                ensure!(
                    digits.len() == 64 && digits.bytes().all(is_digit),
                    "the `{key}` hash of {name} is not `sha256:` and 64 hexadecimal digits; restore its line, or remove it"
                );
            }
        }
        Ok(self)
    }

    /// The pin of a package, while it has the same source.
    pub fn pin(&self, name: &str, source: &Origin) -> Option<&Pin> {
        (self.packages.get(name)).filter(|pin| pin.source == source.to_string())
    }

    /// Leaves a file that says the same alone.
    pub fn save(&self, dir: &Path) -> Result<()> {
        if Lock::read(dir)? == *self {
            return Ok(());
        }
        let text = format!("# {GENERATED}\n{}", toml::to_string(self)?);
        files::replace(&dir.join(LOCK), &text)
    }
}
