//! What a failed call says, and what it may have left behind.

use std::error::Error;
use std::fmt;

use pentaform_runtime::Path;
use pentaform_runtime::plugin::Process;
use pentaform_runtime::provider::{Failure, Outcome, Problem};
use prost::Message;
use tonic::{Code, Status};

use super::proto;

pub struct Fault {
    problems: Vec<Problem>,
    pub is_unimplemented: bool,
    /// The plugin may have done the work without being able to say so.
    pub is_in_doubt: bool,
    pub partly_made: Option<Box<proto::PartlyMade>>,
}

impl Fault {
    pub(super) fn new(status: &Status, process: &Process, was_running: bool) -> Fault {
        // Only a status that was made on this side has a cause.
        let is_unanswered = status.source().is_some();
        let is_broken = matches!(status.code(), Code::Internal | Code::DataLoss);
        let message = match status.message().trim_end() {
            cause if is_unanswered || process.has_exited() => {
                process.fault(&format!("did not answer: {cause}"))
            }
            "" => status.code().description().to_owned(),
            message => message.to_owned(),
        };
        let mut fault = Fault {
            problems: vec![problem("", message)],
            is_unimplemented: status.code() == Code::Unimplemented,
            is_in_doubt: was_running && (is_unanswered || is_broken || process.has_exited()),
            partly_made: None,
        };
        let details = proto::StatusDetails::decode(status.details()).unwrap_or_default();
        for detail in details.details {
            fault.add(detail.type_url.rsplit('.').next(), &detail.value);
        }
        fault
    }

    fn add(&mut self, kind: Option<&str>, detail: &[u8]) {
        match kind {
            Some("ErrorResourceInitFailed") => {
                let Ok(made) = proto::PartlyMade::decode(detail) else {
                    self.is_in_doubt = true;
                    return;
                };
                let said = self.to_string();
                let unsaid = made.reasons.iter().filter(|it| !said.contains(it.trim()));
                self.problems
                    .extend(unsaid.map(|reason| problem("", reason.clone())));
                self.partly_made = Some(made.into());
            }
            Some("InputPropertiesError" | "ConfigureErrorMissingKeys") => {
                let mut reasons = proto::Reasons::decode(detail).unwrap_or_default().all;
                if kind == Some("ConfigureErrorMissingKeys") {
                    for reason in &mut reasons {
                        // The key is `package:name`, and the text describes it.
                        reason
                            .property
                            .drain(..reason.property.rfind(':').map_or(0, |at| at + 1));
                        reason.text = format!("it is required. {}", reason.text);
                    }
                }
                self.problems.extend(problems(reasons));
            }
            _ => {}
        }
    }
}

pub fn problems(reasons: Vec<proto::Reason>) -> Vec<Problem> {
    let reasons = reasons.into_iter();
    reasons.map(|it| problem(&it.property, it.text)).collect()
}

fn problem(property: &str, message: String) -> Problem {
    let path = match property {
        "" => Path::default(),
        _ => Path::parse(property).unwrap_or_else(|| Path::property(property)),
    };
    Problem { path, message }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let messages: Vec<&str> = self.problems.iter().map(|it| &*it.message).collect();
        out.write_str(&messages.join("; "))
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        Failure {
            problems: fault.problems,
            outcome: match fault.is_in_doubt {
                true => Outcome::Unknown,
                false => Outcome::Unchanged,
            },
        }
    }
}
