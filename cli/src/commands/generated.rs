//! What `generate` and `docs` share: reading the schema, writing the files, and saying what changed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pentaform_codegen::Folder;
use pentaform_codegen::writer::{self, Changes};
use pentaform_schema::{Model, Source};

use crate::display::live;
use crate::report::{self, count};

/// Binds a schema file, and says how many warnings it has.
pub fn load(schema: &Path, deps: &[PathBuf]) -> anyhow::Result<Arc<Model>> {
    let _busy = live::busy(format!("Reading {}", schema.display()));
    let loaded = pentaform_schema::load(&[Source::read(schema)?], deps);
    let warnings = loaded.diagnostics.len();
    let model = Arc::new(loaded.into_model()?);
    if warnings > 0 {
        let (schema, warnings) = (schema.display(), count(warnings, "warning"));
        report::tell(format_args!(
            "{schema} has {warnings}; `pentaform schema check` lists them"
        ));
    }
    Ok(model)
}

pub fn write<'a>(out: &Path, folders: &'a [Folder]) -> anyhow::Result<Changes<'a>> {
    let _busy = live::busy(format!("Writing the files in {}", out.display()));
    Ok(writer::write(out, folders)?)
}

pub fn as_json(changes: &Changes) -> serde_json::Value {
    let written = Vec::from_iter(changes.written.keys());
    serde_json::json!({"written": written, "removed": changes.removed})
}

/// Says what changed in `out`.
pub fn summary(out: &Path, changes: &Changes) -> String {
    let (written, removed) = (count(changes.written.len(), "file"), changes.removed.len());
    match changes.is_empty() {
        true => format!("{} is up to date", out.display()),
        false => format!("{}: {written} written, {removed} removed", out.display()),
    }
}
