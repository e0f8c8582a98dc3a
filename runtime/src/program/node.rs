//! One thing that the program has described.

use std::collections::BTreeMap;
use std::sync::Arc;

use pentaform_schema::FunctionId;

use super::declaration::{Declaration, Identity};
use super::expr::{Expr, NodeId, Pure};
use super::message::Level;
use crate::Location;

pub(crate) struct Node {
    pub op: Op,
    pub wire_id: NodeId,
    pub at: Option<Location>,
    /// The `apply` in whose callback it was made.
    pub origin: Option<NodeId>,
    /// The nodes that it refers to, options included.
    pub operands: Vec<NodeId>,
    /// Those of them that its `dependsOn` names.
    pub(super) depends_on: Vec<NodeId>,
    /// Whether its value hangs on a resource or a callback.
    pub is_late: bool,
    /// Whether its value comes, by pure operations, from `env` or `config`.
    pub is_ambient: bool,
}

pub(crate) enum Op {
    Pure(Pure),
    Apply(Expr),
    Invoke(Invocation),
    Resource(Arc<Declaration>),
    Id(NodeId),
    Urn(NodeId),
    Reference(NodeId),
    Component(Identity),
    /// Of the stack, or of a component.
    Output {
        name: String,
        value: Expr,
        of: Option<NodeId>,
    },
    Log {
        level: Level,
        message: Expr,
    },
}

impl Op {
    pub(super) fn identity(&self) -> Option<&Identity> {
        match self {
            Op::Resource(declaration) => Some(&declaration.identity),
            Op::Component(identity) => Some(identity),
            _ => None,
        }
    }
}

pub(crate) struct Invocation {
    pub function: FunctionId,
    pub arguments: BTreeMap<String, Expr>,
    pub provider: Option<NodeId>,
}
