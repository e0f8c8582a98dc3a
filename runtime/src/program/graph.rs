//! Everything that the program has described so far. It only grows, and serves both passes.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use pentaform_schema::ResourceKind;

use super::binding::OUTPUT_AS_TEXT;
use super::declaration::{Declaration, Identity};
use super::expr::{Expr, NodeId, Pure};
use super::message::WireOp;
use super::node::{Node, Op};
use crate::catalog::Catalog;
use crate::{Location, Urn, Value};

#[derive(Default)]
pub(crate) struct Graph {
    nodes: Vec<Arc<Node>>,
    by_wire_id: HashMap<NodeId, NodeId>,
    by_urn: HashMap<Urn, NodeId>,
    output_names: HashSet<String>,
    answers: HashMap<NodeId, Arc<Answer>>,
    callbacks: usize,
    /// What depending on each component means: its outputs and descendants of the same turn.
    members: HashMap<NodeId, Vec<NodeId>>,
}

/// A callback's one run.
pub(crate) struct Answer {
    pub given: Value,
    pub returned: Expr,
    pub operands: Vec<NodeId>,
    pub declared: Vec<NodeId>,
}

impl std::ops::Index<NodeId> for Graph {
    type Output = Arc<Node>;

    fn index(&self, id: NodeId) -> &Arc<Node> {
        &self.nodes[id.0]
    }
}

impl Graph {
    pub(crate) fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    pub(crate) fn declaration(&self, id: NodeId) -> Option<&Arc<Declaration>> {
        match &self[id].op {
            Op::Resource(declaration) => Some(declaration),
            _ => None,
        }
    }

    pub(crate) fn identity(&self, id: NodeId) -> Result<&Identity, String> {
        self[id]
            .op
            .identity()
            .ok_or_else(|| "something that is no resource stands where one must".to_owned())
    }

    pub(crate) fn find(&self, wire_id: NodeId) -> Result<NodeId, String> {
        let found = self.by_wire_id.get(&wire_id).copied();
        found.ok_or_else(|| format!("the program refers to node {}, never sent", wire_id.0))
    }

    pub(crate) fn answer(&self, apply: NodeId) -> Option<&Arc<Answer>> {
        self.answers.get(&apply)
    }

    pub(crate) fn has_unanswered_callbacks(&self) -> bool {
        self.answers.len() < self.callbacks
    }

    pub(crate) fn add_answer(
        &mut self,
        apply: NodeId,
        given: Value,
        mut returned: Expr,
        declared: Vec<NodeId>,
    ) -> Result<(), String> {
        let operands = self.adopt([&mut returned])?;
        let answer = Answer {
            given,
            returned,
            operands,
            declared,
        };
        self.answers.insert(apply, Arc::new(answer));
        Ok(())
    }

    /// Adds an output or a log message, which nothing can refer to.
    pub(crate) fn add_effect(
        &mut self,
        mut op: Op,
        at: Option<Location>,
        origin: Option<NodeId>,
    ) -> Result<NodeId, String> {
        let id = NodeId(self.nodes.len());
        let operands = match &mut op {
            Op::Output {
                of: Some(component),
                value,
                ..
            } => {
                self.adopt_resource(component)?;
                self.join(*component, id, origin);
                self.adopt([value])?
            }
            Op::Output { name, .. } if self.output_names.contains(name) => {
                return Err(format!("the stack output {name:?} is declared twice"));
            }
            Op::Output { name, value, .. } => {
                self.output_names.insert(name.clone());
                self.adopt([value])?
            }
            Op::Log { message, .. } => self.adopt([message])?,
            _ => Vec::new(),
        };
        Ok(self.push(Node {
            op,
            wire_id: NodeId(0),
            at,
            origin,
            operands,
            depends_on: Vec::new(),
            is_late: true,
            is_ambient: false,
        }))
    }

    fn ancestors(&self, nearest: Option<NodeId>) -> impl Iterator<Item = NodeId> + use<'_> {
        std::iter::successors(nearest, |id| self[*id].op.identity()?.parent)
    }

    /// Makes a node a member of each component from `owner` up that is of the same turn.
    fn join(&mut self, owner: NodeId, member: NodeId, origin: Option<NodeId>) {
        let is_open =
            |id: &NodeId| matches!(self[*id].op, Op::Component(_)) && self[*id].origin == origin;
        for component in self
            .ancestors(Some(owner))
            .filter(is_open)
            .collect::<Vec<_>>()
        {
            self.members.entry(component).or_default().push(member);
        }
    }

    /// Now that a turn's components are complete, has what depends on one wait for its members.
    pub(crate) fn close_turn(&mut self, declared: &[NodeId]) {
        for id in declared {
            let parent = self[*id].op.identity().and_then(|identity| identity.parent);
            let is_ancestor = |other: NodeId| self.ancestors(parent).any(|own| own == other);
            let others = self[*id]
                .depends_on
                .iter()
                .filter(|other| !is_ancestor(**other));
            let members = others.filter_map(|other| self.members.get(other)).flatten();
            let members: Vec<NodeId> = members.copied().collect();
            if let Some(node) = Arc::get_mut(&mut self.nodes[id.0]) {
                node.operands.extend(members);
            }
        }
    }

    pub(crate) fn add(
        &mut self,
        catalog: &Catalog,
        wire_id: NodeId,
        op: WireOp,
        at: Option<Location>,
        origin: Option<NodeId>,
    ) -> Result<NodeId, String> {
        if self.by_wire_id.contains_key(&wire_id) {
            return Err(format!("the program sent node {} twice", wire_id.0));
        }
        let mut depends_on = Vec::new();
        let (op, mut operands) = self.bind(catalog, op, &mut depends_on)?;
        operands.extend(&depends_on);
        let id = NodeId(self.nodes.len());
        if let Some(identity) = op.identity() {
            if identity.name.contains(OUTPUT_AS_TEXT) {
                return Err("a logical name cannot be made from an output".to_owned());
            }
            self.reserve(identity, id)?;
            if let Some(parent) = identity.parent {
                operands.push(parent);
                self.join(parent, id, origin);
            }
        }
        let mut is_late = operands.iter().any(|operand| self[*operand].is_late);
        let mut is_ambient = false;
        match &op {
            Op::Pure(pure) => {
                is_ambient = matches!(
                    pure,
                    Pure::Env { .. } | Pure::Config { .. } | Pure::StackOutput { .. }
                ) || operands.iter().any(|operand| self[*operand].is_ambient);
            }
            Op::Apply(_) => {
                self.callbacks += 1;
                is_late = true;
            }
            Op::Resource(declaration) => {
                is_late |= catalog.model[declaration.resource].kind != ResourceKind::Provider;
            }
            _ => {}
        }
        is_late |= depends_on
            .iter()
            .any(|id| matches!(self[*id].op, Op::Component(_)));
        self.by_wire_id.insert(wire_id, id);
        Ok(self.push(Node {
            op,
            wire_id,
            at,
            origin,
            operands,
            depends_on,
            is_late,
            is_ambient,
        }))
    }

    fn push(&mut self, node: Node) -> NodeId {
        self.nodes.push(Arc::new(node));
        NodeId(self.nodes.len() - 1)
    }

    fn reserve(&mut self, identity: &Identity, id: NodeId) -> Result<(), String> {
        let Some(first) = self.by_urn.insert(identity.urn.clone(), id) else {
            return Ok(());
        };
        let place = self[first].at.as_ref();
        let place = place.map(|at| format!(", first at {}:{}", at.file, at.line));
        Err(format!(
            "{} is declared twice{}; give each its own logical name",
            identity.label,
            place.unwrap_or_default()
        ))
    }
}
