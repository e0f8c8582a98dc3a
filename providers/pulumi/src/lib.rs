//! Drives Pulumi resource plugins over gRPC.
//!
//! [`Requirement`] finds a binary, [`schema`] asks it what it serves, and [`Factory`] starts it for
//! the engine. [`read_export`] reads the state that Pulumi itself has kept.

mod assets;
mod export;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod lifecycle;
mod locate;
mod package;
mod plugin;
mod shape;
mod wire;

pub use export::read_export;
pub use lifecycle::Factory;
pub use locate::Requirement;
pub use package::{Freshness, schema};
use pentaform_runtime::plugin::FileError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A plugin was asked for that is badly spelled, or is not installed.
    #[error("{0}")]
    Source(String),
    #[error(transparent)]
    File(#[from] FileError),
    /// A plugin did not start, stopped, or broke the protocol.
    #[error("{0}")]
    Plugin(String),
}
