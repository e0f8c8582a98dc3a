//! The engine: resolves a program, plans, applies and keeps state.
//!
//! It knows no one provider and no terminal: see [`provider::Provider`] and [`report::Frontend`].

mod catalog;
mod check;
mod child;
mod encoding;
mod engine;
mod error;
pub mod foreign;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod mask;
mod path;
mod pattern;
pub mod plugin;
mod program;
pub mod provider;
pub mod report;
mod secrecy;
mod settings;
pub mod state;
mod urn;
mod value;
pub mod versioned;
mod write_only;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use catalog::{Catalog, Spelling};
pub use child::{ProcessGroup, socket_folder};
pub use engine::{DEFAULT_PARALLELISM, Engine, Import, Resolution, SavedPlan, Scope, Suggestion};
pub use error::{Diagnostic, Error, Location};
pub use mask::Masker;
pub use path::{Path, Step};
pub use program::Program;
pub use settings::{OtherStacks, Settings};
pub use urn::Urn;
pub use value::{Properties, Special, Value, revealed};

/// What our mutexes guard stays valid through a panic.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
