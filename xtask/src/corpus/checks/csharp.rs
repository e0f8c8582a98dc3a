//! `dotnet build`, with nullable on and warnings as errors in every project.
//!
//! `pentaform preview` runs it, so that `up` finds the program built.

use std::process::Stdio;

use anyhow::Result;

use crate::compiler_server;
use crate::project::{Project, run};

pub fn check(project: &Project) -> Result<()> {
    project.write("Directory.Build.targets", include_str!("strict.targets"))?;
    let mut preview = project.command(&project.site.pentaform);
    preview.arg("preview").stdout(Stdio::null());
    preview.env("PentaformCheckSdks", "true");
    compiler_server::shared(
        || project.command("dotnet"),
        |server| run("dotnet build or preview", preview.envs(server)).map(drop),
    )
}
