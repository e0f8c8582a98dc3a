//! The outputs of other stacks.

use serde_json::json;

use crate::session::{Node, here};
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
        let mut fields = json!({ "stack": self.stack, "name": name.as_ref(), "at": here() });
        if let Some(project) = &self.project {
            fields["project"] = project.as_str().into();
        }
        Output::from_node(Node::new("stackOutput", fields))
    }
}
