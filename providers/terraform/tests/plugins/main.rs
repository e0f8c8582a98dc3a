//! Drives the real providers on `PENTAFORM_PLUGIN_PATH`. A missing one fails its tests.
//! A stand-in shows what they cannot be made to.

mod aws;
mod identity;
mod lifecycle;
mod process;
mod protocol;
#[path = "../stand_in/install.rs"]
mod stand_in;
mod support;
