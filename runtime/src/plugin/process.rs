//! A plugin's process: its start, its output and its end.

use std::collections::VecDeque;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tempfile::TempDir;

use crate::child::{ProcessGroup, lines, wait_until};
use crate::lock;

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

/// Dropping it kills the plugin.
pub struct Process {
    /// The provider's name, for messages.
    name: String,
    child: Mutex<Child>,
    pub output: Arc<LastOutput>,
    stderr_reader: JoinHandle<()>,
    group: Option<ProcessGroup>,
    _scratch: Option<TempDir>,
}

#[derive(Default)]
pub struct LastOutput(Mutex<VecDeque<String>>);

impl Process {
    /// Starts a plugin, and has `handshake` read the first line that it prints, which says where it
    /// listens. `scratch` is removed when the plugin ends.
    pub fn start<T>(
        name: &str,
        command: &mut Command,
        scratch: Option<TempDir>,
        handshake: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<(Process, T), String> {
        let program = command.get_program().display().to_string();
        let cannot_start = |cause| format!("cannot start {program}: {cause}");
        let group = ProcessGroup::new(scratch.as_ref().map(TempDir::path)).map_err(cannot_start)?;
        // Plugins are Go programs that make much garbage: this saves a quarter of their CPU.
        if std::env::var_os("GOGC").is_none() {
            command.env("GOGC", "400");
        }
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = group.spawn(command).map_err(cannot_start)?;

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
            name: name.to_owned(),
            child: Mutex::new(child),
            output,
            stderr_reader,
            group: Some(group),
            _scratch: scratch,
        };
        let handshake = match first_line.recv_timeout(HANDSHAKE_PATIENCE) {
            Ok(Some(line)) => handshake(line.trim_end()),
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

    /// A message that says `what` happened, with how the plugin ended and its last words if it has.
    pub fn fault(&self, what: &str) -> String {
        let mut message = format!("the provider {} {what}", self.name);
        if let Some(status) = self.await_exit() {
            message += &format!("\nIt ended with {status}.");
            wait_until(EXIT_PATIENCE, || self.stderr_reader.is_finished());
            let lines = Vec::from(lock(&self.output.0).clone());
            if !lines.is_empty() {
                message += &format!(" Its last output:\n{}", lines.join("\n"));
            }
        }
        message
    }

    /// Kills the plugin with all that it has started, as a launcher script does.
    pub fn kill_group(&mut self) {
        // It fails only if they are gone already.
        let _ = self.group.take().map(ProcessGroup::kill);
    }

    pub fn await_exit(&self) -> Option<ExitStatus> {
        wait_until(EXIT_PATIENCE, || self.has_exited());
        self.status()
    }

    fn status(&self) -> Option<ExitStatus> {
        lock(&self.child).try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut child = lock(&self.child);
        // Either fails only if the process is already gone.
        let _ = child.kill();
        let _ = child.wait();
    }
}

impl LastOutput {
    pub fn add(&self, line: &str) {
        if LOG_MARKS.iter().any(|mark| line.contains(mark)) {
            return;
        }
        let is_panic = |line: &str| line.starts_with("panic:") || line.starts_with("fatal error:");
        let mut lines = lock(&self.0);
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
