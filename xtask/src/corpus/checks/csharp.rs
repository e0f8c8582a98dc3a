//! `dotnet build`, with nullable on and warnings as errors in every project.
//!
//! `pentaform preview` runs it, so that `up` finds the program built.

use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::project::{Project, run};

pub fn check(project: &Project) -> Result<()> {
    // Without a compiler server, each small SDK takes seconds to warm a compiler up. The build
    // starts one of this name, so it serves nobody else.
    let server = format!("pentaform-corpus-{}", std::process::id());
    let mut shutdown = shutdown(project, &server)?;
    project.write("Directory.Build.targets", include_str!("strict.targets"))?;
    let mut preview = project.command(&project.site.pentaform);
    preview.arg("preview").env("SharedCompilationId", &server);
    preview.env("DOTNET_TieredPGO", "0").stdout(Stdio::null());
    let built = run("dotnet build or preview", &mut preview);
    let stopped = run("stopping the compiler server", &mut shutdown);
    built.and(stopped).map(drop)
}

fn shutdown(project: &Project, server: &str) -> Result<Command> {
    let listed = run("dotnet", project.command("dotnet").arg("--list-sdks"))?;
    let newest = listed.lines().last().and_then(|line| line.split_once(" ["));
    let (version, folder) = newest.context("`dotnet --list-sdks` lists none")?;
    let folder = folder.trim_end_matches(']');
    let mut command = project.command("dotnet");
    command.arg(format!(
        "{folder}/{version}/Roslyn/bincore/VBCSCompiler.dll"
    ));
    command.args([&format!("-pipename:{server}"), "-shutdown"]);
    Ok(command)
}
