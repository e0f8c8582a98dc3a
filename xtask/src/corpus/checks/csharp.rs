//! `dotnet build`, with nullable on and warnings as errors in every project.
//!
//! `pentaform preview` runs it, so that `up` finds the program built.

use std::path::Path;
use std::process::{Child, Stdio};

use anyhow::{Context, Result};

use crate::project::{Project, run};

pub fn check(project: &Project) -> Result<()> {
    let pipe = project.dir.with_file_name("compiler");
    let _server = Compiler::start(project, &pipe)?;
    project.write("Directory.Build.targets", include_str!("strict.targets"))?;
    let mut preview = project.command(&project.site.pentaform);
    preview.arg("preview").env("SharedCompilationId", pipe);
    run("dotnet build or preview", preview.stdout(Stdio::null())).map(drop)
}

/// A compiler server of our own. Without one, each small SDK takes seconds to warm a compiler up.
struct Compiler(Child);

impl Compiler {
    fn start(project: &Project, pipe: &Path) -> Result<Compiler> {
        let listed = run("dotnet", project.command("dotnet").arg("--list-sdks"))?;
        let newest = listed.lines().last().and_then(|line| line.split_once(" ["));
        let (version, folder) = newest.context("`dotnet --list-sdks` lists none")?;
        let folder = folder.trim_end_matches(']');
        let mut server = project.command("dotnet");
        server.arg(format!(
            "{folder}/{version}/Roslyn/bincore/VBCSCompiler.dll"
        ));
        server.arg(format!("-pipename:{}", pipe.display()));
        server.env("DOTNET_TieredPGO", "0").stdout(Stdio::null());
        Ok(Compiler(server.spawn()?))
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}
