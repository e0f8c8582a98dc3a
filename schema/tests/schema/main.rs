//! Loads schemas through the crate's public interface, with a module per theme.

mod binding;
mod crd;
mod diagnostics;
mod input;
mod limits;
mod ros;
mod terraform_docs;

use pentaform_schema::{Source, load};

/// Every diagnostic of a schema, as `schema check` prints them.
fn check(label: &str, bytes: impl Into<Vec<u8>>) -> String {
    let diagnostics = load(&[Source::new(label, bytes)], &[]).diagnostics;
    let printed: Vec<_> = diagnostics.iter().map(ToString::to_string).collect();
    printed.join("\n")
}
