//! The stack's settings.

use crate::message::Message;
use crate::session::Node;
use crate::wire::Wire;
use crate::{Error, OptionalOutput, Output, Result, Value};

/// The settings at the top level of `pentaform.<stack>.toml`.
#[derive(Clone, Copy)]
pub struct Config<'a> {
    stack: &'a str,
    hello: &'a Wire,
}

impl<'a> Config<'a> {
    pub(crate) fn new(stack: &'a str, hello: &'a Wire) -> Self {
        Self { stack, hello }
    }

    /// A plain setting, if it is set. A secret one is an error, as is one that is not a `T`.
    #[track_caller]
    pub fn get<T: Setting>(self, key: &str) -> Result<Option<T>> {
        if self.is_secret(key) {
            return Err(Error::new(format!(
                "the setting `{key}` is secret: read it with `get_secret` or `require_secret`"
            )));
        }
        let Some(text) = self.text(key) else {
            return Ok(None);
        };
        match T::parse(text) {
            Some(value) => Ok(Some(value)),
            None => Err(Error::new(format!(
                "the setting `{key}` should be {}, and is `{text}`",
                T::EXPECTED
            ))),
        }
    }

    /// Like [`get`](Self::get), but an unset setting is an error.
    #[track_caller]
    pub fn require<T: Setting>(self, key: &str) -> Result<T> {
        match self.get(key)? {
            Some(value) => Ok(value),
            None => Err(self.missing(key)),
        }
    }

    /// Any setting, as a secret output.
    #[track_caller]
    pub fn get_secret(self, key: &str) -> OptionalOutput<String> {
        Output::from_node(secret_setting(key))
    }

    /// Like [`get_secret`](Self::get_secret), but an unset setting is an error.
    #[track_caller]
    pub fn require_secret(self, key: &str) -> Result<Output<String>> {
        if self.is_secret(key) || self.text(key).is_some() {
            Ok(Output::from_node(secret_setting(key)))
        } else {
            let stack = self.stack;
            Err(Error::new(format!(
                "the setting `{key}` is required: seal it in pentaform.{stack}.toml with \
                 `pentaform config set --secret`"
            )))
        }
    }

    fn text(self, key: &str) -> Option<&'a str> {
        self.hello["config"][key].as_str()
    }

    fn is_secret(self, key: &str) -> bool {
        let secrets = self.hello["secretConfig"].as_array();
        secrets.is_some_and(|keys| keys.iter().any(|secret| secret == key))
    }

    #[track_caller]
    fn missing(self, key: &str) -> Error {
        let stack = self.stack;
        Error::new(format!(
            "the setting `{key}` is required: add it to pentaform.{stack}.toml"
        ))
    }
}

#[track_caller]
fn secret_setting(key: &str) -> Node {
    let setting = Message::node("config").text("key", key).send_node();
    Node::of("secret", Ok(setting.wire()))
}

/// What a setting can be read as: `String`, `i64`, `f64`, `bool`, or [`Value`] for a list or table.
pub trait Setting: Sized {
    /// What the text has to be, for an error message: `"an integer"`.
    const EXPECTED: &'static str;

    /// Reads the setting's text.
    fn parse(text: &str) -> Option<Self>;
}

macro_rules! settings {
    ($($type:ty => $expected:literal,)*) => {$(
        impl Setting for $type {
            const EXPECTED: &'static str = $expected;

            fn parse(text: &str) -> Option<Self> {
                text.parse().ok()
            }
        }
    )*};
}

settings! {
    String => "text",
    i64 => "an integer",
    bool => "true or false",
    Value => "a list, a table or JSON",
}

impl Setting for f64 {
    const EXPECTED: &'static str = "a finite number";

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number: &f64| number.is_finite())
    }
}
