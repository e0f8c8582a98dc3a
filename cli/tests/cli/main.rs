//! Runs the real binary, with a module per theme.

mod project;
mod schema;
mod support;
