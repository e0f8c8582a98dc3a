//! Go: `go.mod` requires each SDK and replaces it with its folder.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::{Toolchain, Workspace, find_tool, run_build};

/// What the module path of everything that we generate starts with.
const OURS: &str = "pentaform.local/";

pub struct Go;

impl Toolchain for Go {
    fn link(&self, workspace: &Workspace) -> Result<()> {
        if !workspace.dir.join("go.mod").exists() {
            let (dir, name) = (workspace.dir.display(), &workspace.name);
            bail!("{dir} has no go.mod; make one with `go mod init {name}`");
        }
        let manifest = run_build(go(workspace)?.args(["mod", "edit", "-json"]))?;
        let edits = edits(&serde_json::from_str(&manifest)?, &modules(workspace)?);
        if !edits.is_empty() {
            run_build(go(workspace)?.args(["mod", "edit"]).args(edits))?;
        }
        Ok(())
    }

    fn build(&self, workspace: &Workspace) -> Result<Command> {
        // `go build` leaves a binary alone that is up to date. Stamping it with the state of the
        // repository would link it again after every commit, and fails where git does.
        let program = workspace.build_dir.join("go-program");
        let mut build = go(workspace)?;
        build.args(["build", "-buildvcs=false", "-trimpath=false", "-o"]);
        run_build(build.arg(&program).arg("."))?;
        Ok(Command::new(program))
    }
}

fn go(workspace: &Workspace) -> Result<Command> {
    let mut command = Command::new(find_tool(&["go"], "Go 1.22 or later")?);
    command.current_dir(&workspace.dir);
    Ok(command)
}

/// The module path of the core and of each SDK, and its folder as `go.mod` has it.
fn modules(workspace: &Workspace) -> Result<Vec<(String, String)>> {
    let sdks = Path::new(".").join(workspace.sdks.strip_prefix(&workspace.dir)?);
    let folders = workspace.packages.iter().map(String::as_str);
    let modules = folders.chain(["pentaform"]).map(|folder| {
        let file = workspace.sdks.join(folder).join("go.mod");
        let text = fs::read_to_string(&file);
        let text = text.with_context(|| format!("cannot read {}", file.display()))?;
        let path = text.lines().find_map(|line| line.strip_prefix("module "));
        let path = path.with_context(|| format!("{} names no module", file.display()))?;
        Ok((path.to_owned(), sdks.join(folder).display().to_string()))
    });
    modules.collect()
}

/// The flags of `go mod edit` that make `manifest` have `modules`, and no other SDK from `sdks/`.
fn edits(manifest: &Value, modules: &[(String, String)]) -> Vec<String> {
    let entries = |key: &str| manifest[key].as_array().into_iter().flatten();
    let mut edits = Vec::new();
    for (path, folder) in modules {
        if !entries("Require").any(|it| it["Path"] == *path) {
            edits.push(format!("-require={path}@v0.0.0"));
        }
        if !entries("Replace").any(|it| it["Old"]["Path"] == *path && it["New"]["Path"] == *folder)
        {
            edits.push(format!("-replace={path}={folder}"));
        }
    }
    for replaced in entries("Replace") {
        let path = |side: &str| replaced[side]["Path"].as_str().unwrap_or_default();
        let (old, new) = (path("Old"), path("New"));
        let is_ours = old.starts_with(OURS) && new.starts_with("./sdks/");
        if is_ours && !modules.iter().any(|(kept, _)| kept == old) {
            edits.extend([format!("-droprequire={old}"), format!("-dropreplace={old}")]);
        }
    }
    edits
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_our_own_lines_change() {
        let replace = |old: &str, new: &str| json!({"Old": {"Path": old}, "New": {"Path": new}});
        let manifest = json!({
            "Require": [{"Path": "pentaform.local/kept"}, {"Path": "example.com/theirs"}],
            "Replace": [
                replace("pentaform.local/kept", "./sdks/go/kept"),
                replace("pentaform.local/gone", "./sdks/go/gone"),
                replace("pentaform.local/byhand", "../byhand"),
                replace("example.com/theirs", "./sdks/theirs"),
            ],
        });
        let module = |name| (format!("{OURS}{name}"), format!("./sdks/go/{name}"));
        assert_eq!(
            edits(&manifest, &[module("kept"), module("new")]),
            [
                "-require=pentaform.local/new@v0.0.0",
                "-replace=pentaform.local/new=./sdks/go/new",
                "-droprequire=pentaform.local/gone",
                "-dropreplace=pentaform.local/gone",
            ]
        );
    }
}
