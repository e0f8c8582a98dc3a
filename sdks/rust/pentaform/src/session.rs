//! The connection to the engine. It belongs to the thread that called `run`, which is why an
//! output can be a bare number.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::marker::PhantomData;
use std::os::unix::net::UnixStream;
use std::panic::Location;
use std::process;

use serde_json::json;

use crate::wire::{Expr, Wire};
use crate::{Context, Result};

const PROTOCOL: u64 = 1;

pub(crate) type Callback = Box<dyn FnOnce(&Context, &Wire) -> Result<Expr>>;

struct Session {
    reader: BufReader<UnixStream>,
    writer: BufWriter<UnixStream>,
    last_node: u64,
    callbacks: HashMap<u64, Callback>,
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
    /// Sends a node. `fields` is an object that holds those of `op`.
    pub(crate) fn new(op: &str, mut fields: Wire) -> Self {
        let id = with(|session| {
            session.last_node += 1;
            session.last_node
        });
        fields["type"] = "node".into();
        fields["id"] = id.into();
        fields["op"] = op.into();
        send(&fields);
        Self {
            id,
            not_send: PhantomData,
        }
    }

    /// Sends a node whose one operand is `of`.
    #[track_caller]
    pub(crate) fn of(op: &str, of: Expr) -> Self {
        Self::new(op, json!({ "of": checked(of), "at": here() }))
    }

    #[track_caller]
    pub(crate) fn apply(self, callback: Callback) -> Self {
        let node = Self::of("apply", Ok(self.wire()));
        with(|session| session.callbacks.insert(node.id, callback));
        node
    }

    pub(crate) fn wire(self) -> Wire {
        json!({ "node": self.id })
    }
}

/// Connects and greets the engine. Returns the engine's hello.
pub(crate) fn open() -> Result<Wire> {
    let address = std::env::var("PENTAFORM_ENGINE")
        .map_err(|_| "this is a Pentaform program: run `pentaform preview` or `pentaform up`")?;
    let path = address
        .strip_prefix("unix:")
        .ok_or_else(|| format!("PENTAFORM_ENGINE is `{address}`, and should be `unix:PATH`"))?;
    let stream = UnixStream::connect(path)
        .map_err(|error| format!("cannot reach the engine at {path}: {error}"))?;
    SESSION.set(Some(Session {
        reader: BufReader::new(stream.try_clone()?),
        writer: BufWriter::new(stream),
        last_node: 0,
        callbacks: HashMap::new(),
    }));
    let hello = receive();
    if hello["protocol"] != PROTOCOL {
        return Err(format!(
            "the engine speaks protocol {} and this SDK speaks {PROTOCOL}: generate the SDKs again",
            hello["protocol"]
        )
        .into());
    }
    send(&json!({ "type": "hello", "protocol": PROTOCOL }));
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

pub(crate) fn send(message: &Wire) {
    if with(|session| writeln!(session.writer, "{message}")).is_err() {
        hang_up();
    }
}

pub(crate) fn receive() -> Wire {
    let mut line = String::new();
    let read = with(|session| {
        session.writer.flush()?;
        session.reader.read_line(&mut line)
    });
    if read.is_err() || !line.ends_with('\n') {
        hang_up();
    }
    serde_json::from_str(&line)
        .unwrap_or_else(|error| fail(&format!("cannot read the engine's message: {error}"), None))
}

pub(crate) fn take_callback(node: u64) -> Option<Callback> {
    with(|session| session.callbacks.remove(&node))
}

/// The engine has gone, and has told the user why.
fn hang_up() -> ! {
    process::exit(1)
}

/// Hands a failure to the engine, which shows it, and ends the program.
pub(crate) fn fail(message: &str, at: Option<Wire>) -> ! {
    if is_open() {
        let mut failure = json!({ "type": "fail", "message": message });
        if let Some(at) = at {
            failure["at"] = at;
        }
        send(&failure);
        // Whether or not this works, nothing is left to do but exit.
        let _ = with(|session| session.writer.flush());
    } else {
        eprintln!("error: {message}");
    }
    process::exit(1)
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
