//! What a failed request means.

use kube::core::Status;
use pentaform_runtime::provider::Failure;

use crate::desired::FORCE_CONFLICTS;

/// The ways in which the server says that a field is fixed once the object is made.
const FIXED: [&str; 7] = [
    "immutable",
    "cannot be changed",
    "cannot change",
    "may not be changed",
    "may not change",
    "self == oldself",
    "updates to ",
];

pub enum Error {
    Refused(Box<Status>),
    /// The request may or may not have arrived.
    Unanswered(String),
}

impl Error {
    /// The HTTP status, or 0.
    pub fn code(&self) -> u16 {
        match self {
            Error::Refused(status) => status.code,
            Error::Unanswered(_) => 0,
        }
    }

    pub fn message(&self) -> &str {
        match self {
            Error::Refused(status) => &status.message,
            Error::Unanswered(cause) => cause,
        }
    }

    /// What the server says is at fault, as paths such as `spec.selector`.
    pub fn fields(&self) -> Vec<&str> {
        let Error::Refused(status) = self else {
            return Vec::new();
        };
        let causes = status.details.iter().flat_map(|details| &details.causes);
        causes.map(|cause| cause.field.as_str()).collect()
    }

    /// Whether the server says that a field cannot be changed.
    pub fn names_fixed_field(&self) -> bool {
        let Error::Refused(status) = self else {
            return false;
        };
        let mut causes = status.details.iter().flat_map(|details| &details.causes);
        causes.any(|cause| {
            // Other causes quote the value first, which may hold any words.
            let reason = match cause.message.strip_prefix("Forbidden: ") {
                Some(reason) => reason.lines().next(),
                None => cause.message.rsplit(": ").next(),
            };
            let reason = reason.unwrap_or_default().to_lowercase();
            FIXED.iter().any(|words| reason.contains(words))
        })
    }

    pub fn is_field_conflict(&self) -> bool {
        self.code() == 409 && !self.fields().is_empty()
    }

    /// The object does not fit its kind. One such refusal comes with the code of a server's fault.
    pub fn is_invalid(&self) -> bool {
        [400, 422].contains(&self.code()) || self.message().contains("failed to create typed patch")
    }

    /// Something that the object needs is not there, such as its namespace or service account.
    pub fn is_missing_prerequisite(&self) -> bool {
        self.code() == 404 || (self.code() == 403 && self.message().contains(" not found"))
    }

    /// Whether a write that failed so has certainly changed nothing.
    pub fn is_final(&self) -> bool {
        (400..500).contains(&self.code()) || self.is_invalid()
    }

    pub fn describe(&self) -> String {
        let message = self.message();
        match self.code() {
            0 => message.to_owned(),
            401 => format!("the cluster does not accept the provider's credentials: {message}"),
            _ if self.is_field_conflict() => format!(
                "another field manager owns what the program sets. Leave those fields out, or take \
                 them over with the annotation {FORCE_CONFLICTS}: \"true\" or the provider's \
                 `forceConflicts`.\n{message}"
            ),
            code => format!("the cluster answered {code}: {message}"),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::new(error.describe())
    }
}
