//! `go vet` and `gofmt -l`.

use anyhow::{Context, Result, anyhow};

use crate::project::{Project, run};

/// Code that runs once is not worth optimising, but the standard library may be built already.
pub const ENVIRONMENT: &[(&str, &str)] = &[
    (
        "GOFLAGS",
        "'-gcflags=pentaform.local/...=-N -l -dwarf=false'",
    ),
    ("GOWORK", "off"),
];

pub fn check(project: &Project) -> Result<()> {
    let packages = ["pentaform.local/...", "."];
    run("go vet", project.command("go").arg("vet").args(packages))?;
    let unformatted = run("gofmt -l", project.command("gofmt").args(["-l", "."]))?;
    match unformatted.is_empty() {
        true => Ok(()),
        false => Err(anyhow!(unformatted)).context("gofmt -l"),
    }
}
