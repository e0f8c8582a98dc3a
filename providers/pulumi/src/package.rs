//! A plugin's schema, which is canonical as it comes but for what plugins often leave out.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use pentaform_runtime::plugin::{Cache, hex};
use serde_json::{Map, Value as Json, json};
use sha2::{Digest, Sha256};

use crate::Error;
use crate::plugin::{Plugin, proto};

#[derive(Clone, Copy, PartialEq)]
pub enum Freshness {
    Cached,
    /// For a launcher script, whose own hash does not change with what it runs.
    AskAgain,
}

/// The text of the schema. The plugin runs in `directory` if it has to be asked.
pub fn schema(
    cache: &Cache,
    binary: &Path,
    directory: &Path,
    freshness: Freshness,
) -> Result<Vec<u8>, Error> {
    // Equal scripts in two places launch different plugins.
    let place = Sha256::digest(binary.as_os_str().as_encoded_bytes());
    let name = format!(
        "{}/schema-{}.json",
        cache.sha256(binary)?,
        hex(&place[..16])
    );
    if freshness == Freshness::AskAgain {
        // It may well not be there.
        let _ = fs::remove_file(cache.folder.join(&name));
    }
    cache.entry(&name, || fetch(binary, directory))
}

fn fetch(binary: &Path, directory: &Path) -> Result<Vec<u8>, Error> {
    let plugin = Plugin::start(binary, directory, Arc::new(drop)).map_err(Error::Plugin)?;
    let unusable = |cause: &dyn std::fmt::Display| {
        Error::Plugin(format!(
            "cannot read the schema of {}: {cause}",
            binary.display()
        ))
    };
    let reply = plugin.call(proto::GetSchema {});
    let text = reply.map_err(|fault| unusable(&fault))?.schema;
    let mut schema: Map<String, Json> =
        serde_json::from_str(&text).map_err(|cause| unusable(&cause))?;
    if schema
        .get("version")
        .is_none_or(|version| version.is_null() || version == "")
    {
        let info = plugin.call_if_known(proto::GetInfo {});
        let version = info
            .map_err(|fault| unusable(&fault))?
            .unwrap_or_default()
            .version;
        schema.insert("version".to_owned(), version.into());
    }
    // Pulumi hands a default provider the package's settings, whether or not it declares inputs.
    let settings = schema
        .get("config")
        .and_then(|it| it.get("variables"))
        .cloned();
    let provider = schema.entry("provider").or_insert(Map::new().into());
    if let (Some(settings), Some(provider)) = (settings, provider.as_object_mut()) {
        provider.entry("inputProperties").or_insert(settings);
    }
    let language = schema.entry("language").or_insert(Map::new().into());
    if let Some(language) = language.as_object_mut() {
        language.insert("pentaform".to_owned(), json!({"provider": "pulumi"}));
    }
    Ok(format!("{:#}", Json::Object(schema)).into_bytes())
}
