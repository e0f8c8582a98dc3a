//! A run of the binary that a test watches, signals or kills.

use std::io::{BufRead, BufReader, Lines, Read};
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdout, ExitStatus, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::project::Project;

pub struct Running {
    pub child: Child,
    events: Lines<BufReader<ChildStdout>>,
    /// Every process that the run starts inherits the other end, so this ends with the last one.
    tether: UnixStream,
}

impl Running {
    /// In a process group of its own, as a shell would start it.
    pub fn start(project: &Project, arguments: &str) -> Running {
        let (tether, inherited) = UnixStream::pair().unwrap();
        let arguments = format!("{arguments} --yes --json");
        let mut command = project.command(env!("CARGO_BIN_EXE_pentaform"), &arguments);
        // SAFETY: `fcntl` is safe between fork and exec, and the closure touches nothing else.
        unsafe {
            command.pre_exec(
                move || match libc::fcntl(inherited.as_raw_fd(), libc::F_SETFD, 0) {
                    0 => Ok(()),
                    _ => Err(std::io::Error::last_os_error()),
                },
            );
        }
        let command = command.process_group(0).stdout(Stdio::piped());
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        Running {
            events: BufReader::new(child.stdout.take().unwrap()).lines(),
            child,
            tether,
        }
    }

    /// A line that a kill has cut short ends the events.
    pub fn next_event(&mut self) -> Option<Value> {
        serde_json::from_str(&self.events.next()?.unwrap()).ok()
    }

    #[track_caller]
    pub fn await_event(&mut self, kind: &str) -> Value {
        let mut seen = Vec::new();
        while let Some(event) = self.next_event() {
            if event["event"] == kind {
                return event;
            }
            seen.push(event.to_string());
        }
        panic!("no `{kind}` event in {seen:#?}");
    }

    /// To the whole group, as a terminal sends Ctrl-C.
    pub fn signal(&self, signal: i32) {
        kill(-(self.child.id() as i32), signal);
    }

    /// The remaining events. Fails if any program, plugin or command outlives the run.
    pub fn finish(mut self) -> (ExitStatus, Vec<Value>) {
        let events = std::iter::from_fn(|| self.next_event()).collect();
        let status = self.child.wait().unwrap();
        let patience = Some(Duration::from_secs(60));
        self.tether.set_read_timeout(patience).unwrap();
        let ended = self.tether.read(&mut [0]);
        assert!(matches!(ended, Ok(0)), "a process was left behind");
        (status, events)
    }
}

pub fn kill(process: i32, signal: i32) {
    // SAFETY: it takes no pointer, and the process is one that the test started.
    assert_eq!(unsafe { libc::kill(process, signal) }, 0);
}
