//! Template contexts for what a program calls: resources' constructors, functions and methods.

use pentaform_schema::{Decl, FunctionId, Owner, ResourceId, ResourceKind};
use serde_json::{Value as Json, json};

use super::comment::Head;
use super::quoted;
use super::rules::ARGS;
use super::types::Namespace;
use crate::names::unescaped;

impl Namespace<'_> {
    pub fn resource(self, id: ResourceId) -> Json {
        let (resource, decl) = (&self.sdk.model[id], Decl::Resource(id));
        let name = self.declared(decl);
        let methods = resource.methods.iter().zip(self.sdk.names.methods(id));
        let methods = methods.map(|(method, name)| {
            let mut context = self.callable(method.function, name);
            context["signature"] = json!(self.method_signature(method.function, name));
            context
        });
        let [get, get_with] = self.look_up_signatures(id);
        let summary = format!(r#"<summary>The inputs of <see cref="{name}"/>.</summary>"#);
        json!({
            "head": self.head(decl).above_type(),
            "name": name,
            "base": match resource.kind {
                ResourceKind::Custom => "CustomResource",
                ResourceKind::Component => "Resource",
                ResourceKind::Provider => "ProviderResource",
            },
            "token": quoted(&resource.header.token),
            "constructor": self.constructor_signature(id),
            "get": get,
            "get_with": get_with,
            "outputs": self.outputs(Owner::Outputs(id)),
            "methods": Vec::from_iter(methods),
            "args": self.args(decl, Owner::Inputs(id), "Sdk::Args", Head::default().comment(summary)),
        })
    }

    pub fn function(self, id: FunctionId) -> Json {
        let decl = Decl::Function(id);
        let result = self.sdk.model[id].result.as_ref().map(|ty| self.value(ty));
        let mut context = self.callable(id, &self.declared(decl));
        let [signature, output_signature] = self.function_signatures(id);
        context["signature"] = json!(signature);
        context["output_signature"] = json!(output_signature);
        context["wait"] = (result
            .as_ref()
            .map_or("Wait".into(), |ty| format!("Wait<{ty}>")))
        .into();
        context
    }

    fn callable(self, id: FunctionId, name: &str) -> Json {
        let (function, decl) = (&self.sdk.model[id], Decl::Function(id));
        let summary = format!("<summary>The arguments of <c>{name}</c>.</summary>");
        let summary = Head::default().comment(summary);
        let mut args = self.args(decl, Owner::Arguments(id), "Sdk::Args", summary);
        let (given, head) = match &function.positional {
            Some(positions) => {
                args["access"] = "internal".into();
                self.positional(id, positions)
            }
            None => ("args".to_owned(), self.head(decl)),
        };
        let token = quoted(&function.header.token);
        json!({
            "head": head.above_member(),
            "call": format!("{token}, {given}, options, callerFile, callerLine"),
            "output": self.result_output(id),
            "args": args,
        })
    }

    /// The args that are made from the parameters, and a head that describes those.
    fn positional(self, id: FunctionId, positions: &[usize]) -> (String, Head) {
        let (inputs, decl) = (&self.sdk.model[id].inputs, Decl::Function(id));
        let variables = self.sdk.names.parameters(id);
        let properties = self.sdk.names.properties(Owner::Arguments(id));
        let (mut fields, mut head) = (Vec::new(), self.head(decl));
        for &at in positions {
            let (input, variable) = (&inputs[at], &variables[at]);
            fields.push(format!("{} = {variable}", properties[at]));
            let name = format!(r#" name="{}""#, unescaped(variable));
            head = head.described("param", &name, input.description.as_deref().unwrap_or(""));
        }
        let args = format!(
            "new {} {{ {} }}",
            self.derived(decl, ARGS),
            fields.join(", ")
        );
        (args, head)
    }
}
