//! Template contexts for what a program calls: resources' constructors, functions and methods.

use pentaform_schema::{Decl, FunctionId, Owner, Property, ResourceId, ResourceKind, Type};
use serde_json::{Value as Json, json};

use super::comment::Head;
use super::quoted;
use super::rules::{ARGS, OUTPUT};
use super::types::Namespace;
use crate::layout::positions_without_default;
use crate::names::unescaped;

/// The last parameters of every call, which the compiler fills in with the caller's place.
const CALLER: &str = r#"[Compiler::CallerFilePath] string callerFile = "", [Compiler::CallerLineNumber] int callerLine = 0"#;

impl Namespace<'_> {
    pub fn resource(self, id: ResourceId) -> Json {
        let (resource, decl) = (&self.sdk.model[id], Decl::Resource(id));
        let name = self.declared(decl);
        let methods = resource.methods.iter().zip(self.sdk.names.methods(id));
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
            "caller": CALLER,
            "args_parameter": self.args_parameter(decl, &resource.inputs),
            "can_look_up": resource.kind == ResourceKind::Custom,
            "state": resource.state.map(|state| self.derived(Decl::Object(state), ARGS)),
            "outputs": self.outputs(Owner::Outputs(id), |it| !it.required),
            "methods": Vec::from_iter(methods.map(|(it, name)| self.callable(it.function, name))),
            "args": self.args(decl, Owner::Inputs(id), "Sdk::Args", Head::default().comment(summary)),
        })
    }

    pub fn function(self, id: FunctionId) -> Json {
        let decl = Decl::Function(id);
        let result = self.sdk.model[id].result.as_ref().map(|ty| self.value(ty));
        let mut context = self.callable(id, &self.declared(decl));
        context["output_name"] = self.derived(decl, OUTPUT).into();
        context["wait"] = (result
            .as_ref()
            .map_or("Wait".into(), |ty| format!("Wait<{ty}>")))
        .into();
        context["plain"] = result.as_deref().unwrap_or("void").into();
        context
    }

    fn args_parameter(self, decl: Decl, inputs: &[Property]) -> String {
        let args = self.derived(decl, ARGS);
        match inputs.iter().any(Property::must_be_given) {
            true => format!("{args} args"),
            false => format!("{args}? args = null"),
        }
    }

    fn callable(self, id: FunctionId, name: &str) -> Json {
        let (function, decl) = (&self.sdk.model[id], Decl::Function(id));
        let summary = format!("<summary>The arguments of <c>{name}</c>.</summary>");
        let summary = Head::default().comment(summary);
        let mut args = self.args(decl, Owner::Arguments(id), "Sdk::Args", summary);
        let (mut parameters, given, head) = match &function.positional {
            Some(positions) => {
                args["access"] = "internal".into();
                self.positional(id, positions)
            }
            None => {
                let parameter = self.args_parameter(decl, &function.inputs);
                (vec![parameter], "args".to_owned(), self.head(decl))
            }
        };
        parameters.push(format!("Pf::InvokeOptions? options = null, {CALLER}"));
        let token = quoted(&function.header.token);
        json!({
            "head": head.above_member(),
            "name": name,
            "parameters": parameters.join(", "),
            "call": format!("{token}, {given}, options, callerFile, callerLine"),
            "output": self.output(function.result.as_ref().unwrap_or(&Type::Any), false),
            "args": args,
        })
    }

    /// The parameters, the args that are made from them, and a head that describes them.
    fn positional(self, id: FunctionId, positions: &[usize]) -> (Vec<String>, String, Head) {
        let (inputs, decl) = (&self.sdk.model[id].inputs, Decl::Function(id));
        let variables = self.sdk.names.parameters(id);
        let properties = self.sdk.names.properties(Owner::Arguments(id));
        let first_default = positions_without_default(&self.sdk.model[id]).len();
        let (mut parameters, mut fields, mut head) = (Vec::new(), Vec::new(), self.head(decl));
        for (order, &at) in positions.iter().enumerate() {
            let (input, variable) = (&inputs[at], &variables[at]);
            let default = if order < first_default { "" } else { " = null" };
            parameters.push(format!("{} {variable}{default}", self.settable(input)));
            fields.push(format!("{} = {variable}", properties[at]));
            let name = format!(r#" name="{}""#, unescaped(variable));
            head = head.described("param", &name, input.description.as_deref().unwrap_or(""));
        }
        let args = format!(
            "new {} {{ {} }}",
            self.derived(decl, ARGS),
            fields.join(", ")
        );
        (parameters, args, head)
    }
}
