//! Drives unmodified Terraform provider plugins over gRPC, in protocols 5 and 6.
//!
//! [`Installer`] finds or downloads a binary, [`Cache`] knows its schema, and [`Factory`] starts it
//! for the engine. Between the engine and the plugin this crate does what Terraform's core does.

mod cache;
mod cty;
mod edge;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod install;
mod integers;
mod lifecycle;
mod locate;
mod plugin;
mod registry;
mod requirement;
mod state_file;
mod unpack;

use std::io;
use std::path::Path;

use pentaform_runtime::plugin::FileError;

pub use cache::Cache;
pub use install::{Event, Hashes, Installed, Installer};
pub use integers::find_integers;
pub use lifecycle::Factory;
pub use locate::{Binary, plugin_path, target};
pub use registry::Registry;
pub use requirement::Requirement;
pub use state_file::read_state_file;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A provider was asked for that is badly spelled, or is not installed.
    #[error("{0}")]
    Source(String),
    /// A registry did not answer, or what it gave did not pass a check.
    #[error("{0}")]
    Registry(String),
    /// What was found is not what is pinned. `key` is that of the hash in [`Hashes`].
    #[error("{what} has changed since it was pinned")]
    Changed { what: String, key: String },
    #[error(transparent)]
    File(#[from] FileError),
    /// A plugin did not start, stopped, or broke the protocol.
    #[error("{0}")]
    Plugin(String),
    #[error(transparent)]
    Import(#[from] pentaform_schema::import::terraform::Error),
}

impl Error {
    fn file(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| FileError::at(path)(cause).into()
    }
}

impl From<Error> for pentaform_runtime::provider::Failure {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}
