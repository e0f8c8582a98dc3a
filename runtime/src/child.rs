//! What programs, plugins and commands need alike, as child processes.

use std::fs::Permissions;
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// A socket's whole path must fit in about 100 bytes.
const LONGEST_TEMP_FOLDER: usize = 56;
pub(crate) const POLL: Duration = Duration::from_millis(1);

/// Leads the group, and reads a pipe that only the engine holds. However the engine ends, even by
/// `kill -9`, the pipe closes and the group is killed.
const WATCHDOG: &str = r#"read -r _; [ -z "$1" ] || rm -rf -- "$1"; kill -s KILL 0"#;

/// Processes that Ctrl-C does not reach, and that a killed engine takes with it. Dropping it releases
/// whatever still runs in it, such as a server that a command started.
pub struct ProcessGroup(Child);

impl ProcessGroup {
    /// `scratch` is a folder to remove if the group is killed.
    pub fn new(scratch: Option<&Path>) -> io::Result<ProcessGroup> {
        Command::new("/bin/sh")
            .args(["-c", WATCHDOG, "pentaform-watchdog"])
            .args(scratch)
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map(ProcessGroup)
    }

    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        // What opens the stack's secrets is not for programs and plugins, unless it is handed over.
        for name in [
            "PENTAFORM_KEY",
            "PENTAFORM_PASSPHRASE",
            "PENTAFORM_NEW_PASSPHRASE",
        ] {
            if command.get_envs().all(|(given, _)| given != name) {
                command.env_remove(name);
            }
        }
        command.process_group(self.0.id() as i32).spawn()
    }

    /// Kills every process in it.
    pub fn kill(mut self) -> io::Result<()> {
        // Waiting closes the pipe first.
        self.0.wait().map(drop)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Either fails only if the watchdog is already gone.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Private to this user, which is what protects a socket in it.
pub fn socket_folder() -> io::Result<TempDir> {
    let usual = std::path::absolute(std::env::temp_dir())?;
    let fits = usual.as_os_str().len() <= LONGEST_TEMP_FOLDER;
    tempfile::Builder::new()
        .prefix("pentaform-")
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(if fits { &usual } else { Path::new("/tmp") })
}

pub(crate) fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
    lines.map(|line| String::from_utf8_lossy(&line).into_owned())
}

/// Gives up after `patience`.
pub(crate) fn wait_until(patience: Duration, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() && start.elapsed() < patience {
        std::thread::sleep(POLL);
    }
}
