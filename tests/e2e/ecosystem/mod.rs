//! Pentaform among each language's own tools: editors, dependencies, libraries and packages.

mod csharp;
mod go;
mod python;
mod rust;
mod typescript;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::project::{Project, empty_folder, repository};

/// An empty folder for one test's projects, with a space and an accent in its path.
pub struct Desk(pub Project);

impl Desk {
    pub fn new(name: &str) -> Desk {
        Desk(Project::at(empty_folder(&format!("ecosystem é/{name}"))))
    }

    /// A folder on the desk, made if need be. It starts with the desk's variables.
    pub fn folder(&self, name: &str) -> Project {
        let dir = self.0.dir.join(name);
        fs::create_dir_all(&dir).unwrap();
        let env = self.0.env.clone();
        Project { dir, env }
    }

    #[track_caller]
    pub fn project(&self, language: &str, name: &str) -> Project {
        self.0.run(&format!("new {language} {name}"));
        self.folder(name)
    }

    #[track_caller]
    pub fn library(&self, language: &str, name: &str) -> Project {
        self.0.run(&format!("new {language} {name} --library"));
        self.folder(name)
    }

    /// Commits all that `project` does not ignore, and gives a clone, not yet installed.
    #[track_caller]
    pub fn git_clone(&self, project: &Project, name: &str) -> Project {
        let clone = self.folder(name);
        let mut origin = Project::at(project.dir.clone());
        origin.env = vec![
            ("GIT_CONFIG_GLOBAL", "/dev/null".to_owned()),
            ("GIT_CONFIG_NOSYSTEM", "1".to_owned()),
        ];
        let commit = "-c user.name=test -c user.email=test@example.invalid commit -q -m Start";
        for arguments in ["init -q", "add --all", commit] {
            origin.tool("git", arguments).expect(0);
        }
        let cloned = origin.command("git", "clone -q .").arg(&clone.dir).status();
        assert!(cloned.unwrap().success());
        assert!(!clone.dir.join("sdks").exists(), "the SDKs were committed");
        clone
    }

    /// Generates the host package. The folder holds `host` and the core, `pentaform`.
    #[track_caller]
    pub fn host_sdk(&self, language: &str, flags: &str) -> Project {
        let schema = repository().join("schema/packages/host.json");
        fs::copy(schema, self.0.dir.join("host.json")).unwrap();
        let generate = format!("generate host.json --out generated --lang {language} {flags}");
        self.0.run(&generate);
        self.folder(&format!("generated/{language}"))
    }
}

/// Runs `up`, and gives the stack's outputs.
#[track_caller]
pub fn outputs_of_up(project: &Project) -> Value {
    project.run("up --yes");
    project.json("output")
}

/// A folder or program among the pinned tools.
pub fn pinned(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("PENTAFORM_TOOLS").unwrap()).join(path)
}
