//! The crate's tests, in one binary.

mod csharp;
mod docs;
mod examples;
mod go;
mod hostile;
mod layout;
mod names;
mod python;
mod rust;
mod typescript;
mod writer;

use std::sync::Arc;

use pentaform_schema::{Decl, Model, Source};
use serde_json::Value;

/// Binds a schema that has no errors.
fn model(schema: Value) -> Arc<Model> {
    let source = Source::new("test.json", schema.to_string());
    let model = pentaform_schema::load(&[source], &[]).into_model();
    Arc::new(model.unwrap_or_else(|errors| panic!("{errors}")))
}

/// The first declaration with this token: a resource before a type.
fn decl(model: &Model, token: &str) -> Decl {
    let found = model
        .declarations()
        .find(|&decl| model.header(decl).token == token);
    found.unwrap_or_else(|| panic!("no {token}"))
}
