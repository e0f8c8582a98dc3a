//! The `go` command.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail};

use crate::toolchain::{find_tool, run_build};

/// The oldest supported release, as a `go` line has it.
pub const OLDEST: &str = "1.22";

pub struct Tool {
    program: PathBuf,
    dir: PathBuf,
    /// The `go.work` that commands run under.
    pub work: Option<PathBuf>,
    pub module_cache: PathBuf,
}

impl Tool {
    pub fn find(dir: &Path) -> Result<Tool> {
        let needed = format!("Go {OLDEST} or later");
        let program = find_tool(&["go"], &needed)?;
        let mut ask = Command::new(&program);
        let ask = ask.args(["env", "GOVERSION", "GOMODCACHE", "GOWORK"]);
        let answer = run_build(ask.current_dir(dir))?;
        let mut lines = answer.lines();
        let [version, cache, work] = [(); 3].map(|()| lines.next().unwrap_or_default());
        if version.strip_prefix("go").is_some_and(is_too_old) {
            bail!("{} is {version}; install {needed}", program.display());
        }
        Ok(Tool {
            program,
            dir: dir.to_owned(),
            work: (!["", "off"].contains(&work)).then(|| work.into()),
            module_cache: cache.into(),
        })
    }

    /// The arguments are words without spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.program);
        command.args(arguments.split(' ')).current_dir(&self.dir);
        command.env("GOWORK", self.work.as_deref().unwrap_or(Path::new("off")));
        command
    }

    /// Whether `go.mod` and `go.sum` serve all that the project imports.
    pub fn loads_packages(&self) -> bool {
        run_build(&mut self.command("list -deps -test ./...")).is_ok()
    }

    /// False only if the project, with its tests, is sure to import none of these modules.
    pub fn may_import(&self, modules: &[&str]) -> bool {
        let Ok(packages) = run_build(&mut self.command("list -e -deps -test ./...")) else {
            return true;
        };
        let is_theirs = |package: &Path| modules.iter().any(|it| package.starts_with(it));
        packages.lines().map(Path::new).any(is_theirs)
    }
}

/// For a version such as `1.21`, `1.21.3` or `1.22rc1`.
pub fn is_too_old(version: &str) -> bool {
    let release = |version: &str| -> Vec<u32> {
        let numbers = version.split(|c: char| !c.is_ascii_digit()).take(2);
        numbers.filter_map(|it| it.parse().ok()).collect()
    };
    release(version) < release(OLDEST)
}
