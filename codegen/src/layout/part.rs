//! The record that an SDK keeps when it holds only a part of its package.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use pentaform_schema::{Decl, Model, PackageId};

use super::Sdk;
use super::selection::declared;
use crate::names::Names;
use crate::text::GENERATED;
use crate::{Error, File, Language, writer};

const RECORD: &str = ".pentaform-part";

fn line(model: &Model, decl: Decl) -> String {
    serde_json::Value::from(model.header(decl).token.as_str()).to_string()
}

/// The tokens that the package's SDK holds, unless it holds them all.
pub(crate) fn record(sdk: &Sdk, package: PackageId) -> Option<File> {
    let (held, left_out): (Vec<Decl>, Vec<Decl>) =
        declared(&sdk.model, package).partition(|decl| sdk.selection.declarations.contains(decl));
    let lines: String = held
        .into_iter()
        .map(|decl| line(&sdk.model, decl) + "\n")
        .collect();
    (!left_out.is_empty()).then(|| File::new(RECORD, format!("# {GENERATED}\n{lines}")))
}

/// What `out` already holds of the packages that are only referred to.
pub(crate) fn present(
    out: &Path,
    model: &Arc<Model>,
    languages: &[Language],
) -> Result<Vec<Decl>, Error> {
    let mut present = Vec::new();
    for &language in languages {
        let names = Names::new(model, language);
        for package in model.package_ids().filter(|&id| !model[id].is_root) {
            let folder = Path::new(language.name()).join(&names.package(package).folder);
            if let Some(record) = writer::read(out, &folder.join(RECORD))? {
                let record = String::from_utf8_lossy(&record);
                let held: BTreeSet<&str> = record.lines().collect();
                present.extend(
                    declared(model, package).filter(|&it| held.contains(&*line(model, it))),
                );
            } else if writer::read(out, &folder.join(writer::MANIFEST))?.is_some() {
                present.extend(declared(model, package));
            }
        }
    }
    Ok(present)
}
