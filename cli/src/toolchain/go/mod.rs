//! Go: `go.mod` requires each SDK and library, and replaces it with its folder. Only the main
//! module's `replace` lines count, so a library uses the project's SDKs and never its own.

mod manifest;
mod modules;
mod tool;
mod vendor;
mod work;

use std::process::Command;

use anyhow::{Result, bail};

use self::manifest::Manifest;
use self::modules::Module;
use self::tool::Tool;
use self::work::Work;
use super::{Toolchain, Workspace, run_build};
use crate::project::files;

/// In the build folder: the module paths of the libraries in `go.mod` that we put there.
const LINKED_LIBRARIES: &str = "go-libraries.json";

pub struct Go;

impl Toolchain for Go {
    fn link(&self, workspace: &Workspace) -> Result<()> {
        let file = workspace.dir.join("go.mod");
        let Some(before) = files::read(&file)? else {
            let (dir, name) = (workspace.dir.display(), &workspace.name);
            bail!("{dir} has no go.mod; make one with `go mod init {name}`");
        };
        let (go, work) = find(workspace)?;
        let (sdks, libraries) = (
            modules::sdks(workspace)?,
            modules::libraries(workspace, &go)?,
        );
        if let Some(work) = &work {
            work.settle_conflicts(&go, workspace, &sdks)?;
        }
        let is_edited = edit_manifest(&go, workspace, &sdks, &libraries)?;
        // A workspace needs no member to list what another module requires.
        if work.is_none() && !libraries.is_empty() && (is_edited || !go.loads_packages()) {
            require_dependencies(&go, workspace, &libraries)?;
        }

        let (root, command) = match &work {
            Some(work) => (work.dir(), "work vendor -e"),
            None => (workspace.dir.as_path(), "mod vendor -e"),
        };
        let is_changed = files::read_existing(&file)? != before;
        if vendor::is_stale(root, is_changed, &[sdks, libraries].concat()) {
            run_build(&mut go.command(command))?;
        }
        Ok(())
    }

    fn build(&self, workspace: &Workspace) -> Result<Command> {
        let (mut go, work) = find(workspace)?;
        if let Some(work) = work {
            go.work = Some(work.with_own_sdks(workspace, &modules::sdks(workspace)?)?);
        }
        // `go build` leaves a binary alone that is up to date. Stamping it with the state of the
        // repository would link it again after every commit, and fails where git does.
        let program = workspace.build_dir.join("go-program");
        let mut build = go.command("build -buildvcs=false -trimpath=false -o");
        run_build(build.arg(&program).arg("."))?;
        Ok(Command::new(program))
    }
}

/// A `go.work` that does not use the project is left out, as `go` would refuse to build under it.
fn find(workspace: &Workspace) -> Result<(Tool, Option<Work>)> {
    let mut go = Tool::find(&workspace.dir)?;
    let work = Work::using(&go, &workspace.dir)?;
    go.work.take_if(|_| work.is_none());
    Ok((go, work))
}

/// Returns whether `go.mod` changed.
fn edit_manifest(
    go: &Tool,
    workspace: &Workspace,
    sdks: &[Module],
    libraries: &[Module],
) -> Result<bool> {
    let record = workspace.build_dir.join(LINKED_LIBRARIES);
    let linked: Vec<String> = files::recall(&record).unwrap_or_default();
    let edits = Manifest::of_module(go, &workspace.dir)?.edits(
        &[sdks, libraries].concat(),
        &Vec::from_iter(linked.iter().map(String::as_str)),
        |unrequired| go.may_import(unrequired),
    );
    if !edits.is_empty() {
        run_build(go.command("mod edit").args(&edits))?;
    }
    let paths = Vec::from_iter(libraries.iter().map(|it| it.path.as_str()));
    files::record(&record, &paths)?;
    Ok(!edits.is_empty())
}

/// A `go.mod` lists indirect dependencies too. `go get` would add them, but it asks the module
/// proxy about a library that is only a folder.
fn require_dependencies(go: &Tool, workspace: &Workspace, libraries: &[Module]) -> Result<()> {
    let own = Manifest::of_module(go, &workspace.dir)?;
    let mut edits = Vec::new();
    for library in libraries {
        edits.extend(own.lacking(&Manifest::of_module(go, &library.dir)?));
    }
    if !edits.is_empty() {
        run_build(go.command("mod edit").args(edits))?;
    }
    // This settles their versions and fills in `go.sum`.
    let packages = libraries.iter().map(|it| format!("{}/...", it.path));
    run_build(go.command("list -mod=mod -e -deps --").args(packages))?;
    Ok(())
}
