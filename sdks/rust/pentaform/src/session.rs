//! The connection to the engine. It belongs to the thread that called `run`, which is why an
//! output can be a bare number.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::marker::PhantomData;
use std::os::unix::net::UnixStream;
use std::panic::{self, Location};
use std::process;
use std::rc::Rc;

use serde_json::json;

use crate::message::Message;
use crate::transform::Transform;
use crate::wire::{Expr, Wire, tagged};
use crate::{Context, Result};

const PROTOCOL: u64 = 1;

pub(crate) type Callback = Box<dyn FnOnce(&Context, &Wire) -> Result<Expr>>;

/// Answers a `mock` message. Only a unit test's session has one.
pub(crate) type Mock = Rc<dyn Fn(&Wire) -> Message>;

/// What unwinds a program under test when it has to stop, since the process must go on.
pub(crate) struct Stopped;

struct Session {
    reader: BufReader<UnixStream>,
    writer: BufWriter<UnixStream>,
    last_node: u64,
    callbacks: HashMap<u64, Callback>,
    /// For each resource or component that has any: its own, and then its ancestors'.
    transforms: HashMap<u64, Vec<Transform>>,
    mock: Option<Mock>,
    report: Option<Wire>,
}

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// A node that has been sent. Its number means nothing on another thread.
#[derive(Debug, Clone, Copy)]
pub struct Node {
    pub(crate) id: u64,
    not_send: PhantomData<*const ()>,
}

impl Node {
    /// The number of the node that is about to be sent.
    pub(crate) fn next() -> Self {
        let id = with(|session| {
            session.last_node += 1;
            session.last_node
        });
        Self {
            id,
            not_send: PhantomData,
        }
    }

    /// Sends a node whose one operand is `of`.
    #[track_caller]
    pub(crate) fn of(op: &'static str, of: Expr) -> Self {
        Message::node(op).expr("of", of).here().send_node()
    }

    #[track_caller]
    pub(crate) fn apply(self, callback: Callback) -> Self {
        let node = Self::of("apply", Ok(self.wire()));
        with(|session| session.callbacks.insert(node.id, callback));
        node
    }

    pub(crate) fn wire(self) -> Wire {
        tagged("node", self.id.into())
    }
}

/// Connects and greets the engine. Returns the engine's hello.
pub(crate) fn open(address: &str, mock: Option<Mock>) -> Result<Wire> {
    let path = address
        .strip_prefix("unix:")
        .ok_or_else(|| format!("the engine's address is `{address}`, and should be `unix:PATH`"))?;
    let stream = UnixStream::connect(path)
        .map_err(|error| format!("cannot reach the engine at {path}: {error}"))?;
    SESSION.set(Some(Session {
        reader: BufReader::new(stream.try_clone()?),
        writer: BufWriter::with_capacity(1 << 16, stream),
        last_node: 0,
        callbacks: HashMap::new(),
        transforms: HashMap::new(),
        mock,
        report: None,
    }));
    let hello = receive();
    if hello["protocol"] != PROTOCOL {
        return Err(format!(
            "the engine speaks protocol {} and this SDK speaks {PROTOCOL}: generate the SDKs again",
            hello["protocol"]
        )
        .into());
    }
    Message::new("hello").number("protocol", PROTOCOL).send();
    Ok(hello)
}

pub(crate) fn close() {
    SESSION.set(None);
}

pub(crate) fn is_open() -> bool {
    SESSION.with_borrow(Option::is_some)
}

fn with<R>(action: impl FnOnce(&mut Session) -> R) -> R {
    SESSION
        .with_borrow_mut(|session| session.as_mut().map(action))
        .expect("outputs can be made only inside `pentaform::run`, and on its thread")
}

pub(crate) fn send(line: &[u8]) {
    // If the engine has gone, the next read finds that out, after whatever it said last.
    let _ = with(|session| session.writer.write_all(line));
}

fn flush() {
    let _ = with(|session| session.writer.flush());
}

/// The next message for the program. If the engine has ended the run, the program stops.
pub(crate) fn receive() -> Wire {
    loop {
        flush();
        let mut line = String::new();
        if with(|session| session.reader.read_line(&mut line)).is_err() || !line.ends_with('\n') {
            stop(1);
        }
        let message: Wire = serde_json::from_str(&line).unwrap_or_else(|error| {
            fail(&format!("cannot read the engine's message: {error}"), None)
        });
        match (message["type"].as_str(), mock()) {
            (Some("mock"), Some(mock)) => mock(&message).send(),
            (Some("report"), Some(_)) => {
                with(|session| session.report = Some(message));
                stop(0);
            }
            _ => return message,
        }
    }
}

fn mock() -> Option<Mock> {
    SESSION.with_borrow(|session| session.as_ref()?.mock.clone())
}

pub(crate) fn take_report() -> Option<Wire> {
    with(|session| session.report.take())
}

pub(crate) fn take_callback(node: u64) -> Option<Callback> {
    with(|session| session.callbacks.remove(&node))
}

pub(crate) fn transforms_of(node: u64) -> Vec<Transform> {
    with(|session| session.transforms.get(&node).cloned()).unwrap_or_default()
}

pub(crate) fn keep_transforms(node: Node, transforms: Vec<Transform>) {
    if !transforms.is_empty() {
        with(|session| session.transforms.insert(node.id, transforms));
    }
}

/// Ends the program quietly: the engine tells the user why.
pub(crate) fn stop(status: i32) -> ! {
    if mock().is_some() {
        panic::resume_unwind(Box::new(Stopped));
    }
    process::exit(status)
}

/// Hands a failure to the engine, which shows it, and ends the program.
pub(crate) fn fail(message: &str, at: Option<Wire>) -> ! {
    if is_open() {
        let mut failure = Message::new("fail").text("message", message);
        if let Some(at) = at {
            failure = failure.wire("at", &at);
        }
        failure.send();
        flush();
    } else {
        eprintln!("error: {message}");
    }
    stop(1)
}

/// The wire form of `expr`. If it has none, the program fails at the caller.
#[track_caller]
pub(crate) fn checked(expr: Expr) -> Wire {
    match expr {
        Ok(wire) => wire,
        Err(number) => fail(&number.to_string(), Some(here())),
    }
}

#[track_caller]
pub(crate) fn here() -> Wire {
    place(Location::caller())
}

pub(crate) fn place(location: &Location<'_>) -> Wire {
    json!({ "file": location.file(), "line": location.line() })
}
