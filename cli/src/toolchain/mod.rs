//! Turns a project's program into a command, with a folder per language.

mod csharp;
mod go;
mod links;
mod python;
mod rust;
mod tools;
mod typescript;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use pentaform_codegen::Language;

use self::tools::{find_tool, run_build};

/// The core's folder among the SDKs, and its name in every package manager.
pub const CORE: &str = "pentaform";

/// A project whose SDKs are up to date.
pub struct Workspace {
    /// The project's folder, absolute.
    pub dir: PathBuf,
    pub name: String,
    /// `sdks/<lang>` in `dir`. It holds the core too.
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

impl Workspace {
    /// Those of the packages, and the core's.
    fn sdk_folders(&self) -> impl Iterator<Item = &str> {
        self.packages.iter().map(String::as_str).chain([CORE])
    }

    /// The file that a program which is not compiled starts in.
    fn entry(&self, name: &str) -> Result<PathBuf> {
        let entry = self.dir.join(name);
        ensure!(
            entry.is_file(),
            "there is no {}; the program starts there",
            entry.display()
        );
        Ok(entry)
    }
}

#[derive(Clone)]
pub struct Library {
    /// As its project file has it.
    pub name: String,
    /// The folder of its project file: absolute, with no link in it. It may be read-only.
    pub dir: PathBuf,
}

impl Library {
    fn unusable(&self) -> String {
        format!("cannot use the library `{}`", self.name)
    }
}

pub trait Toolchain {
    /// Makes the project's own tools see every SDK. It runs before each build, so it is cheap
    /// when there is nothing to do.
    fn link(&self, workspace: &Workspace) -> Result<()>;

    /// Fetches the user's own dependencies, where a build does not. It runs after `link` in `new`,
    /// `add` and `install`.
    fn fetch(&self, _workspace: &Workspace) -> Result<()> {
        Ok(())
    }

    /// Builds the program if needed, and gives the command that runs it in the project's folder.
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
