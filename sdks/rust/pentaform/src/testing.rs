//! Unit tests of programs: the real engine resolves, and the test stands in for every provider.
//!
//! Inputs and outputs are JSON values, with properties in Rust's spelling. Each thread has a session
//! of its own, so tests may run in parallel.
//!
//! ```no_run
//! use pentaform::serde_json::json;
//! use pentaform::testing::{self, Mocks};
//! # fn program(_: &pentaform::Context) -> pentaform::Result { Ok(()) }
//!
//! let mocks = Mocks::new().resource(|_| Ok(json!({ "result": "hunter2" })));
//! let run = testing::run(program, mocks, &[("port", "80")])?;
//! assert_eq!(run.resource("file").inputs["content"], "hunter2\n");
//! # Ok::<(), pentaform::Error>(())
//! ```

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::panic::{self, AssertUnwindSafe};
use std::process::{Child, Command, Stdio};
use std::rc::Rc;

use crate::message::Message;
use crate::wire::{self, Wire};
use crate::{Context, Data, Error, Result, Value, program, session};

/// What a provider is asked.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Call {
    /// The resource's or function's token, such as `host:index:File`.
    pub type_: String,
    /// A resource's logical name.
    pub name: Option<String>,
    /// The id that a look-up asks for.
    pub id: Option<String>,
    /// An object, with its defaults filled in.
    pub inputs: Value,
}

/// A resource mock's answer, for choosing the id too.
#[derive(Debug, Clone)]
pub struct Created {
    id: Option<String>,
    outputs: Value,
}

impl Created {
    /// A resource with this id. `outputs` is an object, or null.
    pub fn new(id: impl Into<String>, outputs: Value) -> Self {
        let id = Some(id.into());
        Self { id, outputs }
    }
}

impl From<Value> for Created {
    fn from(outputs: Value) -> Self {
        Self { id: None, outputs }
    }
}

type Mock = Box<dyn Fn(&Call) -> Result<Created>>;

/// Functions that give outputs in a provider's place. An error or a panic in one fails the call.
///
/// An output that is left out repeats the input of its name, and a resource's id is its logical name
/// with `-id` after it.
#[derive(Default)]
#[must_use]
pub struct Mocks(HashMap<&'static str, Mock>);

impl Mocks {
    /// No mocks.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers for each resource that is made, with its outputs or a [`Created`].
    pub fn resource<R: Into<Created>>(self, mock: impl Fn(&Call) -> Result<R> + 'static) -> Self {
        self.with("resource", mock)
    }

    /// Answers for each resource that is looked up by id.
    pub fn lookup(self, mock: impl Fn(&Call) -> Result<Value> + 'static) -> Self {
        self.with("lookup", mock)
    }

    /// Answers for each function that is called.
    pub fn function(self, mock: impl Fn(&Call) -> Result<Value> + 'static) -> Self {
        self.with("function", mock)
    }

    fn with<R: Into<Created>>(
        mut self,
        kind: &'static str,
        mock: impl Fn(&Call) -> Result<R> + 'static,
    ) -> Self {
        let mock = move |call: &Call| mock(call).map(Into::into);
        self.0.insert(kind, Box::new(mock));
        self
    }

    fn answer(&self, request: &Wire) -> Message {
        let mut answer = Message::new("mocked").wire("request", &request["request"]);
        let Some(mock) = request["kind"].as_str().and_then(|kind| self.0.get(kind)) else {
            return answer;
        };
        let call = Call {
            type_: field(request, "token"),
            name: field(request, "name"),
            id: field(request, "id"),
            inputs: field(request, "inputs"),
        };
        match program::attempt(|| mock(&call)) {
            Ok(Created { id, outputs }) => {
                if let Some(id) = id {
                    answer = answer.text("id", &id);
                }
                if !outputs.is_null() {
                    answer = answer.wire("outputs", &wire::from_json(outputs));
                }
            }
            Err((message, _)) => answer = answer.text("error", &message),
        }
        answer
    }
}

/// A resource that a run made.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ResourceState {
    /// Its identity in the stack.
    pub urn: String,
    /// Its type.
    pub type_: String,
    /// Its logical name.
    pub name: String,
    /// Its id. A component has none.
    pub id: Option<String>,
    /// Its parent's URN.
    pub parent: Option<String>,
    /// An object of its inputs.
    pub inputs: Value,
    /// An object of its outputs.
    pub outputs: Value,
    /// The properties that are secret.
    pub secrets: Vec<String>,
    /// The URNs of what it depends on.
    pub dependencies: Vec<String>,
}

/// What a run made.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Run {
    /// Its resources and components.
    pub resources: Vec<ResourceState>,
    /// An object of the stack's outputs.
    pub outputs: Value,
    /// The names of those that are secret.
    pub secret_outputs: Vec<String>,
}

impl Run {
    /// The resource with this logical name.
    ///
    /// # Panics
    ///
    /// If there is not exactly one.
    #[track_caller]
    pub fn resource(&self, name: &str) -> &ResourceState {
        let found: Vec<_> = self.resources.iter().filter(|it| it.name == name).collect();
        match found[..] {
            [resource] => resource,
            _ => panic!("the run has {} resources named `{name}`", found.len()),
        }
    }
}

/// Runs `program` as `pentaform up` would on an empty stack, with the settings in `config`. If the
/// run fails, the error holds all that the engine reported.
///
/// `PENTAFORM_BIN` names the `pentaform` binary if that is not on `PATH`.
pub fn run(
    program: impl FnOnce(&Context) -> Result,
    mocks: Mocks,
    config: &[(&str, &str)],
) -> Result<Run> {
    let mut engine = Engine::start(config)?;
    let mock: session::Mock = Rc::new(move |request| mocks.answer(request));
    let report = serve(&engine.address()?, mock, program);
    session::close();
    let report = report?.ok_or(NO_REPORT)?;
    engine.0.wait()?;

    let errors: Vec<String> = field(&report, "errors");
    if !errors.is_empty() {
        return Err(Error::new(errors.join("\n")));
    }
    let resources = report["resources"].as_array().into_iter().flatten();
    Ok(Run {
        resources: resources.map(resource_state).collect(),
        outputs: field(&report, "outputs"),
        secret_outputs: field(&report, "secretOutputs"),
    })
}

const NO_REPORT: &str = "`pentaform mock` ended with no report; its standard error says why";

/// Under test a program ends by unwinding: at the report, or at a failure, which a report follows.
fn serve(
    address: &str,
    mock: session::Mock,
    program: impl FnOnce(&Context) -> Result,
) -> Result<Option<Wire>> {
    let driven = panic::catch_unwind(AssertUnwindSafe(|| -> Result {
        program::drive(session::open(address, Some(mock))?, program);
        Ok(())
    }));
    driven.unwrap_or(Ok(()))?;
    Ok(session::take_report().or_else(|| {
        while panic::catch_unwind(session::receive).is_ok() {}
        session::take_report()
    }))
}

/// `pentaform mock`, which ends when this is dropped.
struct Engine(Child);

impl Engine {
    fn start(config: &[(&str, &str)]) -> Result<Self> {
        let binary = std::env::var_os("PENTAFORM_BIN").unwrap_or("pentaform".into());
        let child = Command::new(&binary)
            .arg("mock")
            .args((config.iter()).map(|(key, value)| format!("--config={key}={value}")))
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn();
        child.map(Self).map_err(|error| {
            let binary = binary.display();
            Error::new(format!(
                "cannot start {binary} ({error}); put it on PATH or set PENTAFORM_BIN"
            ))
        })
    }

    fn address(&mut self) -> Result<String> {
        let lines = self.0.stdout.as_mut().map(|it| BufReader::new(it).lines());
        Ok(lines.and_then(|mut it| it.next()).ok_or(NO_REPORT)??)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // It has ended already, unless the program never reached it.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn resource_state(resource: &Wire) -> ResourceState {
    ResourceState {
        urn: field(resource, "urn"),
        type_: field(resource, "token"),
        name: field(resource, "name"),
        id: field(resource, "id"),
        parent: field(resource, "parent"),
        inputs: field(resource, "inputs"),
        outputs: field(resource, "outputs"),
        secrets: field(resource, "secrets"),
        dependencies: field(resource, "dependencies"),
    }
}

fn field<T: Data + Default>(message: &Wire, name: &str) -> T {
    T::decode(&message[name]).unwrap_or_default()
}
