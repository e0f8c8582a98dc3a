//! The engine: resolves a program, plans, applies and keeps state.

mod encoding;
mod path;
pub mod provider;
mod value;

pub use path::{Path, Step};
pub use value::{Properties, Special, Value, revealed};
