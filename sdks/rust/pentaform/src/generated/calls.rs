//! Declaring resources and calling functions, by token.

use super::{AnyInput, Bag};
use crate::message::Message;
use crate::session::{self, Node};
use crate::wire::{Expr, Wire};
use crate::{
    Context, Data, Draft, Error, InvokeOptions, Options, Output, Presence, ResourceHandle, Result,
    Value, output,
};

/// Declares a resource.
#[track_caller]
pub fn declare(
    _: &Context,
    token: &str,
    name: &str,
    inputs: Bag,
    options: Options,
) -> ResourceHandle {
    Draft::new(token, name, inputs, options).declare(None)
}

/// Reads the existing resource with this id.
#[track_caller]
pub fn look_up(
    _: &Context,
    token: &str,
    name: &str,
    id: impl AnyInput,
    state: Bag,
    options: Options,
) -> ResourceHandle {
    Draft::new(token, name, state, options).declare(Some(id.into_expr()))
}

#[doc(hidden)]
impl ResourceHandle {
    /// One of its outputs.
    pub fn get<T: Data, P: Presence>(self, name: &str) -> Output<T, P> {
        Output::from_node(output::property(self.node, name))
    }

    /// The id that its provider gave it.
    pub fn id(self) -> Output<String> {
        self.identity("id")
    }

    /// Its URN.
    pub fn urn(self) -> Output<String> {
        self.identity("urn")
    }

    /// It, as the value of a property.
    pub fn into_reference(self) -> Expr {
        self.identity::<Value>("reference").into_expr()
    }

    /// Calls one of its methods.
    #[track_caller]
    pub fn call<T: Data>(self, token: &str, args: Bag) -> Output<T> {
        let args = args.set("__self__", self.identity::<Value>("reference"));
        Output::from_node(invocation(token, args, InvokeOptions::new()))
    }

    fn identity<T: Data>(self, op: &'static str) -> Output<T> {
        Output::from_node(
            Message::node(op)
                .number("resource", self.node.id)
                .send_node(),
        )
    }
}

#[track_caller]
fn invocation(token: &str, args: Bag, options: InvokeOptions) -> Node {
    Message::node("invoke")
        .text("token", token)
        .fields("args", args.into_fields())
        .wire("options", &options.into_wire())
        .here()
        .send_node()
}

/// The output form of a function.
#[track_caller]
pub fn invoke_output<T: Data>(
    _: &Context,
    token: &str,
    args: Bag,
    options: InvokeOptions,
) -> Output<T> {
    Output::from_node(invocation(token, args, options))
}

/// The plain form of a function.
#[track_caller]
pub fn invoke<T: Data>(_: &Context, token: &str, args: Bag, options: InvokeOptions) -> Result<T> {
    match T::decode(&wait(invocation(token, args, options))?) {
        Ok(result) => Ok(result),
        Err(mismatch) => Err(Error::new(format!(
            "the result of `{token}` does not fit its schema: {mismatch}"
        ))),
    }
}

#[track_caller]
fn wait(node: Node) -> Result<Wire> {
    Message::new("wait").number("node", node.id).send();
    let mut answer = session::receive();
    if answer["type"] == "exit" {
        session::stop(0);
    }
    match answer["error"].as_str() {
        Some(message) => Err(Error::new(message)),
        None => Ok(answer["value"].take()),
    }
}

/// A setting of a package.
pub fn config<T: Data, P: Presence>(package: &str, key: &str) -> Output<T, P> {
    let setting = Message::node("config").text("package", package);
    Output::from_node(setting.text("key", key).send_node())
}
