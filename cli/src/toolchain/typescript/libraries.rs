//! Component libraries. Node and tsc resolve a linked folder's imports from its real path, where a
//! checkout has a core of its own, or none. So the project gets a mirror of the checkout, made of
//! hard links, in which every tool finds the project's core and SDKs.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::SDKS;
use super::manifest::{Links, MANIFEST, Manifest};
use super::modules::{self, MODULES};
use crate::project::manifest::MANIFEST as PROJECT_FILE;
use crate::project::{self, PRIVATE, files};
use crate::toolchain::links::{make_folder, remove, retain};
use crate::toolchain::{Library, Workspace};

/// In `sdks/typescript`. It is hidden, so that the project's tests do not include the libraries'.
const MIRRORS: &str = ".libraries";

/// Brings the mirrors up to date, and adds them to `links`.
pub fn mirror(workspace: &Workspace, project: &Manifest, links: &mut Links) -> Result<()> {
    let mut kept = BTreeSet::new();
    for library in &workspace.libraries {
        let name =
            mirror_one(workspace, project, links, library).with_context(|| library.unusable())?;
        if let Some(name) = name {
            links.insert(name, format!("{SDKS}{MIRRORS}/{}", library.name));
            kept.insert(OsString::from(&library.name));
        }
    }
    let folder = workspace.sdks.join(MIRRORS);
    retain(&folder, |name| kept.contains(name))
        .with_context(|| format!("cannot tidy {}", folder.display()))
}

pub fn mirrors(workspace: &Workspace) -> impl Iterator<Item = PathBuf> {
    let folder = workspace.sdks.join(MIRRORS);
    let all = workspace.libraries.iter();
    (all.map(move |library| folder.join(&library.name))).filter(|mirror| mirror.exists())
}

/// Gives the name to link, unless a package manager has installed the library for this project.
fn mirror_one(
    workspace: &Workspace,
    project: &Manifest,
    links: &Links,
    library: &Library,
) -> Result<Option<String>> {
    let manifest = Manifest::read(&library.dir)?;
    let name = manifest.name()?;
    let is_packed = library.dir.iter().any(|part| part == MODULES);
    if is_packed && modules::find(&workspace.dir, &name).as_ref() == Some(&library.dir) {
        return Ok(None);
    }
    if let Some(source) = project.own_source(&name) {
        bail!(
            "the project's {MANIFEST} gets {name} from {source}, and Pentaform has to link the \
             checkout itself; run `npm uninstall {name}`, and then `pentaform add library:{}`",
            library.dir.display()
        );
    }
    ensure!(
        !links.contains_key(&name),
        "its {MANIFEST} names it {name}, as an SDK or another library is named; rename it"
    );
    let mirror = workspace.sdks.join(MIRRORS).join(&library.name);
    sync(&library.dir, &mirror, true)
        .with_context(|| format!("cannot mirror it in {}", mirror.display()))?;
    files::update(&mirror.join(MANIFEST), &manifest.for_mirror()?)?;
    Ok(Some(name))
}

/// The mirror's manifest is its own, and its `node_modules` is the package manager's.
fn sync(from: &Path, to: &Path, is_root: bool) -> io::Result<()> {
    make_folder(to)?;
    let mut kept = BTreeSet::from([OsString::from(MODULES)]);
    kept.extend(is_root.then(|| MANIFEST.into()));
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (name, source) = (entry.file_name(), entry.path());
        let is_left_out = kept.contains(&name)
            || (name == ".git" || name == PRIVATE)
            || (is_root && name == project::SDKS)
            // An example, which may hold a mirror of this library.
            || source.join(PROJECT_FILE).exists();
        if is_left_out {
            continue;
        }
        let target = to.join(&name);
        if entry.file_type()?.is_dir() {
            sync(&source, &target, false)?;
        } else if source.is_file() {
            sync_file(&source.canonicalize()?, &target)?;
        } else {
            remove(&target)?;
            symlink(&source, &target)?;
        }
        kept.insert(name);
    }
    retain(to, |name| kept.contains(name))
}

/// Copies where no hard link can be made, as between file systems.
fn sync_file(source: &Path, target: &Path) -> io::Result<()> {
    let identity = |it: fs::Metadata| (it.dev(), it.ino());
    if let Ok(present) = target.symlink_metadata()
        && present.is_file()
        && (identity(present) == identity(source.metadata()?)
            || fs::read(source)? == fs::read(target)?)
    {
        return Ok(());
    }
    remove(target)?;
    fs::hard_link(source, target).or_else(|_| fs::copy(source, target).map(drop))
}
