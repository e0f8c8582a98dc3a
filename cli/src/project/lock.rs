//! `pentaform.lock`: the version and hashes that each package resolved to.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use pentaform_codegen::text::GENERATED;
use serde::{Deserialize, Serialize};

use super::files;
use super::manifest::Origin;

pub const LOCK: &str = "pentaform.lock";
const FORMAT: u32 = 1;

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

/// `sha256:HEX` of a schema file under `schema`, of a provider binary under its platform, and of a
/// provider's archive under `PLATFORM.zip`.
pub type Hashes = BTreeMap<String, String>;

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
        files::parse(&text, FORMAT).with_context(|| format!("cannot use {LOCK}"))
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
