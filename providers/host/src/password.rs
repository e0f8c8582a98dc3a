//! `Password`.

use pentaform_runtime::provider::{Failure, Object, Planned, Request};
use pentaform_runtime::{Path, Properties, Value};

use crate::{Host, Kind, changed_values, kept_id, object, outputs, planned};

const LONGEST: i64 = 4096;
const CLASSES: [&str; 4] = [
    "abcdefghijklmnopqrstuvwxyz",
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "0123456789",
    "!#%*+-.:=?@^_~",
];

pub struct Password;

impl Kind for Password {
    fn plan(&self, _host: &Host, request: &Request) -> Result<Planned, Failure> {
        if request.inputs.get("length").is_some_and(Value::is_known) {
            length(&request.inputs)?;
        }
        let change = request.change(changed_values(request), |_| true);
        let outputs = outputs(&request.inputs, [("result", Value::Unknown.into_secret())]);
        Ok(planned(request, change, outputs))
    }

    fn apply(&self, _host: &Host, request: &Request) -> Result<Object, Failure> {
        let special = request.inputs.get("special").map(Value::peeled) == Some(&Value::Bool(true));
        let classes = if special { &CLASSES[..] } else { &CLASSES[..3] };
        let password = draw(classes, length(&request.inputs)?).map_err(Failure::new)?;
        let result = Value::from(password).into_secret();
        Ok(object(
            kept_id(request)?,
            outputs(&request.inputs, [("result", result)]),
        ))
    }
}

fn length(inputs: &Properties) -> Result<usize, Failure> {
    match inputs.get("length").map(Value::peeled) {
        Some(&Value::Int(length @ 1..=LONGEST)) => Ok(length as usize),
        _ => Err(Failure::at(
            Path::property("length"),
            format!("expected a length from 1 to {LONGEST}"),
        )),
    }
}

/// Draws again until every class is there, which leaves all such passwords equally likely.
fn draw(classes: &[&str], length: usize) -> Result<String, getrandom::Error> {
    let alphabet: Vec<char> = classes.concat().chars().collect();
    loop {
        let mut password = String::with_capacity(length);
        while password.len() < length {
            // A number past the alphabet's end is passed over, since a remainder would be biased.
            password.extend(alphabet.get(getrandom::u32()? as usize % 128));
        }
        let has = |class: &&str| password.contains(|character| class.contains(character));
        if length < CLASSES.len() || classes.iter().all(has) {
            return Ok(password);
        }
    }
}
