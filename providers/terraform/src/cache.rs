//! What is slow to learn about a provider binary, kept on disk under the binary's hash.

use std::path::{Path, PathBuf};

use pentaform_runtime::plugin::{self, hex, stamp};
use pentaform_schema::import::terraform::{Docs, Options, import_with_docs};
use prost::Message;
use sha2::{Digest, Sha256};

use crate::plugin::{Plugin, Schemas};
use crate::{Binary, Error};

/// Safe to share between processes, and to delete.
#[derive(Debug, Clone)]
pub struct Cache(pub(crate) plugin::Cache);

impl Cache {
    pub fn new(folder: impl Into<PathBuf>) -> Cache {
        let folder = folder.into();
        Cache(plugin::Cache { folder })
    }

    /// In hexadecimal. The binary is read only if it has changed since it was last hashed.
    pub fn sha256(&self, binary: &Binary) -> Result<String, Error> {
        Ok(self.0.sha256(&binary.path)?)
    }

    /// The text of the canonical schema, with just what `only` keeps.
    pub fn package(&self, binary: &Binary, name: &str, only: &[String]) -> Result<String, Error> {
        self.documented_package(binary, name, only, &Docs::default())
    }

    /// The same, with descriptions from `docs`.
    pub fn documented_package(
        &self,
        binary: &Binary,
        name: &str,
        only: &[String],
        docs: &Docs,
    ) -> Result<String, Error> {
        let options = Options {
            name,
            address: &binary.address,
            version: &binary.version,
            only,
        };
        // Another build of the importer may give another result.
        let importer = std::env::current_exe().map_err(Error::file(Path::new("this program")))?;
        let key = Sha256::new_with_prefix(format!("{options:?} {}", stamp(&importer)?));
        let key = docs.texts().fold(key, Sha256::chain_update).finalize();
        let name = format!("{}/package-{}.json", self.sha256(binary)?, hex(&key[..16]));
        let text = self.0.entry::<Error>(&name, || {
            let schema = self.schemas(binary)?.decode_all()?;
            Ok(import_with_docs(&schema, options, docs)?.into_bytes())
        })?;
        String::from_utf8(text).map_err(|cause| self.0.damaged(&name, cause).into())
    }

    pub(crate) fn schemas(&self, binary: &Binary) -> Result<Schemas, Error> {
        let name = format!("{}/schemas.pb", self.sha256(binary)?);
        let bytes = self.0.entry::<Error>(&name, || {
            let plugin = Plugin::start(binary, &self.0.folder)?;
            Ok(Schemas::fetch(&plugin)?.encode_to_vec())
        })?;
        Schemas::decode(bytes.as_slice()).map_err(|cause| self.0.damaged(&name, cause).into())
    }
}
