//! Runs the real binary, with a module per theme.

mod config;
mod csharp;
mod generate;
mod project;
mod schema;
mod support;
mod terraform;
mod typescript;
