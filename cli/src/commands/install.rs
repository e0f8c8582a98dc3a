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
    let packages = versions(&project).join(", ");
    let message = match (project.language.sdk(), packages.is_empty()) {
        (Some(language), true) => format!("Installed the core in {SDKS}/{language}."),
        (Some(language), false) => format!("Installed {packages} in {SDKS}/{language}."),
        (None, true) => "The project has no packages to install.".to_owned(),
        (None, false) => format!("Installed {packages}."),
    };
    finish(&project, global, &message)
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
        let language = project.language.to_string();
        let summary = json!({"name": project.name, "language": language, "packages": packages});
        report::json(&summary)?;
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
