//! Drives the real providers on `PENTAFORM_PLUGIN_PATH`. A missing one fails its tests.

mod aws;
mod lifecycle;
mod process;
mod support;
