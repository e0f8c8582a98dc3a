//! What the drivers of plugins share: a plugin's process, and a cache of what it has said.

mod cache;
mod process;

pub use cache::{Cache, FileError, hex, stamp};
pub use process::{LastOutput, Process};
