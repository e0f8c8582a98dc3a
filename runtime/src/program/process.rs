//! Starts a program, talks to it and ends it.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::{FromProgram, ToProgram};
use crate::child::{POLL, ProcessGroup, lines, socket_folder, wait_until};

const MAX_MESSAGE_MIB: u64 = 256;
/// How long a program may take to exit, and its output to drain.
const GRACE: Duration = Duration::from_secs(3);
const PATIENCE: Duration = Duration::from_secs(60);

/// Something that speaks the wire protocol.
pub enum Program {
    /// Started by the engine, and ended with the run.
    Command(Command),
    /// Running already, at the other end of this socket.
    Connected(UnixStream),
    /// Running already. It connects once this has told it the engine's address.
    Awaited(Box<dyn FnOnce(&str)>),
}

type Print = Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Process {
    child: Option<Child>,
    /// Keeps Ctrl-C from the program, and ends it and its children with a killed engine.
    group: Option<ProcessGroup>,
    socket: Option<UnixStream>,
    printers: Vec<JoinHandle<()>>,
}

impl Process {
    /// Returns once the program has connected. `receive` gets each message, then `Ok(None)` when
    /// the socket closes; `print` gets each line of its standard output and error.
    pub(crate) fn start(
        program: Program,
        interrupted: &AtomicBool,
        print: Print,
        receive: impl Fn(Result<Option<FromProgram>, String>) + Send + 'static,
    ) -> Result<Process, String> {
        let mut process = Process::default();
        let socket = match program {
            Program::Command(command) => {
                let door = Door::open().map_err(no_socket)?;
                process.spawn(command, &door, print)?;
                process.await_connection(&door, interrupted)?
            }
            Program::Awaited(announce) => {
                let door = Door::open().map_err(no_socket)?;
                announce(&door.address);
                process.await_connection(&door, interrupted)?
            }
            Program::Connected(socket) => socket,
        };
        socket.set_nonblocking(false).map_err(no_socket)?;
        let reader = BufReader::new(socket.try_clone().map_err(no_socket)?);
        thread::spawn(move || read_messages(reader, receive));
        process.socket = Some(socket);
        Ok(process)
    }

    fn spawn(&mut self, mut command: Command, door: &Door, print: Print) -> Result<(), String> {
        command
            .env("PENTAFORM_ENGINE", &door.address)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let child = ProcessGroup::new(Some(door.folder.path()))
            .and_then(|group| self.group.insert(group).spawn(&mut command))
            .map_err(|error| format!("cannot start {:?}: {error}", command.get_program()))?;
        let child = self.child.insert(child);
        self.printers
            .extend(child.stdout.take().map(|pipe| forward(pipe, print.clone())));
        self.printers
            .extend(child.stderr.take().map(|pipe| forward(pipe, print)));
        Ok(())
    }

    fn await_connection(
        &mut self,
        door: &Door,
        interrupted: &AtomicBool,
    ) -> Result<UnixStream, String> {
        let start = Instant::now();
        loop {
            let exit = self.child.as_mut().and_then(|child| child.try_wait().ok()?);
            match (door.listener.accept(), exit) {
                (Ok((socket, _)), _) => return Ok(socket),
                (Err(error), _) if error.kind() != ErrorKind::WouldBlock => {
                    return Err(no_socket(error));
                }
                _ if interrupted.load(Ordering::Relaxed) => return Err("interrupted".to_owned()),
                (_, Some(status)) => {
                    return Err(format!(
                        "the program ended ({status}) before it had finished, so nothing was changed"
                    ));
                }
                // With no process to watch, nothing else would end the wait.
                _ if self.child.is_none() && start.elapsed() > PATIENCE => {
                    return Err("nothing connected to the engine".to_owned());
                }
                (_, None) => thread::sleep(POLL),
            }
        }
    }

    /// A program that has gone is noticed by the reader, so a failed write needs no report.
    pub(crate) fn send(&mut self, message: &ToProgram) {
        if let (Some(socket), Ok(mut line)) = (&mut self.socket, serde_json::to_vec(message)) {
            line.push(b'\n');
            let _ = socket.write_all(&line);
        }
    }

    /// How it ended, if it does so soon.
    pub(crate) fn exit_status(&mut self) -> Option<ExitStatus> {
        let child = self.child.as_mut()?;
        let mut status = None;
        wait_until(GRACE, || {
            status = child.try_wait().ok().flatten();
            status.is_some()
        });
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(socket) = self.socket.take() {
            let _ = socket.shutdown(std::net::Shutdown::Both);
            self.exit_status();
        }
        if let Some(child) = &mut self.child {
            let _ = child.kill();
            let _ = child.wait();
        }
        // Not joined: something that the program started may hold its pipes for ever.
        wait_until(GRACE, || self.printers.iter().all(JoinHandle::is_finished));
    }
}

fn no_socket(error: io::Error) -> String {
    format!("cannot open a socket for the program: {error}")
}

/// A socket that listens in a folder which only this user can enter.
struct Door {
    listener: UnixListener,
    address: String,
    folder: tempfile::TempDir,
}

impl Door {
    fn open() -> io::Result<Door> {
        let folder = socket_folder()?;
        let path = folder.path().join("engine");
        let listener = UnixListener::bind(&path)?;
        listener.set_nonblocking(true)?;
        Ok(Door {
            listener,
            address: format!("unix:{}", path.display()),
            folder,
        })
    }
}

fn forward(pipe: impl Read + Send + 'static, print: Print) -> JoinHandle<()> {
    thread::spawn(move || lines(pipe).for_each(|line| print(&line)))
}

fn read_messages(mut reader: impl BufRead, receive: impl Fn(Result<Option<FromProgram>, String>)) {
    const LIMIT: u64 = MAX_MESSAGE_MIB << 20;
    let mut line = Vec::new();
    loop {
        line.clear();
        let _ = reader.by_ref().take(LIMIT).read_until(b'\n', &mut line);
        let message = if line.ends_with(b"\n") {
            serde_json::from_slice(&line).map(Some).map_err(|error| {
                format!("the program sent a message that the engine cannot read: {error}")
            })
        } else if line.len() as u64 == LIMIT {
            Err(format!(
                "the program sent a declaration of over {MAX_MESSAGE_MIB} MiB, which is the limit"
            ))
        } else {
            Ok(None)
        };
        let last = !matches!(message, Ok(Some(_)));
        receive(message);
        if last {
            return;
        }
    }
}
