//! Node does not check types, so the project's own `tsc` does before the program runs.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::manifest::{MANIFEST, Manifest};
use super::modules;
use crate::project::files;
use crate::report;
use crate::toolchain::Workspace;

const CONFIG: &str = "tsconfig.json";

/// The last check that passed. With a large SDK, one takes seconds.
#[derive(Serialize, Deserialize)]
struct Passed {
    started: SystemTime,
    files: Vec<PathBuf>,
}

impl Passed {
    /// Unlike the time of modification, that of change is not kept by a move or a copy.
    fn still_holds(&self) -> bool {
        let changed = |it: fs::Metadata| {
            UNIX_EPOCH + Duration::new(it.ctime() as u64, it.ctime_nsec() as u32)
        };
        let is_older = |file: &PathBuf| file.metadata().is_ok_and(|it| changed(it) < self.started);
        self.files.iter().all(is_older)
    }
}

/// A project that does not list `typescript` has chosen to go without.
pub fn run(workspace: &Workspace) -> Result<()> {
    let dir = &workspace.dir;
    if Manifest::read(dir)?.own_source("typescript").is_none() || !dir.join(CONFIG).exists() {
        return Ok(());
    }
    let Some(tsc) = modules::find(dir, ".bin/tsc") else {
        report::warn("types are not checked until TypeScript is installed; run `npm install`");
        return Ok(());
    };
    let record = workspace.build_dir.join("type-check.json");
    let last = files::recall::<Passed>(&record);
    // A copy of the project has a record of the original's files.
    if last.is_some_and(|it| it.files.contains(&dir.join(CONFIG)) && it.still_holds()) {
        return Ok(());
    }

    let started = SystemTime::now();
    let mut command = Command::new(tsc);
    command.args(["--noEmit", "--pretty", "false", "--listFiles"]);
    let output = command.current_dir(dir).stdin(Stdio::null()).output();
    let output = output.context("cannot start `tsc`")?;
    let stdout = String::from_utf8_lossy(&output.stdout);
    // An error's path is relative, and a listed file's is absolute.
    let (files, errors): (Vec<_>, Vec<_>) = stdout.lines().partition(|line| line.starts_with('/'));
    ensure!(
        output.status.success(),
        "`tsc` failed ({}):\n{}{}",
        output.status,
        errors.join("\n"),
        String::from_utf8_lossy(&output.stderr)
    );
    let files = files.into_iter().chain([CONFIG, MANIFEST]);
    let files = files.map(|file| dir.join(file)).collect();
    files::record(&record, &Passed { started, files })
}
