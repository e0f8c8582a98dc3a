//! The bodies of objects, resources, functions and settings.

use super::declare::result_of;
use super::{Binder, keys};
use crate::node::Node;
use crate::{FunctionId, Property, ResourceId, ResourceKind, Type};

impl<'a> Binder<'a> {
    pub fn bind_definitions(&mut self) {
        let (own, document) = (self.own, self.document);
        if let Some(config) = document.object(&document.root, "config", &[keys::CONFIG]) {
            // Despite its name, `defaults` lists the required settings.
            self.model.packages[self.package.0].config =
                self.properties(config, "variables", "defaults");
        }
        for (id, node) in &own.objects {
            self.model.objects[id.0].properties = self.properties(node, "properties", "required");
        }
        for &(id, node) in &own.resources {
            self.bind_resource(id, node);
        }
        for &(id, node) in &own.functions {
            self.bind_function(id, node);
        }
    }

    fn bind_resource(&mut self, id: ResourceId, node: &'a Node) {
        let mut inputs = self.properties(node, "inputProperties", "requiredInputs");
        if inputs.is_empty() && self.model[id].kind == ResourceKind::Provider {
            inputs = self.model[self.package].config.clone();
        }
        let outputs = self.properties(node, "properties", "required");
        let aliases = (self.document.list(node, "aliases").iter())
            .filter_map(|alias| self.alias(alias))
            .map(str::to_owned)
            .collect();
        let resource = &mut self.model.resources[id.0];
        (resource.inputs, resource.outputs, resource.aliases) = (inputs, outputs, aliases);
    }

    fn alias(&self, node: &'a Node) -> Option<&'a str> {
        node.text().or_else(|| {
            self.document.check_object(node, &[keys::ALIAS]);
            self.document.text(node, "type")
        })
    }

    fn bind_function(&mut self, id: FunctionId, node: &'a Node) {
        let mut inputs = match (self.document).object(node, "inputs", &[keys::HEADER, keys::OBJECT])
        {
            Some(inputs) => self.properties(inputs, "properties", "required"),
            None => Vec::new(),
        };
        if self.model[id].receiver.is_some() {
            inputs.retain(|input| input.name != "__self__");
        }
        let positional = self.positional(node, &inputs);
        let inline = self.model[id].result.clone();
        let result = inline.or_else(|| self.named_result(result_of(node)?));
        let function = &mut self.model.functions[id.0];
        (function.inputs, function.positional, function.result) = (inputs, positional, result);
    }

    /// A result that names no type is no result.
    fn named_result(&mut self, node: &'a Node) -> Option<Type> {
        let known = [keys::TYPE, keys::HEADER, keys::OBJECT];
        let has_type = ["$ref", "oneOf", "type"]
            .iter()
            .any(|key| node.get(key).is_some());
        (self.document.check_object(node, &known) && has_type).then(|| self.bind_type(node))
    }

    fn positional(&self, function: &Node, inputs: &[Property]) -> Option<Vec<usize>> {
        let names = self.document.texts(function, "multiArgumentInputs");
        let list = function
            .get("multiArgumentInputs")
            .filter(|_| !names.is_empty())?;
        let mut positions = Vec::new();
        for (name, at) in names.into_iter().filter(|(name, _)| *name != "__self__") {
            match self.listed_property(inputs, name, at) {
                Some(position) if positions.contains(&position) => {
                    let message = format!("`{name}` is listed twice");
                    self.document.error(at, message, "remove one of them");
                }
                position => positions.extend(position),
            }
        }
        for (position, input) in inputs.iter().enumerate() {
            if !positions.contains(&position) {
                let message = format!("the input `{}` has no position", input.name);
                self.document.error(list, message, "list every input");
            }
        }
        Some(positions)
    }
}
