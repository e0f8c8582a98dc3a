//! Text that holds outputs.
//!
//! The standard library parses and checks the template. While it writes, the plain text and the
//! outputs that it meets are collected, in order, as the parts of a `concat` node.

use std::cell::RefCell;
use std::fmt::{self, Display, Write};

use crate::input::AnyInput;
use crate::message::Message;
use crate::session::{self, Node, here};
use crate::wire::{self, Expr};
use crate::{Data, Input, Output, Presence, Value};

/// Like `std::format!`, but takes outputs and gives an `Output<String>`.
///
/// An output is passed as an argument, by position or name. Only a plain value can be captured in
/// the template, or given a width or precision.
///
/// ```no_run
/// let (host, port) = (pentaform::env("HOST").or("localhost"), 8080);
/// let url = pentaform::format!("http://{}:{port}/", host);
/// ```
#[macro_export]
macro_rules! format {
    ($template:literal $(, $($arguments:tt)*)?) => {{
        let parts = $crate::generated::Parts::default();
        $crate::__format!(parts $template [] $($($arguments)*)?)
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __format {
    ($parts:ident $template:literal [$($done:tt)*]) => {
        $parts.concat(::std::format_args!($template, $($done)*))
    };
    ($parts:ident $template:literal [$($done:tt)*] $name:ident = $value:expr $(, $($rest:tt)*)?) => {
        $crate::__format!($parts $template [$($done)* $name = $parts.of(&$value),] $($($rest)*)?)
    };
    ($parts:ident $template:literal [$($done:tt)*] $value:expr $(, $($rest:tt)*)?) => {
        $crate::__format!($parts $template [$($done)* $parts.of(&$value),] $($($rest)*)?)
    };
}

/// The strings of a list, with `separator` between them.
#[track_caller]
pub fn join(separator: impl Into<String>, items: impl Input<Vec<String>>) -> Output<String> {
    let join = Message::node("join").text("separator", &separator.into());
    Output::from_node(join.expr("of", items.into_expr()).here().send_node())
}

/// The parts of one `format!`.
#[derive(Default)]
pub struct Parts(RefCell<Vec<Expr>>);

impl Parts {
    /// Wraps an argument, so that displaying it adds to these parts.
    pub fn of<'a>(&'a self, argument: &'a (impl Argument + ?Sized)) -> impl Display + 'a {
        Placed(self, argument)
    }

    /// Runs the template, and joins what it wrote.
    #[track_caller]
    pub fn concat(mut self: &Self, template: fmt::Arguments<'_>) -> Output<String> {
        if self.write_fmt(template).is_err() {
            let message = "`format!` cannot give an output a width or a precision: use `apply`";
            session::fail(message, Some(here()));
        }
        Output::from_node(Node::of("concat", wire::list(self.0.take())))
    }
}

impl Write for &Parts {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let mut parts = self.0.borrow_mut();
        match parts.last_mut() {
            Some(Ok(Value::String(before))) => before.push_str(text),
            _ => parts.push(text.into_expr()),
        }
        Ok(())
    }
}

struct Placed<'a, A: ?Sized>(&'a Parts, &'a A);

impl<A: Argument + ?Sized> Display for Placed<'_, A> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.1.add_to(self.0, formatter)
    }
}

/// An argument of `format!`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be written as text",
    note = "`format!` takes what implements `Display`, and outputs of strings, numbers, booleans \
            and enums; `json!` takes the rest"
)]
pub trait Argument {
    /// Writes a plain value to `formatter`, or adds an output to `parts`.
    fn add_to(&self, parts: &Parts, formatter: &mut fmt::Formatter<'_>) -> fmt::Result;
}

impl<T: Display + ?Sized> Argument for T {
    fn add_to(&self, _: &Parts, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fmt(formatter)
    }
}

impl<T: Data + Display, P: Presence> Argument for Output<T, P> {
    fn add_to(&self, parts: &Parts, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if formatter.width().or(formatter.precision()).is_some() {
            return Err(fmt::Error);
        }
        parts.0.borrow_mut().push(self.into_expr());
        Ok(())
    }
}

impl<T: Data + Display, P: Presence> Argument for &Output<T, P> {
    fn add_to(&self, parts: &Parts, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        Output::add_to(*self, parts, formatter)
    }
}

/// Has no implementations. The compiler prints its name when an output is turned into text.
pub trait UsePentaformFormatOrJson {}

#[doc(hidden)]
impl<T: Data, P: Presence> Display for Output<T, P>
where
    Self: UsePentaformFormatOrJson,
{
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}
