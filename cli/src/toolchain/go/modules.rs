//! The modules that a project gets from us: the core, its SDKs and its libraries.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::manifest::Manifest;
use super::tool::Tool;
use crate::project::{self, files};
use crate::toolchain::Workspace;

#[derive(Clone)]
pub struct Module {
    pub path: String,
    /// Absolute, with no link in it.
    pub dir: PathBuf,
    pub origin: Origin,
}

#[derive(Clone)]
pub enum Origin {
    /// As the project's `replace` line has it.
    Folder(String),
    /// A version in the module cache, which `go` finds by itself on any machine.
    Published(String),
}

/// The core and each SDK.
pub fn sdks(workspace: &Workspace) -> Result<Vec<Module>> {
    let sdks = workspace.sdks.strip_prefix(&workspace.dir)?;
    let modules = workspace.sdk_folders().map(|folder| {
        let dir = workspace.sdks.join(folder);
        let file = dir.join("go.mod");
        let text = files::read_existing(&file)?;
        let path = text.lines().find_map(|line| line.strip_prefix("module "));
        let path = path.with_context(|| format!("{} names no module", file.display()))?;
        Ok(Module {
            path: path.to_owned(),
            dir: dir.canonicalize()?,
            origin: Origin::Folder(spelled(&sdks.join(folder))),
        })
    });
    modules.collect()
}

pub fn libraries(workspace: &Workspace, go: &Tool) -> Result<Vec<Module>> {
    let (project, cache) = (
        workspace.dir.canonicalize()?,
        go.module_cache.canonicalize(),
    );
    let modules = workspace.libraries.iter().map(|library| {
        let dir = &library.dir;
        let manifest = Manifest::of_module(go, dir).with_context(|| library.unusable())?;
        let in_cache = (cache.as_ref().ok()).and_then(|it| dir.strip_prefix(it).ok()?.to_str());
        let origin = match in_cache.and_then(|it| it.rsplit_once('@')) {
            // The cache writes a capital letter with `!`.
            Some((_, version)) if !version.contains(['/', '!']) => {
                Origin::Published(version.to_owned())
            }
            _ => Origin::Folder(relative(dir, &project)),
        };
        Ok(Module {
            path: manifest.module.path,
            dir: dir.clone(),
            origin,
        })
    });
    modules.collect()
}

/// The way from one absolute folder to another, for a `replace` line.
pub fn relative(to: &Path, from: &Path) -> String {
    spelled(&project::relative(to, from))
}

/// Without `./` or `../`, a folder would be a module path.
fn spelled(folder: &Path) -> String {
    match folder.starts_with("..") || folder.starts_with(".") {
        true => folder.display().to_string(),
        false => Path::new(".").join(folder).display().to_string(),
    }
}
