//! `Command`.

use std::fs;
use std::io::{self, Read, Seek};
use std::process::{self, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use pentaform_runtime::provider::{Change, Failure, Object, Outcome, Planned, Request};
use pentaform_runtime::{Path, ProcessGroup, Properties, Step, Value};

use crate::{Host, Kind, changed_values, kept_id, object, outputs, planned, text};

/// The inputs that say what `create` does.
const RECIPE: [&str; 3] = ["create", "directory", "environment"];
const LINES_SHOWN: usize = 20;

pub struct Command;

/// Standard output and standard error.
type Streams = [Value; 2];

impl Kind for Command {
    fn plan(&self, _host: &Host, request: &Request) -> Result<Planned, Failure> {
        check_environment(&request.inputs)?;
        let can_update = request.inputs.contains_key("update");
        let forces = |name: &str| name == "triggers" || (!can_update && RECIPE.contains(&name));
        let change = request.change(changed_values(request), forces);
        let kept = kept_streams(request).filter(|_| !matches!(change, Change::Replace { .. }));
        let streams = kept.unwrap_or([Value::Unknown, Value::Unknown]);
        Ok(planned(request, change, describe(&request.inputs, streams)))
    }

    fn apply(&self, host: &Host, request: &Request) -> Result<Object, Failure> {
        let id = kept_id(request)?;
        let streams = match (kept_streams(request), &request.prior) {
            (Some(streams), _) => streams,
            (None, Some(_)) => run(host, &request.inputs, "update", request.timeouts.update)?,
            (None, None) => {
                let ran = run(host, &request.inputs, "create", request.timeouts.create);
                // Killed half way, it may have left something for `delete` to clear.
                ran.map_err(|failure| match failure.outcome {
                    Outcome::Unknown => {
                        let left = describe(&request.inputs, ["".into(), "".into()]);
                        failure.with_outcome(Outcome::Partial(object(id.clone(), left).into()))
                    }
                    _ => failure,
                })?
            }
        };
        Ok(object(id, describe(&request.inputs, streams)))
    }

    fn delete(&self, host: &Host, object: &Object, timeout: Option<f64>) -> Result<(), Failure> {
        if object.outputs.contains_key("delete") {
            run(host, &object.outputs, "delete", timeout)?;
        }
        Ok(())
    }
}

/// The prior streams, if nothing has to run: a new `update` or `delete` is only recorded.
fn kept_streams(request: &Request) -> Option<Streams> {
    let prior = request.prior.as_ref()?;
    let runs = changed_values(request)
        .iter()
        .any(|name| RECIPE.contains(&name.as_str()));
    let stream = |name| prior.outputs.get(name).cloned().unwrap_or_default();
    (!runs).then(|| ["stdout", "stderr"].map(stream))
}

/// A command may print any of its inputs.
fn describe(inputs: &Properties, streams: Streams) -> Properties {
    let is_secret = inputs.values().any(Value::has_secret);
    let [stdout, stderr] = streams.map(|stream| stream.secret_if(is_secret));
    outputs(inputs, [("stdout", stdout), ("stderr", stderr)])
}

fn environment(inputs: &Properties) -> impl Iterator<Item = (&String, &Value)> {
    let variables = inputs.get("environment").and_then(|it| match it.peeled() {
        Value::Object(variables) => Some(variables),
        _ => None,
    });
    variables.into_iter().flatten()
}

fn check_environment(inputs: &Properties) -> Result<(), Failure> {
    match environment(inputs).find(|(name, _)| name.is_empty() || name.contains(['=', '\0'])) {
        None => Ok(()),
        Some((name, _)) => Err(Failure::at(
            Path(vec![
                Step::Key("environment".to_owned()),
                Step::Key(name.clone()),
            ]),
            "a variable's name cannot be empty or hold `=` or a NUL character",
        )),
    }
}

/// Runs the command in the property `which`.
fn run(
    host: &Host,
    inputs: &Properties,
    which: &str,
    timeout: Option<f64>,
) -> Result<Streams, Failure> {
    let directory = text(inputs, "directory").unwrap_or(".");
    let place = host.project.locate(directory);
    if !place.is_dir() {
        let message = format!("there is no directory {directory} to run `{which}` in");
        return Err(Failure::at(Path::property("directory"), message));
    }
    let failure = |message: String| Failure::at(Path::property(which), message);
    let mut shell = process::Command::new("sh");
    shell.arg("-c").arg(text(inputs, which).unwrap_or_default());
    shell.envs(environment(inputs).filter_map(|(name, value)| Some((name, value.as_str()?))));
    let (status, [stdout, stderr]) = capture(shell.current_dir(place), timeout)
        .map_err(|error| failure(format!("cannot run the command: {error}")))?;
    if status.is_some_and(|status| status.success()) {
        return Ok([stdout.into(), stderr.into()]);
    }
    let lines: Vec<&str> = if stderr.is_empty() { &stdout } else { &stderr }
        .lines()
        .collect();
    let last = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
    let ending = match status {
        Some(status) => format!("failed with {status}"),
        None => format!(
            "was killed at its timeout of {} s",
            timeout.unwrap_or_default()
        ),
    };
    let message = format!("the command {ending}\n{}", last.join("\n"));
    let outcome = status.map_or(Outcome::Unknown, |_| Outcome::Unchanged);
    Err(failure(message.trim_end().to_owned()).with_outcome(outcome))
}

/// Uses unnamed files, since a pipe stays open while anything that the command started is running.
fn capture(
    command: &mut process::Command,
    timeout: Option<f64>,
) -> io::Result<(Option<ExitStatus>, [String; 2])> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command
        .stdin(Stdio::null())
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    let status = finish(command, timeout)?;
    Ok((status, [written(stdout)?, written(stderr)?]))
}

/// `None` if it overran, and was killed with all that it had started.
fn finish(command: &mut process::Command, timeout: Option<f64>) -> io::Result<Option<ExitStatus>> {
    let group = ProcessGroup::new(None)?;
    let mut child = group.spawn(command)?;
    let Some(timeout) = timeout else {
        return child.wait().map(Some);
    };
    let start = Instant::now();
    while start.elapsed().as_secs_f64() < timeout {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(Duration::from_millis(10));
    }
    group.kill()?;
    child.wait().map(|_| None)
}

fn written(mut file: fs::File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.strip_suffix('\n').unwrap_or(&text).to_owned())
}
