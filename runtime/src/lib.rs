//! The engine: resolves a program, plans, applies and keeps state.
//!
//! It knows no one provider and no terminal: see [`provider::Provider`] and [`report::Frontend`].

mod catalog;
mod check;
mod encoding;
mod engine;
mod error;
pub mod foreign;
mod mask;
mod path;
mod pattern;
pub mod plugin;
mod process_group;
mod program;
pub mod provider;
pub mod report;
mod secrecy;
mod settings;
pub mod state;
mod urn;
mod value;
mod write_only;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use catalog::{Catalog, Spelling};
pub use engine::{DEFAULT_PARALLELISM, Engine, Import, Resolution, SavedPlan, Scope, Suggestion};
pub use error::{Diagnostic, Error, Location};
pub use mask::Masker;
pub use path::{Path, Step};
pub use process_group::ProcessGroup;
pub use program::Program;
pub use settings::{OtherStacks, Settings};
pub use urn::Urn;
pub use value::{Properties, Special, Value, revealed};

/// Has the system kill the command's process when the thread that starts it ends, even by
/// `kill -9`. Only Linux can; elsewhere a program still ends when its socket closes.
pub fn end_with_engine(command: &mut std::process::Command) {
    #[cfg(target_os = "linux")]
    // SAFETY: `prctl` is safe between fork and exec, and the closure touches nothing else.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        });
    }
    #[cfg(not(target_os = "linux"))]
    let _ = command;
}

/// What our mutexes guard stays valid through a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
