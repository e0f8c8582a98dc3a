//! A project in a scratch folder, and the `pentaform` binary run in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const LANGUAGES: [&str; 5] = ["csharp", "go", "python", "rust", "typescript"];

/// What running a project in place leaves there.
const LITTER: [&str; 9] = [
    ".mypy_cache",
    ".pentaform",
    ".ruff_cache",
    "__pycache__",
    "bin",
    "node_modules",
    "obj",
    "sdks",
    "target",
];

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Kept between runs, for build caches and for looking into a failure.
fn scratch() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

pub fn empty_folder(name: &str) -> PathBuf {
    let folder = scratch().join("e2e").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

pub fn copy_tree(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = entry.file_name();
        match entry.file_type().unwrap().is_dir() {
            true if LITTER.iter().any(|litter| name == *litter) => {}
            true => copy_tree(&entry.path(), &to.join(name)),
            false => drop(fs::copy(entry.path(), to.join(name)).unwrap()),
        }
    }
}

pub struct Project {
    pub dir: PathBuf,
    pub env: Vec<(&'static str, String)>,
}

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    /// The command, and all that it wrote.
    pub transcript: String,
}

impl Project {
    pub fn at(dir: PathBuf) -> Project {
        assert!(
            std::env::var_os("PENTAFORM_TOOLS").is_some(),
            "run `cargo xtask tools`, then `. .tools/env.sh`"
        );
        Project {
            dir,
            env: Vec::new(),
        }
    }

    /// A copy of a project of the repository.
    pub fn copy(source: &str, to: PathBuf) -> Project {
        copy_tree(&repository().join(source), &to);
        Project::at(to)
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.dir.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// A Python project with the host package, imported as `host`, and this program.
    pub fn python(name: &str, program: &str) -> Project {
        let project = Project::at(empty_folder(name));
        let packages = "[packages.host]\nsource = 'host'\n";
        let manifest = format!("format = 1\nname = 'small'\nlanguage = 'python'\n{packages}");
        project.write("pentaform.toml", &manifest);
        project.program(program);
        project
    }

    pub fn program(&self, body: &str) {
        let imports = "import pentaform as pf\nimport pentaform_host as host\n";
        self.write("__main__.py", &format!("{imports}{body}\n"));
    }

    pub fn read(&self, path: &str) -> Option<String> {
        fs::read_to_string(self.dir.join(path)).ok()
    }

    /// Each resource in state, as its name and status.
    pub fn statuses(&self) -> Vec<String> {
        let listed = self.json("state list");
        let line = |record: &Value| format!("{} {}", record["name"], record["status"]);
        let lines = listed.as_array().unwrap().iter().map(line);
        lines.map(|line| line.replace('"', "")).collect()
    }

    /// A program in the project. Its arguments are words without spaces.
    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.dir)
            .env(
                "CARGO_TARGET_DIR",
                scratch()
                    .join("builds")
                    .join(self.dir.strip_prefix(scratch()).unwrap()),
            )
            .env("PENTAFORM_BIN", env!("CARGO_BIN_EXE_pentaform"))
            .env("PENTAFORM_HOME", scratch().join("home"))
            .env("PENTAFORM_REGISTRY", "off")
            .envs(self.env.iter().cloned())
            .stdin(Stdio::null());
        command
    }

    pub fn tool(&self, program: &str, arguments: &str) -> Ran {
        let output = self
            .command(program, arguments)
            .output()
            .unwrap_or_else(|error| panic!("cannot start {program}: {error}"));
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            status: output.status.code(),
            transcript: format!(
                "{}$ {program} {arguments}\n{stdout}{stderr}",
                self.dir.display()
            ),
            stdout,
        }
    }

    pub fn try_run(&self, arguments: &str) -> Ran {
        self.tool(env!("CARGO_BIN_EXE_pentaform"), arguments)
    }

    #[track_caller]
    pub fn run(&self, arguments: &str) -> Ran {
        self.try_run(arguments).expect(0)
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).stdout).unwrap()
    }

    /// The first event of this kind from a run of the engine.
    #[track_caller]
    pub fn event(&self, arguments: &str, kind: &str) -> Value {
        let ran = self.run(&format!("{arguments} --json"));
        let mut events = ran
            .stdout
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        let found = events.find(|event| event["event"] == kind);
        found.unwrap_or_else(|| panic!("no `{kind}` event in {}", ran.transcript))
    }
}

impl Ran {
    #[track_caller]
    pub fn expect(self, status: i32) -> Ran {
        assert_eq!(self.status, Some(status), "{}", self.transcript);
        self
    }

    /// All that it wrote, without the command.
    pub fn text(&self) -> &str {
        self.transcript.split_once('\n').unwrap().1
    }

    #[track_caller]
    pub fn says(&self, text: &str) {
        assert!(
            self.transcript.contains(text),
            "no {text:?} in {}",
            self.transcript
        );
    }
}
