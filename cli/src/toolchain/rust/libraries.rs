//! Makes component libraries use the project's core and SDKs.
//!
//! Cargo cannot patch a path dependency, and asks a registry even about one that is patched. So the
//! project depends on a stand-in: links to the library's files, beside a manifest that is the
//! library's with other sources.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pentaform_codegen::text::GENERATED;

use super::dependencies::{LIBRARIES, Linked};
use super::{MANIFEST, stand_in};
use crate::project::{SDKS, files};
use crate::toolchain::{Workspace, links};

const NOT_LINKED: [&str; 4] = [MANIFEST, "Cargo.lock", SDKS, "target"];

/// Writes a stand-in for each library, and adds it to `crates`.
pub fn link(workspace: &Workspace, crates: &mut Vec<Linked>) -> Result<()> {
    let all = workspace.dir.join(LIBRARIES);
    links::retain(&all, |name| {
        workspace.libraries.iter().any(|it| name == &*it.name) || !is_stand_in(&all.join(name))
    })
    .with_context(|| format!("cannot tidy {}", all.display()))?;
    for library in &workspace.libraries {
        let name = write(&library.dir, &all.join(&library.name), crates);
        let name = name.with_context(|| library.unusable())?;
        crates.push(Linked::new(name, format!("{LIBRARIES}{}", library.name)));
    }
    Ok(())
}

fn is_stand_in(folder: &Path) -> bool {
    fs::read_to_string(folder.join(MANIFEST)).is_ok_and(|text| text.contains(GENERATED))
}

/// Gives the name of the library's crate.
fn write(library: &Path, folder: &Path, crates: &[Linked]) -> Result<String> {
    ensure!(
        is_stand_in(folder) || links::children(folder).is_empty(),
        "{} holds files that Pentaform did not write; move it away",
        folder.display()
    );
    let manifest = stand_in::manifest(library, crates)?;
    let name = (manifest.get("package")).and_then(|it| it.get("name")?.as_str());
    let name = name.with_context(|| format!("its {MANIFEST} has no [package] with a name"))?;
    links::make_folder(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let text = format!("# {GENERATED}\n\n{manifest}");
    files::update(&folder.join(MANIFEST), &text)?;
    links::mirror(library, folder, |name| {
        NOT_LINKED.iter().any(|it| name == *it) || name.as_encoded_bytes().starts_with(b".")
    })?;
    Ok(name.to_owned())
}
