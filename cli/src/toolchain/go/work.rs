//! A `go.work` that uses the project. All its members share one folder for each module path, while
//! each project has SDKs of its own.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::json;

use super::manifest::{Manifest, Replace};
use super::modules::{Module, relative};
use super::tool::Tool;
use crate::project::{SDKS, files};
use crate::toolchain::{Workspace, run_build};

pub struct Work {
    file: PathBuf,
    manifest: Manifest,
}

impl Work {
    pub fn using(go: &Tool, project: &Path) -> Result<Option<Work>> {
        let Some(file) = go.work.clone() else {
            return Ok(None);
        };
        let manifest = Manifest::of_workspace(go, &file)?;
        let (work, project) = (Work { file, manifest }, project.canonicalize()?);
        let is_member = work.members().any(|it| it == project);
        Ok(is_member.then_some(work))
    }

    pub fn dir(&self) -> &Path {
        self.file.parent().expect("GOWORK is absolute")
    }

    fn folder(&self, path: &str) -> Option<PathBuf> {
        self.dir().join(path).canonicalize().ok()
    }

    fn members(&self) -> impl Iterator<Item = PathBuf> {
        (self.manifest.uses.iter()).filter_map(|it| self.folder(&it.disk_path))
    }

    /// Where two members replace an SDK, `go` does nothing until the `go.work` chooses. A choice
    /// stands, unless its folder is gone or is a library's, which has less than its project.
    pub fn settle_conflicts(
        &self,
        go: &Tool,
        workspace: &Workspace,
        sdks: &[Module],
    ) -> Result<()> {
        let (project, root) = (workspace.dir.canonicalize()?, self.dir().canonicalize()?);
        let others: String = (self.members().filter(|it| *it != project))
            .filter_map(|it| fs::read_to_string(it.join("go.mod")).ok())
            .collect();
        let is_a_librarys = |folder: PathBuf| {
            (workspace.libraries.iter()).any(|it| folder.starts_with(it.dir.join(SDKS)))
        };
        let unsettled = sdks
            .iter()
            .filter(|sdk| match self.manifest.replacement(&sdk.path) {
                Some(chosen) => self.folder(chosen).is_none_or(is_a_librarys),
                None => others.contains(&format!("{} =>", sdk.path)),
            });
        let edits =
            unsettled.map(|it| format!("-replace={}={}", it.path, relative(&it.dir, &root)));
        let edits = Vec::from_iter(edits);
        if !edits.is_empty() {
            run_build(go.command("work edit").args(edits))?;
        }
        Ok(())
    }

    /// The `go.work` to build under: this one, or else a copy that chooses the project's SDKs.
    pub fn with_own_sdks(self, workspace: &Workspace, sdks: &[Module]) -> Result<PathBuf> {
        let is_anothers = |sdk: &Module| {
            let chosen = self.manifest.replacement(&sdk.path);
            chosen.is_some_and(|it| self.folder(it).as_ref() != Some(&sdk.dir))
        };
        if !sdks.iter().any(is_anothers) {
            return Ok(self.file);
        }
        let quoted = |path: &Path| json!(path.to_string_lossy());
        let mut text = format!("go {}\n", self.manifest.go);
        for member in self.members() {
            writeln!(text, "use {}", quoted(&member))?;
        }
        for sdk in sdks {
            writeln!(text, "replace {} => {}", sdk.path, quoted(&sdk.dir))?;
        }
        let is_kept = |it: &&Replace| !sdks.iter().any(|sdk| sdk.path == it.old.path);
        for Replace { old, new } in self.manifest.replace.iter().filter(is_kept) {
            let target = match new.version.as_str() {
                "" => quoted(&self.dir().join(&new.path)).to_string(),
                version => format!("{} {version}", new.path),
            };
            writeln!(text, "replace {} {} => {target}", old.path, old.version)?;
        }
        let copy = workspace.build_dir.join("go.work");
        files::update(&copy, &text)?;
        if let Ok(sums) = fs::read_to_string(self.file.with_extension("work.sum")) {
            files::update(&copy.with_extension("work.sum"), &sums)?;
        }
        Ok(copy)
    }
}
