//! Describes infrastructure to the Pentaform engine.
//!
//! A program passes a closure to [`run`] and declares resources in it, using the SDKs that
//! `pentaform` generates. Each property takes an [`Input`]: a plain value, or an [`Output`] that
//! stands for one that the engine will work out.
//!
//! ```no_run
//! use std::process::ExitCode;
//!
//! fn main() -> ExitCode {
//!     pentaform::run(|ctx| {
//!         let user = pentaform::env("USER").or("stranger");
//!         ctx.output("greeting", pentaform::format!("hello, {}", user));
//!         Ok(())
//!     })
//! }
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod all;
mod asset;
mod collections;
mod component;
mod config;
mod data;
mod error;
mod format;
#[doc(hidden)]
pub mod generated;
mod input;
mod json;
pub mod log;
mod message;
mod options;
mod output;
mod program;
mod resource;
mod session;
mod stack_reference;
pub mod testing;
mod transform;
mod wire;

pub use all::{All, all};
pub use asset::{Archive, Asset};
pub use collections::{List, Map};
pub use component::Component;
pub use config::{Config, Setting};
pub use data::Data;
pub use error::{Error, Result};
pub use format::join;
pub use input::{Input, Untyped, untyped};
pub use options::{Alias, InvokeOptions, Options, Timeouts};
pub use output::{Optional, OptionalOutput, Output, Presence, Present, env, secret, unsecret};
pub use program::{Context, run};
pub use resource::{ProviderResource, Reference, Resource, ResourceHandle};
pub use serde_json::{self, Value};
pub use stack_reference::StackReference;
pub use transform::Draft;
