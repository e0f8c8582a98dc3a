//! A resource on its way to being declared, which transforms may edit.

use std::mem;
use std::rc::Rc;

use crate::generated::Bag;
use crate::message::Message;
use crate::session::{self, Node, here};
use crate::wire::Expr;
use crate::{Input, Options, Output, ResourceHandle, Value};

pub(crate) type Transform = Rc<dyn Fn(&mut Draft)>;

/// What a [transform](Options::transform) is given. It meets resources of every type, so inputs
/// are untyped and have their schema names, such as `displayName`.
pub struct Draft {
    token: String,
    name: String,
    inputs: Bag,
    options: Options,
}

impl Draft {
    pub(crate) fn new(token: &str, name: &str, inputs: Bag, options: Options) -> Self {
        Self {
            token: token.to_owned(),
            name: name.to_owned(),
            inputs,
            options,
        }
    }

    /// The resource's type, as a token such as `host:index:File`.
    pub fn type_(&self) -> &str {
        &self.token
    }

    /// The resource's logical name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// An input, if it is set.
    #[track_caller]
    pub fn get(&self, property: &str) -> Option<Output<Value>> {
        let input = self.inputs.get(property);
        let input = input.filter(|input| !matches!(input, Ok(Value::Null)))?;
        Some(Output::from_node(Node::of("value", input.clone())))
    }

    /// Sets an input.
    pub fn set(&mut self, property: impl Into<String>, value: impl Input<Value>) {
        self.inputs
            .replace(property.into().into(), value.into_expr());
    }

    /// Changes the options, all but `parent`: `draft.options(Options::protect)`.
    #[track_caller]
    pub fn options(&mut self, change: impl FnOnce(Options) -> Options) {
        let parent = self.options.parent_node();
        self.options = change(mem::take(&mut self.options));
        if self.options.parent_node() != parent {
            session::fail(
                "a transform cannot change a resource's parent",
                Some(here()),
            );
        }
    }

    /// Runs the transforms and sends the resource. With `lookup`, an id, it is only read.
    #[track_caller]
    pub(crate) fn declare(mut self, lookup: Option<Expr>) -> ResourceHandle {
        let transforms = self.options.transforms();
        for transform in &transforms {
            transform(&mut self);
        }
        let mut resource = Message::node("resource")
            .text("token", &self.token)
            .text("name", &self.name)
            .fields("inputs", self.inputs.into_fields())
            .wire("options", &self.options.into_wire());
        if let Some(id) = lookup {
            resource = resource.expr("lookup", id);
        }
        let node = resource.here().send_node();
        session::keep_transforms(node, transforms);
        ResourceHandle { node }
    }
}
