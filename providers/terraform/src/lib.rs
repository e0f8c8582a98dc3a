//! Drives unmodified Terraform provider plugins over gRPC, in protocols 5 and 6.
//!
//! [`Requirement`] finds a binary, [`Cache`] knows its schema, and [`Factory`] starts it for the
//! engine. Between the engine and the plugin this crate does what Terraform's core does.

mod cache;
mod cty;
mod edge;
mod integers;
mod lifecycle;
mod locate;
mod plugin;

use std::io;
use std::path::{Path, PathBuf};

use pentaform_runtime::plugin::FileError;

pub use cache::Cache;
pub use integers::find_integers;
pub use lifecycle::Factory;
pub use locate::{Binary, Requirement, plugin_path, target};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A provider was asked for that is badly spelled, or is not installed.
    #[error("{0}")]
    Source(String),
    #[error("cannot use {}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    /// A plugin did not start, stopped, or broke the protocol.
    #[error("{0}")]
    Plugin(String),
    #[error(transparent)]
    Import(#[from] pentaform_schema::import::terraform::Error),
}

impl Error {
    fn file(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::File {
            path: path.to_owned(),
            cause,
        }
    }
}

impl From<FileError> for Error {
    fn from(FileError { path, cause }: FileError) -> Error {
        Error::File { path, cause }
    }
}

impl From<Error> for pentaform_runtime::provider::Failure {
    fn from(error: Error) -> Self {
        Self::new(error)
    }
}
