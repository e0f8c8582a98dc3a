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

fn folder(in_ours: &str, xdg_variable: &str, in_home: &str) -> Result<PathBuf> {
    let variable = |name| {
        env::var_os(name)
            .filter(|value| !value.is_empty())
            .map(PathBuf::from)
    };
    let shared = || variable(xdg_variable).or_else(|| Some(env::home_dir()?.join(in_home)));
    let folder = (variable("PENTAFORM_HOME").map(|home| home.join(in_ours)))
        .or_else(|| Some(shared()?.join("pentaform")))
        .context("cannot tell where the home folder is; set PENTAFORM_HOME")?;
    Ok(std::path::absolute(folder)?)
}
