//! `Command`.

use std::fs;
use std::io::{self, Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{self, Stdio};

use pentaform_runtime::provider::{Change, Failure, Object, Planned, Request};
use pentaform_runtime::{Path, Properties, Step, Value};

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
            (None, Some(_)) => run(host, &request.inputs, "update")?,
            (None, None) => run(host, &request.inputs, "create")?,
        };
        Ok(object(id, describe(&request.inputs, streams)))
    }

    fn delete(&self, host: &Host, object: &Object) -> Result<(), Failure> {
        if object.outputs.contains_key("delete") {
            run(host, &object.outputs, "delete")?;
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
fn run(host: &Host, inputs: &Properties, which: &str) -> Result<Streams, Failure> {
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
    let (status, [stdout, stderr]) = capture(shell.current_dir(place))
        .map_err(|error| failure(format!("cannot run the command: {error}")))?;
    if status.success() {
        return Ok([stdout.into(), stderr.into()]);
    }
    let lines: Vec<&str> = if stderr.is_empty() { &stdout } else { &stderr }
        .lines()
        .collect();
    let last = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
    let message = format!("the command failed with {status}\n{}", last.join("\n"));
    Err(failure(message.trim_end().to_owned()))
}

/// Uses unnamed files, since a pipe stays open while anything that the command started is running.
fn capture(command: &mut process::Command) -> io::Result<(process::ExitStatus, [String; 2])> {
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command
        .stdin(Stdio::null())
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    let status = run_in_group(command)?;
    Ok((status, [written(stdout)?, written(stderr)?]))
}

/// Runs the command in a process group of its own, which Ctrl-C does not reach. The group's leader
/// kills the group when its input closes, so nothing in it outlives an engine that is killed.
fn run_in_group(command: &mut process::Command) -> io::Result<process::ExitStatus> {
    let mut leader = process::Command::new("sh")
        .args(["-c", "read -r line; kill -s KILL 0"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()?;
    let status = command.process_group(leader.id().cast_signed()).status();
    // What a finished command left running in the background is meant to stay.
    leader.kill()?;
    leader.wait()?;
    status
}

fn written(mut file: fs::File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.strip_suffix('\n').unwrap_or(&text).to_owned())
}
