//! The signatures of constructors, methods and functions.

use pentaform_schema::{Decl, FunctionId, Property, ResourceId, ResourceKind, Type};

use super::rules::{ARGS, OUTPUT};
use super::types::Namespace;
use crate::layout::positions_without_default;
use crate::signature::Signature;

/// The last parameters of every call, which the compiler fills in with the caller's place.
pub const CALLER: &str = r#"[Compiler::CallerFilePath] string callerFile = "", [Compiler::CallerLineNumber] int callerLine = 0"#;

impl Namespace<'_> {
    pub fn constructor_signature(self, id: ResourceId) -> Signature {
        let decl = Decl::Resource(id);
        let args = self.args_parameter(decl, &self.sdk.model[id].inputs);
        let own = vec!["string name".to_owned(), args];
        signature(self.declared(decl), own, "Resource")
    }

    /// `Get` and `GetWith`, if the resource has them.
    pub fn look_up_signatures(self, id: ResourceId) -> [Option<Signature>; 2] {
        let resource = &self.sdk.model[id];
        if resource.kind != ResourceKind::Custom {
            return [None, None];
        }
        let look_up = |name: &str, state: Option<String>| {
            let mut own = vec!["string name".to_owned(), "Pf::Input<string> id".to_owned()];
            own.extend(state.map(|state| format!("{state} state")));
            let result = self.declared(Decl::Resource(id));
            signature(format!("static {result} {name}"), own, "Resource")
        };
        let state = (resource.state).map(|state| self.derived(Decl::Object(state), ARGS));
        [
            Some(look_up("Get", None)),
            state.map(|state| look_up("GetWith", Some(state))),
        ]
    }

    /// A function's plain form and its output form.
    pub fn function_signatures(self, id: FunctionId) -> [Signature; 2] {
        let (decl, result) = (Decl::Function(id), self.sdk.model[id].result.as_ref());
        let plain = result.map_or("void".to_owned(), |ty| self.value(ty));
        let forms = [
            (plain, self.declared(decl)),
            (self.result_output(id), self.derived(decl, OUTPUT)),
        ];
        forms.map(|(result, name)| self.call_signature(id, format!("static {result} {name}")))
    }

    pub fn method_signature(self, id: FunctionId, name: &str) -> Signature {
        self.call_signature(id, format!("{} {name}", self.result_output(id)))
    }

    pub fn result_output(self, id: FunctionId) -> String {
        let result = self.sdk.model[id].result.as_ref();
        self.output(result.unwrap_or(&Type::Any), false)
    }

    fn call_signature(self, id: FunctionId, head: String) -> Signature {
        let function = &self.sdk.model[id];
        let Some(positions) = &function.positional else {
            let args = self.args_parameter(Decl::Function(id), &function.inputs);
            return signature(head, vec![args], "Invoke");
        };
        let variables = self.sdk.names.parameters(id);
        let first_default = positions_without_default(function).len();
        let own = positions.iter().enumerate().map(|(order, &at)| {
            let (ty, variable) = (self.settable(&function.inputs[at]), &variables[at]);
            let default = if order < first_default { "" } else { " = null" };
            format!("{ty} {variable}{default}")
        });
        signature(head, own.collect(), "Invoke")
    }

    fn args_parameter(self, decl: Decl, inputs: &[Property]) -> String {
        let args = self.derived(decl, ARGS);
        match inputs.iter().any(Property::must_be_given) {
            true => format!("{args} args"),
            false => format!("{args}? args = null"),
        }
    }
}

fn signature(head: String, mut parameters: Vec<String>, options: &str) -> Signature {
    parameters.push(format!("Pf::{options}Options? options = null"));
    parameters.push(CALLER.to_owned());
    Signature {
        head: format!("public {head}"),
        parameters,
        tail: String::new(),
    }
}
