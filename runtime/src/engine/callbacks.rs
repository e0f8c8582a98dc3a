//! The engine's side of the conversation with the program.

use std::collections::VecDeque;
use std::sync::Arc;

use super::run::{Run, Stopped};
use super::walk::Pass;
use crate::program::{
    Deps, Expr, Fault, FromProgram, NodeId, Op, PROTOCOL, Process, Resolved, ToProgram,
};
use crate::report::Event;
use crate::{Diagnostic, Location, Program, Value};

#[derive(Default)]
pub(super) struct Conversation {
    process: Option<Process>,
    turn: Turn,
    /// The engine has ended it, so what is still on its way from the program is void.
    ended: bool,
    /// Held back until the turn ends, so that nothing is planned from half a program.
    declared: Vec<NodeId>,
    /// Callbacks whose input is known.
    due: VecDeque<NodeId>,
}

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Turn {
    #[default]
    Engine,
    Greeting,
    Main,
    Callback(NodeId),
}

impl Conversation {
    /// Whether the program has more to say.
    pub(super) fn is_busy(&self) -> bool {
        self.turn != Turn::Engine
    }

    pub(super) fn send(&mut self, message: &ToProgram) {
        if let Some(process) = &mut self.process {
            process.send(message);
        }
    }
}

impl Run<'_> {
    pub(super) fn start_program(&mut self, program: Program) -> Result<(), Stopped> {
        let (frontend, masker) = (self.frontend.clone(), self.masker.clone());
        let print = Arc::new(move |line: &str| {
            let text = masker.mask(line);
            frontend.event(Event::Print { text });
        });
        let inbox = self.inbox.clone();
        let receive = move |message| {
            let _ = inbox.send(Box::new(move |run| run.receive(message)));
        };
        let mut process = Process::start(program, &self.interrupted, print, receive)
            .map_err(|cause| self.halt(Diagnostic::new(cause)))?;
        let settings = &self.settings;
        let keys = settings.keys();
        let keys = keys.iter().map(String::as_str);
        let (secret, plain): (Vec<_>, Vec<_>) =
            keys.partition(|key| settings.text(key).has_secret());
        let text = |key| Some((key, settings.text(key).as_str()?.to_owned()));
        process.send(&ToProgram::Hello {
            protocol: PROTOCOL,
            project: &settings.project,
            stack: &settings.stack,
            config: plain.into_iter().filter_map(text).collect(),
            secret_config: secret,
        });
        self.conversation.process = Some(process);
        self.conversation.turn = Turn::Greeting;
        Ok(())
    }

    pub(super) fn end_program(&mut self) {
        if !self.conversation.is_busy() && self.mocks.is_none() {
            self.conversation.send(&ToProgram::Exit);
        }
        self.conversation = Conversation {
            ended: true,
            ..Conversation::default()
        };
    }

    fn receive(&mut self, message: Result<Option<FromProgram>, String>) {
        if self.is_halted() || self.conversation.ended {
            return;
        }
        let heard = match message {
            Ok(Some(message)) => self.hear(message),
            Ok(None) => self.lose_program(),
            Err(cause) => Err(Diagnostic::new(cause)),
        };
        if let Err(error) = heard {
            self.halt(error);
        }
    }

    fn lose_program(&mut self) -> Result<(), Diagnostic> {
        let process = self.conversation.process.take();
        let was_needed = self.conversation.is_busy()
            || self.graph.has_unanswered_callbacks()
            || self.mocks.is_some();
        if !was_needed || self.interrupted.load(std::sync::atomic::Ordering::Relaxed) {
            return Ok(());
        }
        let status = process.and_then(|mut process| process.exit_status());
        let status = status
            .map(|status| format!(" ({status})"))
            .unwrap_or_default();
        Err(Diagnostic::new(match self.conversation.turn {
            Turn::Greeting | Turn::Main => {
                format!("the program ended{status} before it had finished, so nothing was changed")
            }
            _ => format!("the program ended{status} with callbacks still to run"),
        }))
    }

    fn hear(&mut self, message: FromProgram) -> Result<(), Diagnostic> {
        let turn = self.conversation.turn;
        let origin = match turn {
            Turn::Callback(apply) => Some(apply),
            _ => None,
        };
        let here = |at: &Option<Location>| {
            let at = at.clone();
            move |message: String| Diagnostic::new(message).at(&at)
        };
        match (turn, message) {
            (_, FromProgram::Fail { message, at }) => {
                let at = at.or_else(|| self.graph[origin?].at.clone());
                let what = if origin.is_some() {
                    "a callback"
                } else {
                    "the program"
                };
                return Err(here(&at)(format!("{what} failed: {}", message.trim_end())));
            }
            (Turn::Greeting, FromProgram::Hello { protocol }) => {
                if protocol != PROTOCOL {
                    return Err(Diagnostic::new(format!(
                        "the program speaks protocol {protocol} and this Pentaform {PROTOCOL}; \
                         run `pentaform install` to generate its SDKs again"
                    )));
                }
                self.conversation.turn = Turn::Main;
            }
            (
                Turn::Engine,
                FromProgram::Node { at, .. }
                | FromProgram::Output { at, .. }
                | FromProgram::Log { at, .. },
            ) => {
                return Err(here(&at)(
                    "this was declared after the program had finished, and outside any callback; \
                     wait for the task that declares it"
                        .to_owned(),
                ));
            }
            (Turn::Main | Turn::Callback(_), FromProgram::Node { id, at, op }) => {
                let locate = here(&at);
                let added = self.graph.add(&self.catalog, id, *op, at, origin);
                self.conversation.declared.push(added.map_err(locate)?);
            }
            (
                Turn::Main | Turn::Callback(_),
                FromProgram::Output {
                    name,
                    value,
                    of,
                    at,
                },
            ) => {
                let locate = here(&at);
                let added = self
                    .graph
                    .add_effect(Op::Output { name, value, of }, at, origin);
                self.conversation.declared.push(added.map_err(locate)?);
            }
            (Turn::Main | Turn::Callback(_), FromProgram::Log { level, message, at }) => {
                let locate = here(&at);
                let added = self
                    .graph
                    .add_effect(Op::Log { level, message }, at, origin);
                let added = added.map_err(locate)?;
                self.conversation.declared.push(added);
                // Plain text is shown at once, so that it is seen even if the program then fails.
                if self.graph[added].operands.is_empty() {
                    self.activate([added]);
                    while let Some(ready) = self.walk.ready.pop_front() {
                        self.visit(ready);
                    }
                }
            }
            (
                _,
                FromProgram::Mocked {
                    request,
                    id,
                    outputs,
                    error,
                },
            ) => {
                let open = self
                    .mocks
                    .as_mut()
                    .and_then(|mocks| mocks.open.remove(&request));
                let open =
                    open.ok_or_else(|| Diagnostic::new("the test answered what was not asked"))?;
                let _ = open.send(error.map_or(Ok((id, outputs)), Err));
            }
            (Turn::Main | Turn::Callback(_), FromProgram::Wait { node }) => {
                let node = self.graph.find(node).map_err(Diagnostic::new)?;
                self.answer_when_settled(node);
            }
            (Turn::Main, FromProgram::Done) => {
                let declared = self.end_turn()?;
                self.activate(declared);
            }
            (Turn::Callback(apply), FromProgram::Return { node, value })
                if self.graph[apply].wire_id == node =>
            {
                let declared = self.end_turn()?;
                let given = self.walk.callback_inputs[&apply].value.revealed();
                let locate = here(&self.graph[apply].at);
                self.graph
                    .add_answer(apply, given, value, declared)
                    .map_err(locate)?;
                self.enter_answer(apply);
            }
            _ => return Err(Diagnostic::new("the program sent a message out of turn")),
        }
        Ok(())
    }

    fn end_turn(&mut self) -> Result<Vec<NodeId>, Diagnostic> {
        self.conversation.turn = Turn::Engine;
        let declared = std::mem::take(&mut self.conversation.declared);
        self.graph.close_turn(&declared);
        self.claim_records(&declared)?;
        Ok(declared)
    }

    /// A function's plain form. It never waits for a resource.
    fn answer_when_settled(&mut self, id: NodeId) {
        let node = self.graph[id].clone();
        let provider = match &node.op {
            Op::Invoke(invocation) => invocation.provider,
            _ => None,
        };
        let is_usable = |operand: &NodeId| {
            !self.graph[*operand].is_late
                || (Some(*operand) == provider && self.walk.result(*operand).is_some())
        };
        if !node.operands.iter().all(is_usable) || self.walk.result(id).is_some() {
            return self.answer(id);
        }
        let answer = Box::new(move |run: &mut Run| run.answer(id));
        self.walk.watchers.entry(id).or_default().push(answer);
        let mut needed = vec![id];
        while let Some(next) = needed.pop() {
            if !self.walk.is_active(next) {
                self.activate([next]);
                needed.extend(&self.graph[next].operands);
            }
        }
    }

    fn answer(&mut self, id: NodeId) {
        let node = self.graph[id].wire_id;
        let refusal = |error: &str| ToProgram::Refusal {
            node,
            error: self.masker.mask(error),
        };
        let message = match self.walk.result(id) {
            Some(Ok(resolved)) if resolved.value.is_known() => {
                let value = resolved.value.revealed();
                ToProgram::Result { node, value }
            }
            Some(Err(Fault::Latent(cause))) => refusal(&cause.message),
            Some(Err(_)) => refusal("something that the function needs has failed"),
            _ => refusal(&format!(
                "{} would have to wait for a resource, which its plain form never does; \
                 call its output form",
                self.subject(id).label
            )),
        };
        self.conversation.send(&message);
    }

    /// An `apply` is visited for its input, and again for what its callback returned.
    pub(super) fn visit_apply(&mut self, id: NodeId, input: &Expr) -> Result<(), Fault> {
        let answer = self.graph.answer(id).cloned();
        if let (Some(input), Some(answer)) = (self.walk.callback_inputs.get(&id), &answer) {
            let mut evaluator = self.evaluator();
            evaluator.deps = Deps::clone(&input.deps);
            let value = evaluator.value(&answer.returned)?;
            let resolved = Resolved {
                value: Arc::new(value.secret_if(input.value.has_secret())),
                deps: Arc::new(evaluator.deps),
            };
            self.settle(id, Ok(resolved));
            return Ok(());
        }
        let input = self.resolve(id, input)?;
        if !input.value.is_known() {
            let value = Arc::new(Value::Unknown.secret_if(input.value.has_secret()));
            self.settle(id, Ok(Resolved { value, ..input }));
            return Ok(());
        }
        self.masker.learn(&input.value);
        let is_stale = |given: &Value| !alike(given, &input.value.revealed());
        if self.walk.pass == Pass::Apply && answer.as_ref().is_some_and(|a| is_stale(&a.given)) {
            let cause = "it ran on a planned value, and the provider then gave another; \
                         run `pentaform up` again";
            return Err(cause.to_owned().into());
        }
        self.walk.callback_inputs.insert(id, input);
        match answer {
            Some(_) => self.enter_answer(id),
            None => self.conversation.due.push_back(id),
        }
        Ok(())
    }

    fn enter_answer(&mut self, apply: NodeId) {
        if let Some(answer) = self.graph.answer(apply).cloned() {
            self.activate(answer.declared.iter().copied());
            self.walk.visit_after(apply, &answer.operands);
        }
    }

    pub(super) fn call_next_callback(&mut self) {
        if self.conversation.is_busy() {
            return;
        }
        if let Some(apply) = self.conversation.due.pop_front() {
            self.conversation.turn = Turn::Callback(apply);
            self.conversation.send(&ToProgram::Call {
                node: self.graph[apply].wire_id,
                value: &self.walk.callback_inputs[&apply].value.revealed(),
            });
        }
    }
}

/// Equal but for absent against empty, which providers on Terraform's older SDK do not tell apart.
fn alike(left: &Value, right: &Value) -> bool {
    match (left, right) {
        (Value::Object(left), Value::Object(right)) => left.keys().chain(right.keys()).all(|key| {
            let [left, right] = [left, right].map(|side| side.get(key).unwrap_or(&Value::Null));
            alike(left, right)
        }),
        (Value::List(left), Value::List(right)) => {
            left.len() == right.len() && left.iter().zip(right).all(|(l, r)| alike(l, r))
        }
        (Value::Null, other) | (other, Value::Null) => match other {
            Value::String(text) => text.is_empty(),
            Value::List(items) => items.is_empty(),
            Value::Object(fields) => fields.is_empty(),
            _ => matches!(other, Value::Null | Value::Bool(false) | Value::Int(0)),
        },
        _ => left == right,
    }
}
