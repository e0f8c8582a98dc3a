//! What may be given where: the type rules of inputs.

use std::collections::{BTreeMap, HashMap};

use crate::session::Node;
use crate::wire::{self, Expr, NotFinite, Wire};
use crate::{Data, Optional, Output, Presence, Present, Value};

/// Anything that can be given where a `T` is wanted.
///
/// | `T` | Besides an output of it, takes |
/// |---|---|
/// | `String` | `&str`, `String` |
/// | `i64`, `bool` | itself |
/// | `f64` | `f64`, `i64` |
/// | `Vec<T>` | an array, slice or `Vec` of inputs; [`list!`](crate::list) |
/// | `BTreeMap<String, T>` | a `BTreeMap` or `HashMap` of inputs; [`map!`](crate::map) |
/// | an object `Foo` | `FooArgs`, `Foo` |
/// | a union | an input of any variant |
/// | [`Reference<R>`](crate::Reference) | the resource `R` |
/// | [`Value`] | any input |
///
/// A reference to an input is one too, and so is an `Option`, whose `None` leaves a property unset.
pub trait Input<T>: AnyInput + Sized {
    /// This input as an output, which can be kept in a struct and used many times. That is how a
    /// component takes a literal or an output alike.
    ///
    /// An absent input stays absent: it leaves an optional property unset, and is an error elsewhere.
    ///
    /// ```no_run
    /// use pentaform::{Input, Output};
    ///
    /// fn url(host: impl Input<String>) -> Output<String> {
    ///     pentaform::format!("https://{}/", host.into_output())
    /// }
    /// ```
    #[track_caller]
    fn into_output(self) -> Output<T>
    where
        T: Data,
    {
        Output::from_node(Node::of("value", self.into_expr()))
    }
}

impl<T: Accepts<I::Shape>, I: AnyInput> Input<T> for I {}

/// An input of whatever type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an input",
    label = "not a value that the engine can hold",
    note = "integers are `i64` and other numbers `f64`; see `pentaform::Input` for the rest"
)]
pub trait AnyInput {
    /// The type that the engine gives back.
    type Value: Data;
    /// What [`Accepts`] is asked about. It is `Value`, except in literals whose type is inferred
    /// from where they are used.
    type Shape;
    /// Whether it may be absent.
    type Presence: Presence;

    /// Its wire form.
    fn into_expr(self) -> Expr;
}

/// A property of type `Self` takes an input of the shape `S`.
#[diagnostic::on_unimplemented(
    message = "expected an input of `{Self}`, found one of `{S}`",
    label = "not an input of `{Self}`"
)]
pub trait Accepts<S> {}

/// A type that is not a collection, and so has no element type to be lenient about.
pub trait Leaf {}

impl<T: Leaf> Accepts<T> for T {}
impl Accepts<i64> for f64 {}
impl<T: Accepts<S>, S> Accepts<Vec<S>> for Vec<T> {}
impl<T: Accepts<S>, S> Accepts<BTreeMap<String, S>> for BTreeMap<String, T> {}

impl Accepts<Value> for Value {}
impl<S: Leaf> Accepts<S> for Value {}
impl<S> Accepts<Vec<S>> for Value where Value: Accepts<S> {}
impl<S> Accepts<BTreeMap<String, S>> for Value where Value: Accepts<S> {}

impl Leaf for () {}
impl Leaf for bool {}
impl Leaf for i64 {}
impl Leaf for f64 {}
impl Leaf for String {}
impl<T> Leaf for Option<T> {}

macro_rules! scalars {
    ($($input:ty => $value:ty, $encode:expr;)*) => {$(
        impl AnyInput for $input {
            type Value = $value;
            type Shape = $value;
            type Presence = Present;

            fn into_expr(self) -> Expr {
                let encode: fn(Self) -> Expr = $encode;
                encode(self)
            }
        }
    )*};
}

// With a second integer type here, a literal would fall back to `i32` and large ones would not fit.
scalars! {
    () => (), |()| Ok(Wire::Null);
    bool => bool, |value| Ok(value.into());
    i64 => i64, |value| Ok(wire::integer(value.into()));
    f64 => f64, |value| value.is_finite().then(|| value.into()).ok_or(NotFinite(value));
    &str => String, |value| Ok(value.into());
    String => String, |value| Ok(value.into());
    Value => Value, |value| Ok(wire::from_json(value));
}

impl<I: AnyInput + Clone> AnyInput for &I {
    type Value = I::Value;
    type Shape = I::Shape;
    type Presence = I::Presence;

    fn into_expr(self) -> Expr {
        I::into_expr(self.clone())
    }
}

impl<I: AnyInput> AnyInput for Option<I> {
    type Value = I::Value;
    type Shape = I::Shape;
    type Presence = Optional;

    fn into_expr(self) -> Expr {
        self.map_or(Ok(Wire::Null), I::into_expr)
    }
}

macro_rules! lists {
    ($([$($parameters:tt)*] $list:ty;)*) => {$(
        impl<$($parameters)*> AnyInput for $list {
            type Value = Vec<I::Value>;
            type Shape = Vec<I::Shape>;
            type Presence = Present;

            fn into_expr(self) -> Expr {
                wire::list(self.into_iter().map(AnyInput::into_expr))
            }
        }
    )*};
}

lists! {
    [I: AnyInput] Vec<I>;
    [I: AnyInput, const N: usize] [I; N];
    [I: AnyInput + Clone] &[I];
}

macro_rules! maps {
    ($([$($parameters:tt)*] $map:ty;)*) => {$(
        impl<K: Into<String>, I: AnyInput, $($parameters)*> AnyInput for $map {
            type Value = BTreeMap<String, I::Value>;
            type Shape = BTreeMap<String, I::Shape>;
            type Presence = Present;

            fn into_expr(self) -> Expr {
                wire::object(self.into_iter().map(|(key, value)| (key, value.into_expr())))
            }
        }
    )*};
}

maps! {
    [] BTreeMap<K, I>;
    [S] HashMap<K, I, S>;
}

/// An input of every type. See [`untyped`].
#[derive(Clone)]
pub struct Untyped(Expr);

/// Lets any value past the compiler, for when a schema is wrong. The engine still checks it.
pub fn untyped(value: impl Input<Value>) -> Untyped {
    Untyped(value.into_expr())
}

impl<T> Accepts<Untyped> for T {}

impl AnyInput for Untyped {
    type Value = Value;
    type Shape = Self;
    type Presence = Present;

    fn into_expr(self) -> Expr {
        self.0
    }
}
