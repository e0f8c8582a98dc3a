//! `pentaform install`.

use std::process::ExitCode;

use anyhow::Result;
use serde_json::json;

use crate::args::Global;
use crate::project::{Project, SDKS};
use crate::report;

pub fn run(global: &Global) -> Result<ExitCode> {
    let project = Project::open()?;
    project.install()?;
    let (packages, language) = (versions(&project).join(", "), project.language);
    let packages = if packages.is_empty() {
        "the core"
    } else {
        &packages
    };
    finish(
        &project,
        global,
        &format!("Installed {packages} in {SDKS}/{language}."),
    )
}

/// Ends a command that has installed `project`, with `message` unless JSON is wanted.
pub fn finish(project: &Project, global: &Global, message: &str) -> Result<ExitCode> {
    if global.json {
        let packages = project
            .model
            .packages
            .iter()
            .filter(|package| package.is_root);
        let packages: serde_json::Map<_, _> = packages
            .map(|package| (package.name.clone(), json!({"version": package.version})))
            .collect();
        let summary =
            json!({"name": project.name, "language": project.language, "packages": packages});
        report::print(serde_json::to_string_pretty(&summary)?)?;
    } else {
        report::print(message)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn versions(project: &Project) -> Vec<String> {
    let roots = project
        .model
        .packages
        .iter()
        .filter(|package| package.is_root);
    roots
        .map(|package| format!("{} {}", package.name, package.version))
        .collect()
}
