//! Finding and running a language's own tools.

use std::env;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

/// The first of `names` that is a program on PATH. `needed` is what the user has to install.
pub fn find_tool(names: &[&str], needed: &str) -> Result<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_program = |file: &PathBuf| {
        (file.metadata()).is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0)
    };
    let found = (names.iter())
        .flat_map(|name| env::split_paths(&path).map(move |folder| folder.join(name)))
        .find(is_program);
    let Some(found) = found else {
        let names = names.join("` or `");
        bail!("cannot find `{names}` on PATH; install {needed}");
    };
    Ok(std::path::absolute(found)?)
}

/// Runs a step of a build and gives its standard output. Only a failure shows what it printed.
pub fn run_build(command: &mut Command) -> Result<String> {
    let program = Path::new(command.get_program());
    let tool = program
        .file_name()
        .unwrap_or_default()
        .display()
        .to_string();
    let output = (command.stdin(Stdio::null()).output())
        .with_context(|| format!("cannot start `{tool}`"))?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    if !output.status.success() {
        let printed = format!("{stdout}{}", String::from_utf8_lossy(&output.stderr));
        bail!(
            "`{tool}` failed ({}):\n{}",
            output.status,
            printed.trim_end()
        );
    }
    Ok(stdout.into_owned())
}
