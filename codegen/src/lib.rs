//! Generates SDKs in five languages: a bound model in, files out.
//!
//! **Only [`build_script`] is stable.** The rest is public for the `pentaform` binary, and changes
//! with it.
//!
//! A [`Backend`] is a language's naming [`Rules`](names::Rules), a lowering and templates. What
//! backends share is here: every name ([`names`]), what an SDK holds ([`layout`]), clean
//! descriptions ([`doc`]), literals ([`text`]) and putting files on disk ([`writer`]).

mod backend;
mod csharp;
pub mod declarative;
pub mod diff;
pub mod doc;
pub mod docs;
mod error;
pub mod examples;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod go;
mod language;
pub mod layout;
pub mod names;
pub mod program;
mod python;
pub mod reference;
mod rust;
pub mod templates;
pub mod text;
mod typescript;
pub mod writer;
pub mod yaml;

pub use backend::{Backend, File, Folder, Options, generate, generate_for};
pub use error::Error;
pub use go::{GoModules, InvalidGoModules};
pub use language::Language;
pub use rust::{CARGO_REGISTRY, build_script};
