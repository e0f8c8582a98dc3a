//! Running a program: its body first, and then the callbacks that the engine asks for.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::Cell;
use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Once;

use crate::message::Message;
use crate::session::{self, Stopped, place};
use crate::wire::Wire;
use crate::{Config, Input, Result, Value};

/// The stack that a program describes.
pub struct Context {
    hello: Wire,
    not_send: PhantomData<*const ()>,
}

impl Context {
    /// The project's name.
    pub fn project(&self) -> &str {
        self.hello["project"].as_str().unwrap_or_default()
    }

    /// The stack's name.
    pub fn stack(&self) -> &str {
        self.hello["stack"].as_str().unwrap_or_default()
    }

    /// The stack's settings.
    pub fn config(&self) -> Config<'_> {
        Config::new(self.stack(), &self.hello)
    }

    /// Declares a stack output, which `pentaform output` prints.
    #[track_caller]
    pub fn output(&self, name: impl AsRef<str>, value: impl Input<Value>) {
        let output = Message::new("output").text("name", name.as_ref());
        output.expr("value", value.into_expr()).here().send();
    }
}

/// Runs `program` against the engine that started this process. Return the result from `main`.
///
/// If `program` returns an error or panics, nothing is changed.
pub fn run(program: impl FnOnce(&Context) -> Result) -> ExitCode {
    let hello = std::env::var("PENTAFORM_ENGINE")
        .map_err(|_| {
            "this is a Pentaform program: run `pentaform preview` or `pentaform up`".into()
        })
        .and_then(|address| session::open(&address, None));
    match hello {
        Ok(hello) => {
            drive(hello, program);
            session::close();
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Runs a program and its callbacks on the open session.
pub(crate) fn drive(hello: Wire, program: impl FnOnce(&Context) -> Result) {
    static RECORDING: Once = Once::new();
    RECORDING.call_once(record_panics);
    let ctx = Context {
        hello,
        not_send: PhantomData,
    };
    guarded(|| program(&ctx));
    Message::new("done").send();
    serve_callbacks(&ctx);
}

fn serve_callbacks(ctx: &Context) {
    loop {
        let message = session::receive();
        if message["type"] == "exit" {
            return;
        }
        let node = &message["node"];
        let Some(callback) = node.as_u64().and_then(session::take_callback) else {
            let kind = &message["type"];
            session::fail(&format!("the engine sent an unexpected {kind}"), None);
        };
        match guarded(|| callback(ctx, &message["value"])) {
            Ok(value) => Message::new("return")
                .wire("node", node)
                .wire("value", &value)
                .send(),
            Err(number) => session::fail(&number.to_string(), None),
        }
    }
}

/// A message, and the place that it is about.
type Failure = (String, Option<Wire>);

thread_local! {
    static LAST_PANIC: Cell<Option<Failure>> = const { Cell::new(None) };
}

/// Keeps a panic of the program's thread for the engine to show, instead of printing it.
fn record_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !session::is_open() {
            return print(info);
        }
        let payload = info.payload();
        let text = (payload.downcast_ref::<&str>().copied())
            .or_else(|| payload.downcast_ref::<String>().map(String::as_str));
        let mut message = format!("panicked: {}", text.unwrap_or("no message"));
        let backtrace = Backtrace::capture();
        if backtrace.status() == BacktraceStatus::Captured {
            message = format!("{message}\n{backtrace}");
        }
        let at = info.location().map(place);
        if cfg!(panic = "abort") {
            session::fail(&message, at);
        }
        LAST_PANIC.set(Some((message, at)));
    }));
}

/// Runs the user's code, and ends the program if that fails.
fn guarded<T>(code: impl FnOnce() -> Result<T>) -> T {
    attempt(code).unwrap_or_else(|(message, at)| session::fail(&message, at))
}

/// Runs the user's code. An error and a panic both become a [`Failure`].
pub(crate) fn attempt<T>(code: impl FnOnce() -> Result<T>) -> std::result::Result<T, Failure> {
    match panic::catch_unwind(AssertUnwindSafe(code)) {
        Ok(result) => result.map_err(|error| (error.message, Some(place(error.at)))),
        Err(stopped) if stopped.is::<Stopped>() => panic::resume_unwind(stopped),
        Err(_) => Err(LAST_PANIC.take().unwrap_or(("panicked".into(), None))),
    }
}
