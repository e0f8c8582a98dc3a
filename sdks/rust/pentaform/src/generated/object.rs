//! The contents of args, and of known objects.

use std::borrow::Cow;
use std::fmt;

use crate::input::AnyInput;
use crate::wire::{self, Expr, Mismatch, Wire};
use crate::{Data, session};

/// The properties that have been set on args, by their schema names.
#[derive(Clone, Default)]
pub struct Bag(Vec<(Cow<'static, str>, Expr)>);

impl Bag {
    /// No properties.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a property.
    pub fn set(self, name: &'static str, value: impl AnyInput) -> Self {
        self.insert(name, value.into_expr())
    }

    // Apart from `set`, so that a program does not compile it once per type of input.
    fn insert(mut self, name: &'static str, value: Expr) -> Self {
        self.replace(name.into(), value);
        self
    }

    /// As the value of a property.
    pub fn into_object(self) -> Expr {
        wire::object(self.0)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&Expr> {
        let field = self.0.iter().find(|(key, _)| key == name);
        field.map(|(_, value)| value)
    }

    pub(crate) fn replace(&mut self, name: Cow<'static, str>, value: Expr) {
        match self.0.iter_mut().find(|(key, _)| *key == name) {
            Some((_, earlier)) => *earlier = value,
            None => self.0.push((name, value)),
        }
    }

    pub(crate) fn into_fields(self) -> Vec<(Cow<'static, str>, Expr)> {
        self.0
    }
}

/// The state of a required property that has been set. Until then its state is a type with the
/// property's name, which is how the compiler's message can name it.
pub enum Set {}

/// Holds for the state of a required property once it is set.
#[diagnostic::on_unimplemented(
    message = "the required property `{Self}` is not set",
    label = "these args are not complete"
)]
pub trait Given {}

impl Given for Set {}

/// A known object. A property is decoded when it is read, so a bad one harms only its reader.
#[derive(Clone)]
pub struct Object(Wire);

impl Object {
    /// Checks only that `wire` is an object.
    pub fn decode<T>(wire: &Wire, wrap: fn(Self) -> T) -> Result<T, Mismatch> {
        if wire["object"].is_object() {
            Ok(wrap(Self(wire.clone())))
        } else {
            Err(Mismatch::new("an object", wire))
        }
    }

    /// Reads a property. If the provider broke its schema, the program fails with a message.
    pub fn get<T: Data>(&self, name: &str) -> T {
        T::decode(&self.0["object"][name]).unwrap_or_else(|mismatch| {
            let message = format!("the property `{name}` does not fit its schema: {mismatch}");
            session::fail(&message, None)
        })
    }

    /// All of it, with any properties that the schema lacks.
    pub fn into_expr(self) -> Expr {
        Ok(self.0)
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&wire::to_json(&self.0), formatter)
    }
}
