//! Turns a project's program into a command, with a file per language.

mod csharp;
mod go;
mod python;
mod rust;
mod typescript;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail};
use pentaform_codegen::Language;

/// A project whose SDKs are up to date.
pub struct Workspace {
    /// The project's folder, absolute.
    pub dir: PathBuf,
    pub name: String,
    /// `sdks/<lang>` in `dir`. The core is its folder `pentaform`.
    pub sdks: PathBuf,
    /// The folders of the generated SDKs in `sdks`, those of dependencies included.
    pub packages: Vec<String>,
    /// An existing folder for whatever a build makes, which can be deleted at any time.
    pub build_dir: PathBuf,
    /// The component libraries that it uses, directly or not, each after those that it uses. Their
    /// code has to use this project's core and SDKs.
    pub libraries: Vec<Library>,
    /// It is itself a library: it is linked for editing and testing, and never built.
    pub is_library: bool,
}

#[derive(Clone)]
pub struct Library {
    /// As its project file has it.
    pub name: String,
    /// The folder of its project file: absolute, with no link in it. It may be read-only.
    pub dir: PathBuf,
}

pub trait Toolchain {
    /// Makes the project's own tools see every SDK. It runs before each build, so it is cheap
    /// when there is nothing to do.
    fn link(&self, _workspace: &Workspace) -> Result<()> {
        Ok(())
    }

    /// Fetches the user's own dependencies, where a build does not. It runs after `link` in `new`,
    /// `add` and `install`.
    fn fetch(&self, _workspace: &Workspace) -> Result<()> {
        Ok(())
    }

    /// Builds the program if needed, and gives the command that runs it.
    fn build(&self, workspace: &Workspace) -> Result<Command>;
}

pub fn for_language(language: Language) -> &'static dyn Toolchain {
    match language {
        Language::CSharp => &csharp::CSharp,
        Language::Go => &go::Go,
        Language::Python => &python::Python,
        Language::Rust => &rust::Rust,
        Language::TypeScript => &typescript::TypeScript,
    }
}

/// The first of `names` that is a program on PATH. `needed` is what the user has to install.
fn find_tool(names: &[&str], needed: &str) -> Result<PathBuf> {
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
fn run_build(command: &mut Command) -> Result<String> {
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

/// Leaves an equal file alone, so that build tools do not take it for a change.
pub fn write_if_changed(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes()) {
        return Ok(());
    }
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(path, text))
        .with_context(|| format!("cannot write {}", path.display()))
}
