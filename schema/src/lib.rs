//! Reads, checks, binds and imports package schemas.

mod model;

pub use model::*;
