//! Groups of resources that a program defines itself.

use crate::message::Message;
use crate::session;
use crate::{Context, Input, Options, Output, Resource, ResourceHandle, Value};

/// A group of resources: those that have it as their parent. To depend on it is to depend on them
/// and on its outputs.
///
/// ```no_run
/// use pentaform::{Component, Context, Options, Output, Resource, ResourceHandle};
///
/// struct Site {
///     component: Component,
///     url: Output<String>,
/// }
///
/// impl Site {
///     fn new(ctx: &Context, name: &str, options: Options) -> Self {
///         let component = Component::new(ctx, "shop:web:Site", name, options);
///         // Declare its resources here, each with `Options::new().parent(component)`.
///         let url = pentaform::format!("https://{}", pentaform::env("DOMAIN"));
///         component.output("url", url);
///         Self { component, url }
///     }
/// }
///
/// impl Resource for Site {
///     fn handle(site: &Self) -> ResourceHandle {
///         Component::handle(&site.component)
///     }
/// }
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Component(ResourceHandle);

impl Component {
    /// Declares one. `token` is a type of your choosing, such as `shop:net:Network`.
    #[track_caller]
    pub fn new(_: &Context, token: &str, name: impl AsRef<str>, options: Options) -> Self {
        let transforms = options.transforms();
        let node = Message::node("component")
            .text("token", token)
            .text("name", name.as_ref())
            .wire("options", &options.into_wire())
            .here()
            .send_node();
        session::keep_transforms(node, transforms);
        Self(ResourceHandle { node })
    }

    /// Registers an output, which is kept in state.
    #[track_caller]
    pub fn output(&self, name: impl AsRef<str>, value: impl Input<Value>) {
        Message::new("output")
            .number("of", self.0.node.id)
            .text("name", name.as_ref())
            .expr("value", value.into_expr())
            .here()
            .send();
    }

    /// Its identity in the stack.
    pub fn urn(&self) -> Output<String> {
        self.0.urn()
    }
}

impl Resource for Component {
    fn handle(component: &Self) -> ResourceHandle {
        component.0
    }
}
