//! Importers: other schema formats in, the canonical one out.

pub mod crd;
mod nested;
mod options;
pub mod ros;
mod scope;
pub mod terraform;
mod words;

pub use options::Refused;
