//! One pass over the graph: each node is visited when those that it refers to are settled.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::sync::Arc;

use pentaform_schema::{Decl, ResourceKind};

use super::run::{Run, Stopped, Subject, Task};
use crate::program::{Deps, Expr, Fault, Identity, Level, NodeId, Op, Resolved};
use crate::report::{Event, Step};
use crate::state::RecordId;
use crate::{Diagnostic, Properties, Special, Urn, Value};

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    #[default]
    Plan,
    Apply,
}

#[derive(Default)]
pub(super) struct Walk {
    pub pass: Pass,
    pub results: Vec<Option<Result<Resolved, Fault>>>,
    pub ready: VecDeque<NodeId>,
    active: HashSet<NodeId>,
    /// The number of unsettled nodes that each waits for, and the reverse.
    waiting: HashMap<NodeId, usize>,
    waiters: HashMap<NodeId, Vec<NodeId>>,
    /// The input of each callback that has been reached, which all that it declares inherits.
    pub callback_inputs: HashMap<NodeId, Resolved>,
    pub ids: HashMap<NodeId, Value>,
    pub provider_configs: HashMap<NodeId, Properties>,
    /// Each explicit provider's formulas, and whether they touch a secret.
    pub provider_records: Vec<(NodeId, BTreeMap<String, Expr>, bool)>,
    /// The resource that has each physical key.
    pub keys: HashMap<String, NodeId>,
    pub steps: BTreeMap<NodeId, Step>,
    /// The steps of records that no node has.
    pub removals: Vec<Step>,
    /// While planning: the resources that have a change to come.
    pub changing: HashSet<NodeId>,
    /// While planning: the records to be replaced, and what forces each.
    pub replacements: BTreeMap<RecordId, super::planning::Replacement>,
    /// While applying: the objects made.
    pub created: Vec<RecordId>,
    /// For each type, how many of those had been begun when its last deletion ended.
    pub made_before_deleting: HashMap<String, usize>,
    /// While applying: the records that a new object has taken the place of.
    pub superseded: HashSet<RecordId>,
    pub outputs: Properties,
    /// In a run with a scope: the resources that it may change, and what they will depend on.
    pub in_scope: HashSet<NodeId>,
    pub planned_dependencies: BTreeMap<Urn, BTreeSet<Urn>>,
    /// While planning: some record will be sealed.
    pub needs_key: bool,
    /// What to do when a node is settled.
    pub watchers: HashMap<NodeId, Vec<Task>>,
}

impl Walk {
    pub(super) fn new(pass: Pass) -> Walk {
        Walk {
            pass,
            ..Walk::default()
        }
    }

    pub(super) fn result(&self, node: NodeId) -> Option<&Result<Resolved, Fault>> {
        self.results.get(node.0)?.as_ref()
    }

    pub(super) fn is_active(&self, node: NodeId) -> bool {
        self.active.contains(&node)
    }

    /// Has the node visited, once more if need be, when these are settled.
    pub(super) fn visit_after(&mut self, node: NodeId, others: &[NodeId]) {
        let mut count = 0;
        for other in others {
            if self.result(*other).is_none() {
                self.waiters.entry(*other).or_default().push(node);
                count += 1;
            }
        }
        if count == 0 {
            self.ready.push_back(node);
        } else {
            self.waiting.insert(node, count);
        }
    }
}

impl Run<'_> {
    pub(super) fn activate(&mut self, nodes: impl IntoIterator<Item = NodeId>) {
        for node in nodes {
            if self.walk.active.insert(node) {
                self.walk.visit_after(node, &self.graph[node].operands);
            }
        }
    }

    pub(super) fn visit(&mut self, id: NodeId) {
        let node = self.graph[id].clone();
        // These settle the node themselves, perhaps later, unless they fail at once.
        let started = match &node.op {
            Op::Apply(input) => self.visit_apply(id, input),
            Op::Invoke(invocation) => self.visit_invoke(id, invocation),
            Op::Output { name, value, of } => {
                self.visit_output(id, of.is_none().then_some(name), value)
            }
            Op::Log { level, message } => self.visit_log(id, *level, message),
            Op::Component(identity) => self.visit_component(id, identity),
            Op::Resource(declared) => match self.catalog.model[declared.resource].kind {
                ResourceKind::Provider => self.visit_provider(id, declared),
                _ if declared.lookup.is_some() => self.visit_lookup(id, declared),
                _ => self.visit_resource(id, declared),
            },
            Op::Pure(pure) => {
                let mut evaluator = self.evaluator();
                let result = evaluator.operation(pure);
                let deps = evaluator.deps;
                let result = result.map(|value| self.inheriting(id, value, deps));
                return self.settle(id, result);
            }
            Op::Id(resource) | Op::Urn(resource) | Op::Reference(resource) => {
                let result = self.identity(&node.op, *resource);
                return self.settle(id, result);
            }
        };
        if let Err(fault) = started {
            self.fail(id, fault);
        }
    }

    fn identity(&self, op: &Op, resource: NodeId) -> Result<Resolved, Fault> {
        let deps = self
            .walk
            .result(resource)
            .cloned()
            .ok_or(Fault::Reported)??
            .deps;
        let declared = self.graph.identity(resource)?;
        let id = self.walk.ids.get(&resource).cloned().unwrap_or_default();
        let urn = Value::from(declared.urn.as_str());
        let value = match op {
            Op::Id(_) => id,
            Op::Urn(_) => urn,
            _ => {
                let token = declared.token.as_str();
                let fields = [("urn", urn), ("type", token.into()), ("id", id)];
                let fields = fields
                    .into_iter()
                    .filter(|(_, field)| *field != Value::Null);
                let fields = fields.map(|(name, field)| (name.to_owned(), field));
                Value::Special(Special::Reference, fields.collect())
            }
        };
        let value = Arc::new(value);
        Ok(Resolved { value, deps })
    }

    /// `name` is that of a stack output; a component's own outputs are only waited for.
    fn visit_output(
        &mut self,
        id: NodeId,
        name: Option<&String>,
        value: &Expr,
    ) -> Result<(), Fault> {
        let resolved = self.resolve(id, value);
        let value = match &resolved {
            Ok(resolved) => Some(Value::clone(&resolved.value)),
            Err(_) => name
                .and_then(|name| self.state.outputs().get(name))
                .cloned(),
        };
        self.walk.outputs.extend(name.cloned().zip(value));
        self.settle(id, Ok(resolved?));
        Ok(())
    }

    fn visit_log(&mut self, id: NodeId, level: Level, message: &Expr) -> Result<(), Fault> {
        let resolved = self.resolve(id, message)?;
        if resolved.value.is_known() && self.logged.insert(id) {
            let message = match resolved.value.to_json() {
                serde_json::Value::String(text) => self.masker.mask(&text),
                other => self.masker.mask(&other.to_string()),
            };
            match level {
                Level::Info => self.frontend.event(Event::Info { message }),
                Level::Warning => self.frontend.event(Event::Warning { message }),
                Level::Error => self.report(Diagnostic::new(message).at(&self.graph[id].at)),
            }
        }
        self.settle(id, Ok(resolved));
        Ok(())
    }

    /// Evaluates one of a node's expressions.
    pub(super) fn resolve(&self, id: NodeId, expr: &Expr) -> Result<Resolved, Fault> {
        let mut evaluator = self.evaluator();
        let value = evaluator.value(expr)?;
        Ok(self.inheriting(id, value, evaluator.deps))
    }

    /// Evaluates a node's named inputs, each with its own dependencies.
    pub(super) fn resolve_inputs(
        &self,
        id: NodeId,
        inputs: &BTreeMap<String, Expr>,
    ) -> Result<(Properties, BTreeMap<String, Arc<Deps>>), Fault> {
        let (mut values, mut deps) = (Properties::new(), BTreeMap::new());
        for (name, expr) in inputs {
            let resolved = self.resolve(id, expr)?;
            values.insert(name.clone(), Arc::unwrap_or_clone(resolved.value));
            deps.insert(name.clone(), resolved.deps);
        }
        Ok((values, deps))
    }

    /// All that a node depends on, by its inputs, its options and its callback.
    pub(super) fn dependencies(&self, id: NodeId) -> Result<Deps, Fault> {
        let mut deps = Deps::clone(&self.inheriting(id, Value::Null, Deps::new()).deps);
        for operand in &self.graph[id].operands {
            match self.walk.result(*operand) {
                Some(Ok(resolved)) => deps.extend(resolved.deps.iter()),
                Some(Err(fault)) => return Err(fault.clone()),
                None => return Err(Fault::Reported),
            }
        }
        Ok(deps)
    }

    /// What is made in a callback depends on the callback's input, and is secret if that is.
    pub(super) fn inheriting(&self, id: NodeId, value: Value, mut deps: Deps) -> Resolved {
        let origin = self.graph[id].origin;
        let input = origin.and_then(|apply| self.walk.callback_inputs.get(&apply));
        deps.extend(input.iter().flat_map(|input| input.deps.iter()));
        let value = value.secret_if(input.is_some_and(|input| input.value.has_secret()));
        Resolved {
            value: Arc::new(value),
            deps: Arc::new(deps),
        }
    }

    pub(super) fn settle(&mut self, id: NodeId, mut result: Result<Resolved, Fault>) {
        match &mut result {
            Ok(resolved) => self.masker.learn(&resolved.value),
            Err(Fault::Latent(cause)) if cause.at.is_none() => {
                Arc::make_mut(cause).at.clone_from(&self.graph[id].at);
            }
            Err(_) => {}
        }
        let walk = &mut self.walk;
        if walk.results.len() <= id.0 {
            walk.results.resize(id.0 + 1, None);
        }
        walk.results[id.0] = Some(result);
        for waiter in walk.waiters.remove(&id).unwrap_or_default() {
            let count = walk.waiting.entry(waiter).or_insert(1);
            *count -= 1;
            if *count == 0 {
                walk.waiting.remove(&waiter);
                walk.ready.push_back(waiter);
            }
        }
        for watcher in walk.watchers.remove(&id).unwrap_or_default() {
            watcher(self);
        }
    }

    /// Settles a node that had to have a value, and reports why it has none.
    pub(super) fn fail(&mut self, id: NodeId, fault: Fault) {
        match fault {
            // A program that waits for it gets the error instead, and may handle it.
            Fault::Latent(cause) if self.walk.watchers.contains_key(&id) => {
                let error = self.subject(id).diagnostic(&cause.message);
                self.settle(id, Err(Fault::Latent(Arc::new(error))));
            }
            Fault::Latent(cause) => {
                let mut error = self.subject(id).diagnostic(&cause.message);
                error.at = error.at.or_else(|| cause.at.clone());
                self.report(error);
                self.settle(id, Err(Fault::Reported));
            }
            Fault::OutOfScope(needed) if self.walk.in_scope.contains(&id) => {
                let label = self.subject(needed).label;
                let cause = format!(
                    "it needs {label}, which does not exist yet and is left out of this run"
                );
                self.fail(id, cause.into());
            }
            Fault::OutOfScope(_) | Fault::Reported => self.settle(id, Err(fault)),
        }
    }

    pub(super) fn subject(&self, id: NodeId) -> Subject {
        let node = &self.graph[id];
        let of = |own: &Identity| (own.label.clone(), Some(own.urn.clone()));
        let (label, urn) = match &node.op {
            Op::Resource(declared) => of(&declared.identity),
            Op::Component(identity) => of(identity),
            Op::Log { .. } => ("a log message".to_owned(), None),
            Op::Invoke(call) => (self.catalog.name(Decl::Function(call.function)), None),
            Op::Output { name, .. } => (format!("the output {name:?}"), None),
            _ => ("a callback".to_owned(), None),
        };
        let at = node.at.clone();
        Subject { label, urn, at }
    }

    /// Drives the pass to its end. Nodes that still wait then can only be waiting for each other.
    pub(super) fn finish_walk(&mut self) -> Result<(), Stopped> {
        self.drive()?;
        let mut stuck: BTreeSet<NodeId> = self.walk.waiting.keys().copied().collect();
        if stuck.is_empty() {
            return Ok(());
        }
        // Peels off those that only wait for the cycle, last first, as waiters come later.
        for node in stuck.clone().into_iter().rev() {
            let mut waiters = self.walk.waiters.get(&node).into_iter().flatten();
            if !waiters.any(|waiter| stuck.contains(waiter)) {
                stuck.remove(&node);
            }
        }
        let is_named = |id: &NodeId| {
            matches!(
                self.graph[*id].op,
                Op::Resource(_) | Op::Component(_) | Op::Apply(_)
            )
        };
        let members = stuck.into_iter().filter(is_named).map(|id| {
            let Subject { label, at, .. } = self.subject(id);
            format!("\n{}", Diagnostic::new(label).at(&at))
        });
        let members: String = members.collect();
        Err(self.halt(Diagnostic::new(format!(
            "these wait for each other:{members}"
        ))))
    }
}
