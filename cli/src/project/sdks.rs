//! Keeps a project's generated SDKs up to date.

use std::fs;
use std::path::Path;

use anyhow::Result;
use pentaform_codegen::writer::{self, MANIFEST};
use pentaform_codegen::{Folder, Language, Options};
use serde::{Deserialize, Serialize};

use super::{Project, files};
use crate::display::live;
use crate::toolchain::CORE;

/// The folder of a project that holds its SDKs.
pub const SDKS: &str = "sdks";
const STAMP: &str = ".pentaform-stamp";

/// What a language's SDKs were generated from, and the folders that this gave.
#[derive(Default, Serialize, Deserialize)]
struct Stamp {
    inputs: String,
    folders: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Regenerate {
    IfStale,
    /// Also mends files that were edited or deleted.
    Always,
}

/// Returns the folders of the packages' SDKs, which are in `sdks/<language>`.
pub fn update(project: &Project, language: Language, when: Regenerate) -> Result<Vec<String>> {
    let out = project.dir.join(SDKS);
    let folder = out.join(language.name());
    let earlier: Stamp = files::recall(&folder.join(STAMP)).unwrap_or_default();
    let inputs = inputs(project)?;
    let is_present = |name: &String| folder.join(name).join(MANIFEST).exists();
    let is_fresh = earlier.inputs == inputs && earlier.folders.iter().all(is_present);
    let mut folders = earlier.folders;
    if when == Regenerate::Always || !is_fresh {
        folders = generate(
            project,
            language,
            &out,
            folders.into_iter().filter(is_present),
        )?;
        let stamp = Stamp { inputs, folders };
        files::record(&folder.join(STAMP), &stamp)?;
        folders = stamp.folders;
    }
    folders.retain(|name| name != CORE);
    Ok(folders)
}

/// The running binary counts too, as it holds the templates and the cores.
fn inputs(project: &Project) -> Result<String> {
    let binary = std::env::current_exe()?.metadata()?;
    let binary = (env!("CARGO_PKG_VERSION"), binary.len(), binary.modified()?);
    let inputs = (binary, &project.schema_hashes, &project.only);
    Ok(super::sha256([format!("{inputs:?}").as_bytes()]))
}

/// Writes the SDKs, and removes those of the `earlier` folders that are no longer among them.
fn generate(
    project: &Project,
    language: Language,
    out: &Path,
    earlier: impl Iterator<Item = String>,
) -> Result<Vec<String>> {
    let _busy = live::busy(format!("Generating the {language} SDKs"));
    let options = Options {
        languages: vec![language],
        only: project.only.clone(),
        ..Options::default()
    };
    let mut folders = pentaform_codegen::generate(&project.model, &options)?;
    let prefix = format!("{language}/");
    let names: Vec<_> = (folders.iter())
        .filter_map(|folder| Some(folder.path.strip_prefix(&prefix)?.to_owned()))
        .collect();
    let dropped = earlier.filter(|name| !names.contains(name));
    folders.extend(dropped.map(|name| Folder::new(format!("{prefix}{name}"), Vec::new())));
    writer::write(out, &folders)?;
    for dropped in &folders[names.len()..] {
        fs::remove_file(out.join(&dropped.path).join(MANIFEST))?;
        // It stays if it holds files that are not ours.
        _ = fs::remove_dir(out.join(&dropped.path));
    }
    Ok(names)
}
