//! A scratch folder to run the binary in.

use std::fmt;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub struct Sandbox(TempDir);

/// How a run ended. The sandbox's path reads `[DIR]`.
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// The binary, in this folder and with a home of its own.
    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pentaform"));
        command.current_dir(self.0.path());
        command.env("PENTAFORM_HOME", self.path(".home"));
        command.env("PENTAFORM_REGISTRY", "off");
        command.env("NO_COLOR", "1");
        command
    }

    /// Runs the binary with arguments that spaces separate.
    pub fn run(&self, arguments: &str) -> Run {
        self.finish(self.command().args(arguments.split_whitespace()))
    }

    pub fn finish(&self, command: &mut Command) -> Run {
        let output = command.output().unwrap();
        let dir = self.0.path().canonicalize().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).replace(dir.to_str().unwrap(), "[DIR]");
        Run {
            status: output.status.code().expect("a signal ended it"),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

impl Run {
    /// Standard output, of a run that has to succeed.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{self}");
        self.stdout
    }

    /// Standard error, of a run that has to fail with status 1.
    #[track_caller]
    pub fn failure(self) -> String {
        assert_eq!(self.status, 1, "{self}");
        self.stderr
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "status {}\n{}{}", self.status, self.stdout, self.stderr)
    }
}
