//! What a program or a callback fails with.

use std::fmt;
use std::panic::Location;

/// The result of a program, a callback or a function's plain form.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A failure, with the place where it arose. Any error or text converts into one, with `?` or
/// `into`.
pub struct Error {
    pub(crate) message: String,
    pub(crate) at: &'static Location<'static>,
}

impl Error {
    /// A failure with this message.
    #[track_caller]
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            at: Location::caller(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// What a test that returns one prints, so it keeps the message's lines.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n  at {}", self.message, self.at)
    }
}

impl<E: Into<Box<dyn std::error::Error>>> From<E> for Error {
    #[track_caller]
    fn from(error: E) -> Self {
        let error = error.into();
        let chain = std::iter::successors(Some(&*error), |error| error.source());
        let messages: Vec<String> = chain.map(ToString::to_string).collect();
        Self::new(messages.join(": "))
    }
}
