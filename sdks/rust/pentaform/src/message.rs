//! Messages to the engine. They are written as text straight away, since a program is built without
//! optimisation, and a tree of JSON for each would be most of what a declaration costs.

use std::panic::Location;

use crate::session::{self, Node, checked};
use crate::wire::{Expr, Wire};

/// A JSON object that is still open. Its keys are the protocol's, and need no escaping.
#[must_use]
pub(crate) struct Message(Vec<u8>);

const IN_MEMORY: &str = "JSON can be written to memory";

impl Message {
    pub(crate) fn new(kind: &'static str) -> Self {
        let mut message = Self(Vec::with_capacity(256));
        message.push("{\"type\":\"");
        message.push(kind);
        message.push("\"");
        message
    }

    pub(crate) fn node(op: &'static str) -> Self {
        Self::new("node").text("op", op)
    }

    pub(crate) fn text(mut self, key: &'static str, text: &str) -> Self {
        self.key(key);
        self.push_text(text);
        self
    }

    pub(crate) fn number(mut self, key: &'static str, number: u64) -> Self {
        self.key(key);
        self.push_number(number);
        self
    }

    pub(crate) fn wire(mut self, key: &'static str, wire: &Wire) -> Self {
        self.key(key);
        self.push_wire(wire);
        self
    }

    /// If `expr` has no wire form, the program fails at the caller.
    #[track_caller]
    pub(crate) fn expr(self, key: &'static str, expr: Expr) -> Self {
        self.wire(key, &checked(expr))
    }

    /// A bare object of expressions, such as a resource's `inputs`.
    #[track_caller]
    pub(crate) fn fields(
        mut self,
        key: &'static str,
        fields: impl IntoIterator<Item = (impl AsRef<str>, Expr)>,
    ) -> Self {
        self.key(key);
        self.push("{");
        let mut separator = "";
        for (name, expr) in fields {
            self.push(separator);
            self.push_text(name.as_ref());
            self.push(":");
            self.push_wire(&checked(expr));
            separator = ",";
        }
        self.push("}");
        self
    }

    /// Adds the place in the user's code.
    #[track_caller]
    pub(crate) fn here(mut self) -> Self {
        let caller = Location::caller();
        self.push(",\"at\":{\"file\":");
        self.push_text(caller.file());
        self.push(",\"line\":");
        self.push_number(caller.line().into());
        self.push("}");
        self
    }

    pub(crate) fn send(mut self) {
        self.push("}\n");
        session::send(&self.0);
    }

    /// Sends it as the next node.
    pub(crate) fn send_node(self) -> Node {
        let node = Node::next();
        self.number("id", node.id).send();
        node
    }

    fn key(&mut self, key: &'static str) {
        self.push(",\"");
        self.push(key);
        self.push("\":");
    }

    fn push(&mut self, json: &str) {
        self.0.extend_from_slice(json.as_bytes());
    }

    fn push_text(&mut self, text: &str) {
        serde_json::to_writer(&mut self.0, text).expect(IN_MEMORY);
    }

    fn push_number(&mut self, number: u64) {
        serde_json::to_writer(&mut self.0, &number).expect(IN_MEMORY);
    }

    fn push_wire(&mut self, wire: &Wire) {
        serde_json::to_writer(&mut self.0, wire).expect(IN_MEMORY);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn users_text_stays_text() {
        let text = "a\"},\n\\\u{0}é";
        let fields = [(text, Ok(json!([text]))), ("b", Ok(json!(1)))];
        let mut message = Message::node("resource").text("name", text);
        message = message.fields("inputs", fields);
        message.push("}");
        assert!(!message.0.contains(&b'\n'));
        let inputs = json!({ text: [text], "b": 1 });
        assert_eq!(
            serde_json::from_slice::<Wire>(&message.0).unwrap(),
            json!({ "type": "node", "op": "resource", "name": text, "inputs": inputs })
        );
    }
}
