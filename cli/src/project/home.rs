//! The folders that all of a user's projects share.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// For what can be made again. It may not exist yet.
pub fn cache_dir() -> Result<PathBuf> {
    folder("cache", "XDG_CACHE_HOME", ".cache")
}

/// For what must be kept, such as keys. It may not exist yet.
pub fn config_dir() -> Result<PathBuf> {
    folder("config", "XDG_CONFIG_HOME", ".config")
}

/// The path that an environment variable holds. An empty one counts as unset.
pub fn path_in(variable: &str) -> Option<PathBuf> {
    let value = env::var_os(variable).filter(|value| !value.is_empty());
    value.map(PathBuf::from)
}

fn folder(in_ours: &str, xdg_variable: &str, in_home: &str) -> Result<PathBuf> {
    let shared = || path_in(xdg_variable).or_else(|| Some(env::home_dir()?.join(in_home)));
    let folder = (path_in("PENTAFORM_HOME").map(|home| home.join(in_ours)))
        .or_else(|| Some(shared()?.join("pentaform")))
        .context("cannot tell where the home folder is; set PENTAFORM_HOME")?;
    Ok(std::path::absolute(folder)?)
}
