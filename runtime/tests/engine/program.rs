//! The least that a core does, with JSON for expressions.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;

use serde_json::{Value as Json, json};

type Callback = Box<dyn FnOnce(&mut Core, Json) -> Json>;

pub struct Core {
    pub socket: UnixStream,
    messages: BufReader<UnixStream>,
    nodes: u64,
    callbacks: HashMap<u64, Callback>,
}

/// Serves one run. Errors on the socket only mean that the engine has ended it.
pub fn serve(socket: UnixStream, program: impl FnOnce(&mut Core)) {
    let mut core = Core {
        messages: BufReader::new(socket.try_clone().unwrap()),
        socket,
        nodes: 0,
        callbacks: HashMap::new(),
    };
    if core.receive().is_none() {
        return;
    }
    core.send(json!({"type": "hello", "protocol": 1}));
    program(&mut core);
    core.send(json!({"type": "done"}));
    while let Some(message) = core.receive() {
        if let Some(node) = message["node"].as_u64() {
            let callback = core.callbacks.remove(&node).expect("a callback runs once");
            let value = callback(&mut core, message["value"].clone());
            core.send(json!({"type": "return", "node": node, "value": value}));
        }
    }
}

impl Core {
    fn receive(&mut self) -> Option<Json> {
        let line = self.messages.by_ref().lines().next()?.ok()?;
        Some(serde_json::from_str(&line).unwrap())
    }

    /// A node's value now, as for a function's plain form.
    pub fn wait(&mut self, node: u64) -> Json {
        self.send(json!({"type": "wait", "node": node}));
        self.receive().unwrap()["value"].take()
    }

    pub fn send(&mut self, message: Json) {
        let _ = self.socket.write_all(format!("{message}\n").as_bytes());
    }

    pub fn node(&mut self, mut node: Json) -> u64 {
        self.nodes += 1;
        node["type"] = "node".into();
        node["id"] = self.nodes.into();
        node["at"] = json!({"file": "main", "line": self.nodes});
        self.send(node);
        self.nodes
    }

    /// An operation, as an expression.
    pub fn op(&mut self, node: Json) -> Json {
        json!({"node": self.node(node)})
    }

    pub fn thing(&mut self, name: &str, inputs: Json) -> u64 {
        self.thing_with(name, inputs, json!({}))
    }

    pub fn thing_with(&mut self, name: &str, inputs: Json, options: Json) -> u64 {
        let token = "fake:index:Thing";
        self.node(json!({"op": "resource", "token": token, "name": name, "inputs": inputs, "options": options}))
    }

    pub fn provider(&mut self, name: &str, inputs: Json) -> u64 {
        self.node(json!({"op": "resource", "token": "pentaform:providers:fake", "name": name, "inputs": inputs}))
    }

    pub fn component(&mut self, name: &str, options: Json) -> u64 {
        self.node(
            json!({"op": "component", "token": "my:own:Group", "name": name, "options": options}),
        )
    }

    pub fn id(&mut self, resource: u64) -> Json {
        self.op(json!({"op": "id", "resource": resource}))
    }

    pub fn get(&mut self, resource: u64, property: &str) -> Json {
        self.op(json!({"op": "get", "of": {"node": resource}, "key": property}))
    }

    pub fn secret(&mut self, of: Json) -> Json {
        self.op(json!({"op": "secret", "of": of}))
    }

    pub fn apply(
        &mut self,
        of: Json,
        callback: impl FnOnce(&mut Core, Json) -> Json + 'static,
    ) -> Json {
        let node = self.node(json!({"op": "apply", "of": of}));
        self.callbacks.insert(node, Box::new(callback));
        json!({"node": node})
    }

    pub fn output(&mut self, name: &str, value: Json) {
        self.send(json!({"type": "output", "name": name, "value": value}));
    }
}
