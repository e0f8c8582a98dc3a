//! `pentaform install`.

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use crate::project::{Project, SDKS};
use crate::report;

pub fn run() -> Result<ExitCode> {
    let project = Project::open()?;
    project.install()?;
    let versions = (project.packages()).map(|it| format!("{} {}", it.name, it.version));
    let packages = Vec::from_iter(versions).join(", ");
    let message = match (project.language.sdk(), packages.is_empty()) {
        (Some(language), true) => format!("Installed the core in {SDKS}/{language}."),
        (Some(language), false) => format!("Installed {packages} in {SDKS}/{language}."),
        (None, true) => "The project has no packages to install.".to_owned(),
        (None, false) => format!("Installed {packages}."),
    };
    finish(&project, &message)
}

/// A new project's folder, for the end of a sentence, where `.` would read badly.
pub fn place(dir: &Path, is_current: bool) -> String {
    match is_current {
        true => "this folder".to_owned(),
        false => dir.display().to_string(),
    }
}

/// Ends a command that has installed `project`, with `message` unless JSON is wanted.
pub fn finish(project: &Project, message: &str) -> Result<ExitCode> {
    let packages: serde_json::Map<_, _> = (project.packages())
        .map(|package| (package.name.clone(), json!({"version": package.version})))
        .collect();
    let language = project.language.to_string();
    let summary = json!({"name": project.name, "language": language, "packages": packages});
    report::result(&summary, message)?;
    Ok(ExitCode::SUCCESS)
}
