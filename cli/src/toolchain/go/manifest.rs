//! A `go.mod` or `go.work` as `go` reads it, and the edits that keep our lines in a `go.mod`.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Deserializer};

use super::modules::{Module, Origin};
use super::tool::{OLDEST, Tool, is_too_old};
use crate::toolchain::run_build;

/// What the module path of everything that we generate for a project starts with.
const OURS: &str = "pentaform.local/";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub struct Manifest {
    pub module: Version,
    pub go: String,
    #[serde(deserialize_with = "list")]
    require: Vec<Version>,
    #[serde(deserialize_with = "list")]
    pub replace: Vec<Replace>,
    #[serde(deserialize_with = "list", rename = "Use")]
    pub uses: Vec<Use>,
}

/// A module path or a folder, and a version that may be empty.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub struct Version {
    pub path: String,
    pub version: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Replace {
    pub old: Version,
    pub new: Version,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct Use {
    pub disk_path: String,
}

/// Go writes an empty list as `null`.
fn list<'a, D: Deserializer<'a>, T: Deserialize<'a>>(from: D) -> Result<Vec<T>, D::Error> {
    Option::deserialize(from).map(Option::unwrap_or_default)
}

impl Manifest {
    pub fn of_module(go: &Tool, dir: &Path) -> Result<Manifest> {
        Manifest::read(go, "mod edit -json", &dir.join("go.mod"))
    }

    pub fn of_workspace(go: &Tool, file: &Path) -> Result<Manifest> {
        Manifest::read(go, "work edit -json", file)
    }

    fn read(go: &Tool, command: &str, file: &Path) -> Result<Manifest> {
        let json = run_build(go.command(command).arg(file))?;
        Ok(serde_json::from_str(&json)?)
    }

    /// What every version of the module is replaced with.
    pub fn replacement(&self, path: &str) -> Option<&str> {
        let mut whole = self.replace.iter().filter(|it| it.old.version.is_empty());
        Some(&whole.find(|it| it.old.path == path)?.new.path)
    }

    fn required(&self, path: &str) -> Option<&str> {
        Some(&self.require.iter().find(|it| it.path == path)?.version)
    }

    /// The flags of `go mod edit` that require what only `other` does, apart from its SDKs.
    pub fn lacking(&self, other: &Manifest) -> Vec<String> {
        let theirs = other.require.iter().filter(|it| !it.path.starts_with(OURS));
        let lacking = theirs.filter(|it| self.required(&it.path).is_none());
        Vec::from_iter(lacking.map(|it| format!("-require={}@{}", it.path, it.version)))
    }

    /// The flags of `go mod edit` that make it have `modules`, and no other SDK from `sdks/` or
    /// library of those `linked` before. What `go mod tidy` took out stays out until it `is_needed`.
    pub fn edits(
        &self,
        modules: &[Module],
        linked: &[&str],
        is_needed: impl FnOnce(&[&str]) -> bool,
    ) -> Vec<String> {
        let mut edits = Vec::from_iter(is_too_old(&self.go).then(|| format!("-go={OLDEST}")));
        let (mut unrequired, mut requirements) = (Vec::new(), Vec::new());
        let mut has_new = false;
        for Module { path, origin, .. } in modules {
            let (replacement, required) = (self.replacement(path), self.required(path));
            let version = match origin {
                Origin::Folder(folder) => {
                    if replacement != Some(folder) {
                        edits.push(format!("-replace={path}={folder}"));
                        has_new = true;
                    }
                    "v0.0.0"
                }
                Origin::Published(version) => {
                    edits.extend(replacement.map(|_| format!("-dropreplace={path}")));
                    if required.is_some_and(|it| it != version) {
                        edits.push(format!("-require={path}@{version}"));
                    }
                    has_new |= required.is_none() && !linked.contains(&path.as_str());
                    version
                }
            };
            if required.is_none() {
                unrequired.push(path.as_str());
                requirements.push(format!("-require={path}@{version}"));
            }
        }
        // One of them may need the others.
        if !unrequired.is_empty() && (has_new || is_needed(&unrequired)) {
            edits.extend(requirements);
        }
        let sdks = (self.replace.iter())
            .filter(|it| it.old.path.starts_with(OURS) && it.new.path.starts_with("./sdks/"))
            .map(|it| it.old.path.as_str());
        for old in sdks.chain(linked.iter().copied()) {
            if !modules.iter().any(|kept| kept.path == old) {
                edits.extend([format!("-droprequire={old}"), format!("-dropreplace={old}")]);
            }
        }
        edits
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn sdk(name: &str) -> Module {
        Module {
            path: format!("{OURS}{name}"),
            dir: name.into(),
            origin: Origin::Folder(format!("./sdks/go/{name}")),
        }
    }

    #[test]
    fn only_our_own_lines_change() {
        let replace = |old: &str, new: &str| json!({"Old": {"Path": old}, "New": {"Path": new}});
        let manifest = json!({
            "Go": "1.9",
            "Require": [{"Path": "pentaform.local/kept"}, {"Path": "example.com/theirs"}],
            "Replace": [
                replace("pentaform.local/kept", "./sdks/go/kept"),
                replace("pentaform.local/gone", "./sdks/go/gone"),
                replace("pentaform.local/byhand", "../byhand"),
                replace("example.com/theirs", "./sdks/theirs"),
                replace("example.com/library", "../library"),
            ],
        });
        let manifest: Manifest = serde_json::from_value(manifest).unwrap();
        let modules = [sdk("kept"), sdk("new")];
        assert_eq!(
            manifest.edits(&modules, &["example.com/library"], |_| false),
            [
                "-go=1.22",
                "-replace=pentaform.local/new=./sdks/go/new",
                "-require=pentaform.local/new@v0.0.0",
                "-droprequire=pentaform.local/gone",
                "-dropreplace=pentaform.local/gone",
                "-droprequire=example.com/library",
                "-dropreplace=example.com/library",
            ]
        );
    }
}
