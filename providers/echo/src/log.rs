//! Lets a test see what the provider was sent, since not every input comes back as an output.

use std::fs::File;
use std::io::Write;

use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Properties, Value};
use serde_json::json;

const VARIABLE: &str = "PENTAFORM_ECHO_LOG";

/// Adds a line of JSON to the file that the variable names, if it is set. A function has no `name`.
/// The inputs are in the form of state, with secrets marked but not sealed.
pub fn record(token: &str, name: Option<&str>, inputs: &Properties) -> Result<(), Failure> {
    let Some(path) = std::env::var_os(VARIABLE) else {
        return Ok(());
    };
    let call = json!({"token": token, "name": name, "inputs": Value::Object(inputs.clone())});
    let file = File::options().create(true).append(true).open(path);
    // In one write, as calls run side by side.
    file.and_then(|mut file| file.write_all(format!("{call}\n").as_bytes()))
        .map_err(|error| Failure::new(format!("cannot write to {VARIABLE}: {error}")))
}
