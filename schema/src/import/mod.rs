//! Importers: other schema formats in, the canonical one out.

pub mod terraform;
