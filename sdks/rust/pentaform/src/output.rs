//! Outputs: typed handles on nodes that the engine evaluates.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::Location;

use crate::input::AnyInput;
use crate::message::Message;
use crate::session::Node;
use crate::wire::{Expr, Wire};
use crate::{Context, Data, Error, Input, Result, Value};

/// A value that the engine will work out, perhaps only after it has made a resource.
///
/// Pass it wherever a `T` is wanted. If `T` is an object, its properties are methods that give
/// outputs in turn. For text use [`format!`](crate::format) or [`json!`](crate::json), and for
/// anything else [`apply`](Self::apply).
pub struct Output<T: Data, P: Presence = Present> {
    node: Node,
    fields: T::Fields<P>,
}

/// An output that may turn out absent. It then leaves an optional property or a map entry unset,
/// and is an error anywhere else: give it a default with [`or`](Output::or).
pub type OptionalOutput<T> = Output<T, Optional>;

/// Whether an output always has a value: [`Present`] or [`Optional`].
pub trait Presence: Sealed + Copy + 'static {
    /// What a callback receives.
    type Of<T: Data>: Data;
}

/// Marks an output that always has a value.
#[derive(Clone, Copy)]
pub enum Present {}

/// Marks an [`OptionalOutput`].
#[derive(Clone, Copy)]
pub enum Optional {}

/// Cannot be named outside this crate.
pub trait Sealed {}

impl Sealed for Present {}
impl Sealed for Optional {}

impl Presence for Present {
    type Of<T: Data> = T;
}

impl Presence for Optional {
    type Of<T: Data> = Option<T>;
}

impl<T: Data, P: Presence> Output<T, P> {
    pub(crate) fn from_node(node: Node) -> Self {
        let fields = Handle(node, PhantomData).into();
        Self { node, fields }
    }

    /// An output of a literal, or of any other input whose type is known. For an `impl Input<T>`,
    /// see [`Input::into_output`].
    #[track_caller]
    pub fn of(value: impl AnyInput<Value = T, Presence = P>) -> Self {
        Self::from_node(Node::of("value", value.into_expr()))
    }

    /// Computes a value from this one once it is known, which in a preview may be never.
    ///
    /// The callback of an [`OptionalOutput`] receives an `Option`, and one that returns an `Option`
    /// makes an [`OptionalOutput`]. The result is secret if this output is.
    #[track_caller]
    pub fn apply<R: AnyInput>(
        self,
        callback: impl FnOnce(P::Of<T>) -> R + 'static,
    ) -> Output<R::Value, R::Presence> {
        self.then(|_, value| Ok(callback(value)))
    }

    /// Like [`apply`](Self::apply), for a callback that can fail or declares resources. It returns
    /// any input, such as a list of args.
    #[track_caller]
    pub fn then<R: AnyInput>(
        self,
        callback: impl FnOnce(&Context, P::Of<T>) -> Result<R> + 'static,
    ) -> Output<R::Value, R::Presence> {
        let at = Location::caller();
        Output::from_node(self.node.apply(Box::new(move |ctx, wire| {
            let value = Data::decode(wire).map_err(|mismatch| Error {
                message: format!("the callback's argument does not fit its type: {mismatch}"),
                at,
            })?;
            Ok(callback(ctx, value)?.into_expr())
        })))
    }

    #[track_caller]
    fn select<U: Data, Q: Presence>(self, key: Wire) -> Output<U, Q> {
        let get = Message::node("get").wire("of", &self.node.wire());
        Output::from_node(get.wire("key", &key).here().send_node())
    }
}

impl<T: Data> OptionalOutput<T> {
    /// This value, or `default` if it is absent.
    #[track_caller]
    pub fn or<D: Input<T>>(self, default: D) -> Output<T, D::Presence> {
        let or = Message::node("or").wire("of", &self.node.wire());
        Output::from_node(or.expr("default", default.into_expr()).send_node())
    }
}

impl<T: Data, P: Presence> Output<Vec<T>, P> {
    /// The element at `index`. Using one that is out of range is an error.
    #[track_caller]
    pub fn at(self, index: usize) -> Output<T, P> {
        self.select(index.into())
    }
}

impl<T: Data, P: Presence> Output<BTreeMap<String, T>, P> {
    /// The entry with this key.
    #[track_caller]
    pub fn get(self, key: impl AsRef<str>) -> OptionalOutput<T> {
        self.select(key.as_ref().into())
    }
}

impl<P: Presence> Output<Value, P> {
    /// The element at `index` of a list. Using one that is out of range is an error.
    #[track_caller]
    pub fn at(self, index: usize) -> Self {
        self.select(index.into())
    }

    /// The entry with this key of an object.
    #[track_caller]
    pub fn get(self, key: impl AsRef<str>) -> OptionalOutput<Value> {
        self.select(key.as_ref().into())
    }

    /// Takes an untyped value to be a `T`. If it is not, whatever uses it fails.
    pub fn cast<T: Data>(self) -> Output<T, P> {
        Output::from_node(self.node)
    }
}

/// Marks a value as secret: it is sealed in state and masked on screen, as is all that is computed
/// from it.
#[track_caller]
pub fn secret<I: AnyInput>(value: I) -> Output<I::Value, I::Presence> {
    Output::from_node(Node::of("secret", value.into_expr()))
}

/// Takes the secret mark off a value.
#[track_caller]
pub fn unsecret<I: AnyInput>(value: I) -> Output<I::Value, I::Presence> {
    Output::from_node(Node::of("unsecret", value.into_expr()))
}

/// A variable of the engine's environment. In a provider's configuration it is read afresh by each
/// run, and its value is not stored.
pub fn env(name: impl AsRef<str>) -> OptionalOutput<String> {
    Output::from_node(Message::node("env").text("name", name.as_ref()).send_node())
}

impl<T: Data, P: Presence> Copy for Output<T, P> {}

impl<T: Data, P: Presence> Clone for Output<T, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Data, P: Presence> Deref for Output<T, P> {
    type Target = T::Fields<P>;

    fn deref(&self) -> &Self::Target {
        &self.fields
    }
}

impl<T: Data, P: Presence> AnyInput for Output<T, P> {
    type Value = T;
    type Shape = T;
    type Presence = P;

    fn into_expr(self) -> Expr {
        Ok(self.node.wire())
    }
}

/// Prints a marker, which the engine refuses in an input.
impl<T: Data, P: Presence> fmt::Debug for Output<T, P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("<pentaform.Output: use format or json>")
    }
}

/// What the generated view of an object's output holds.
#[derive(Clone, Copy)]
pub struct Handle<P>(Node, PhantomData<P>);

impl<P> Handle<P> {
    /// A property, as an output.
    pub fn get<T: Data, Q: Presence>(self, name: &str) -> Output<T, Q> {
        Output::from_node(property(self.0, name))
    }
}

pub(crate) fn property(of: Node, name: &str) -> Node {
    let get = Message::node("get").wire("of", &of.wire());
    get.text("key", name).send_node()
}
