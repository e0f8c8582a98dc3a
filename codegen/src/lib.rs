//! Generates Pentaform's SDKs. A `build.rs` generates a Rust one with [`build_script`].
//!
//! That module is the crate's whole stable interface: what is hidden from these pages is public only
//! for Pentaform's own crates, and may change in any release.

// A `Backend` is a language's naming rules, a lowering and templates. Backends share every name
// (`names`), what an SDK holds (`layout`), clean descriptions (`doc`), literals (`text`) and putting
// files on disk (`writer`).

mod backend;
mod csharp;
mod doc;
mod error;
mod file;
mod generate;
mod go;
mod language;
mod python;
mod reference;
mod rust;
mod signature;
mod typescript;

#[doc(hidden)]
pub mod declarative;
#[doc(hidden)]
pub mod diff;
#[doc(hidden)]
pub mod docs;
#[doc(hidden)]
pub mod examples;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
#[doc(hidden)]
pub mod layout;
#[doc(hidden)]
pub mod names;
#[doc(hidden)]
pub mod program;
#[doc(hidden)]
pub mod templates;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod writer;
#[doc(hidden)]
pub mod yaml;

use self::backend::Backend;
pub use self::rust::build_script;
#[doc(hidden)]
pub use self::{
    error::Error,
    file::{File, Folder},
    generate::{Options, generate, generate_for},
    go::{GoModules, InvalidGoModules},
    language::Language,
    rust::CARGO_REGISTRY,
};
