//! A plugin's process: its start, its output and its end.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use pentaform_runtime::ProcessGroup;
use tempfile::TempDir;

use crate::{Binary, Error};

const MAGIC_COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";
const HANDSHAKE_PATIENCE: Duration = Duration::from_secs(120);
const EXIT_PATIENCE: Duration = Duration::from_secs(2);
const KEPT_LINES: usize = 40;
/// Debugging logs would crowd out what matters, and can hold whole requests.
const LOG_MARKS: [&str; 4] = [
    r#""@level":"trace""#,
    r#""@level":"debug""#,
    "[TRACE]",
    "[DEBUG]",
];
/// A socket's whole path must fit in about 100 bytes.
const LONGEST_TEMP_FOLDER: usize = 56;

pub struct Process {
    /// The provider's address, for messages.
    name: String,
    child: Mutex<Child>,
    pub output: Arc<LastOutput>,
    stderr_reader: JoinHandle<()>,
    _group: ProcessGroup,
    _folder: TempDir,
}

pub struct Handshake {
    pub protocol: u32,
    pub socket: PathBuf,
}

#[derive(Default)]
pub struct LastOutput(Mutex<VecDeque<String>>);

impl Process {
    pub fn start(binary: &Binary, directory: &Path) -> Result<(Process, Handshake), Error> {
        let name = binary.address.clone();
        let path = binary.path.display();
        let cannot_start = |cause| Error::Plugin(format!("cannot start {path}: {cause}"));
        let folder = socket_folder().map_err(cannot_start)?;
        let group = ProcessGroup::new(Some(folder.path())).map_err(cannot_start)?;
        let kind = name.rsplit('/').next().unwrap_or_default();
        let own_log = format!("TF_LOG_PROVIDER_{}", kind.to_uppercase().replace('-', "_"));
        let mut command = Command::new(&binary.path);
        command
            .current_dir(directory)
            .env("TF_PLUGIN_MAGIC_COOKIE", MAGIC_COOKIE)
            .env("PLUGIN_PROTOCOL_VERSIONS", "6,5")
            .env("PLUGIN_UNIX_SOCKET_DIR", folder.path())
            // Older plugins put their socket here.
            .env("TMPDIR", folder.path())
            .env_remove("PLUGIN_CLIENT_CERT")
            // Tracing is on by default, and costs more than the work itself.
            .env("TF_LOG_SDK", "off")
            .env(own_log, "off")
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = group.spawn(&mut command).map_err(cannot_start)?;

        // A plugin blocks when either pipe fills, so both are read to their end.
        let output = Arc::new(LastOutput::default());
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        let (sender, first_line) = mpsc::channel();
        let kept = output.clone();
        thread::spawn(move || {
            let mut lines = stdout.into_iter().flat_map(lines);
            let _ = sender.send(lines.next());
            lines.for_each(|line| kept.add(&line));
        });
        let kept = output.clone();
        let stderr_lines = stderr.into_iter().flat_map(lines);
        let stderr_reader = thread::spawn(move || stderr_lines.for_each(|line| kept.add(&line)));

        let process = Process {
            name,
            child: Mutex::new(child),
            output,
            stderr_reader,
            _group: group,
            _folder: folder,
        };
        let handshake = match first_line.recv_timeout(HANDSHAKE_PATIENCE) {
            Ok(Some(line)) => Handshake::parse(&line),
            _ => Err("it did not say where it listens".to_owned()),
        };
        match handshake {
            Ok(handshake) => Ok((process, handshake)),
            Err(cause) => Err(process.fault(&format!("did not start: {cause}"))),
        }
    }

    pub fn has_exited(&self) -> bool {
        self.status().is_some()
    }

    /// An error that says `what` happened, with how the plugin ended and its last words if it has.
    pub fn fault(&self, what: &str) -> Error {
        let mut message = format!("the provider {} {what}", self.name);
        if let Some(status) = self.await_exit() {
            message += &format!("\nIt ended with {status}.");
            wait_until(|| self.stderr_reader.is_finished());
            let lines = Vec::from(locked(&self.output.0).clone());
            if !lines.is_empty() {
                message += &format!(" Its last output:\n{}", lines.join("\n"));
            }
        }
        Error::Plugin(message)
    }

    pub fn await_exit(&self) -> Option<ExitStatus> {
        wait_until(|| self.has_exited());
        self.status()
    }

    fn status(&self) -> Option<ExitStatus> {
        locked(&self.child).try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut child = locked(&self.child);
        // Either fails only if the process is already gone.
        let _ = child.kill();
        let _ = child.wait();
    }
}

impl Handshake {
    fn parse(line: &str) -> Result<Handshake, String> {
        match line.trim_end().split('|').collect::<Vec<_>>()[..] {
            ["1", protocol @ ("5" | "6"), "unix", socket, "grpc", ..] => Ok(Handshake {
                protocol: if protocol == "5" { 5 } else { 6 },
                socket: socket.into(),
            }),
            _ => Err(format!(
                "it should offer plugin protocol 5 or 6 on a Unix socket, but said {line:?}"
            )),
        }
    }
}

impl LastOutput {
    pub fn add(&self, line: &str) {
        if LOG_MARKS.iter().any(|mark| line.contains(mark)) {
            return;
        }
        let is_panic = |line: &str| line.starts_with("panic:") || line.starts_with("fatal error:");
        let mut lines = locked(&self.0);
        if lines.len() == KEPT_LINES {
            // The start of a Go panic says most; what follows is the stack of every goroutine.
            if is_panic(&lines[0]) {
                return;
            }
            lines.pop_front();
        }
        lines.push_back(line.to_owned());
    }
}

fn lines(pipe: impl Read) -> impl Iterator<Item = String> {
    let lines = BufReader::new(pipe).split(b'\n').map_while(Result::ok);
    lines.map(|line| String::from_utf8_lossy(&line).into_owned())
}

/// Private to this user, which is what protects the socket in it.
fn socket_folder() -> io::Result<TempDir> {
    let usual = std::path::absolute(std::env::temp_dir())?;
    let fits = usual.as_os_str().len() <= LONGEST_TEMP_FOLDER;
    tempfile::Builder::new()
        .prefix("pentaform-")
        .permissions(PermissionsExt::from_mode(0o700))
        .tempdir_in(if fits { &usual } else { Path::new("/tmp") })
}

fn wait_until(is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < EXIT_PATIENCE {
        thread::sleep(Duration::from_millis(2));
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
