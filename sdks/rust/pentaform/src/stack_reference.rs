//! The outputs of other stacks.

use crate::message::Message;
use crate::{Data, OptionalOutput, Output};

/// Another stack, whose outputs are read from its state.
#[derive(Debug, Clone)]
pub struct StackReference {
    stack: String,
    project: Option<String>,
}

impl StackReference {
    /// A stack of this project.
    pub fn new(stack: impl Into<String>) -> Self {
        Self {
            stack: stack.into(),
            project: None,
        }
    }

    /// Looks in the project in `folder` instead, a path from this project's.
    #[must_use]
    pub fn project(self, folder: impl Into<String>) -> Self {
        Self {
            project: Some(folder.into()),
            ..self
        }
    }

    /// One of its outputs, taken to be a `T`. It is absent if the stack has none of that name.
    #[track_caller]
    pub fn output<T: Data>(&self, name: impl AsRef<str>) -> OptionalOutput<T> {
        let mut node = Message::node("stackOutput")
            .text("stack", &self.stack)
            .text("name", name.as_ref());
        if let Some(project) = &self.project {
            node = node.text("project", project);
        }
        Output::from_node(node.here().send_node())
    }
}
