//! `mypy --strict`, and an import of every module.

use std::env::join_paths;

use anyhow::Result;

use crate::project::{Prepared, Project, run};

pub fn check(project: &Project, prepared: &Prepared) -> Result<()> {
    let sdks = prepared.sdks();
    let folders = sdks.iter().map(|(folder, _)| folder.as_str());
    let path = join_paths(folders.chain(["sdks/python/pentaform"]))?;
    let packages = Vec::from_iter(sdks.iter().map(|(folder, name)| format!("{folder}/{name}")));

    let mut mypy = project.command("mypy");
    // The project's own settings leave the SDKs out.
    mypy.args(["--strict", "--config-file=", "--no-error-summary"]);
    // Its cache takes a file of the same size and second for unchanged, as the next attempt's may be.
    mypy.arg("--cache-dir=/dev/null");
    mypy.args(&packages).env("MYPYPATH", &path);
    mypy.args(prepared.programs.iter().map(|file| &file.path));
    run("mypy --strict", &mut mypy)?;

    let mut python = project.command("python3");
    python.args(["-P", "-W", "error", "-c", include_str!("import_all.py")]);
    python.args(&packages).env("PYTHONPATH", &path);
    run("importing every module", &mut python).map(drop)
}
