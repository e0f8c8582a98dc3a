//! The signatures of constructors, methods and functions.

use pentaform_schema::{Decl, FunctionId, ObjectId, Resource, ResourceId, ResourceKind, Type};

use super::rules::{ARGS, GET, GET_WITH, NEW, OUTPUT};
use super::source::Source;
use crate::signature::Signature;

const CONTEXT: &str = "ctx *pf.Context";

/// The pattern of each look-up's name, and the state that it takes.
pub fn look_ups(resource: &Resource) -> Vec<(&'static str, Option<ObjectId>)> {
    let with_state = resource.state.map(|state| (GET_WITH, Some(state)));
    match resource.kind {
        ResourceKind::Custom => [(GET, None)].into_iter().chain(with_state).collect(),
        _ => Vec::new(),
    }
}

impl Source<'_> {
    pub(super) fn constructor_signature(&mut self, id: ResourceId) -> Signature {
        let args = format!("args {}", self.derived(Decl::Resource(id), ARGS));
        self.making(id, NEW, vec![args])
    }

    pub(super) fn look_up_signature(
        &mut self,
        id: ResourceId,
        pattern: &str,
        state: Option<ObjectId>,
    ) -> Signature {
        let mut own = vec!["id pf.Input[string]".to_owned()];
        own.extend(state.map(|it| format!("state {}", self.derived(Decl::Object(it), ARGS))));
        self.making(id, pattern, own)
    }

    fn making(&mut self, id: ResourceId, pattern: &str, own: Vec<String>) -> Signature {
        let mut parameters = vec![CONTEXT.to_owned(), "name string".to_owned()];
        parameters.extend(own);
        parameters.push("opts ...pf.ResourceOption".to_owned());
        Signature {
            head: format!("func {}", self.derived(Decl::Resource(id), pattern)),
            parameters,
            tail: format!(" *{}", self.name(Decl::Resource(id))),
        }
    }

    /// A function's plain form and its output form.
    pub(super) fn function_signatures(&mut self, id: FunctionId) -> [Signature; 2] {
        let decl = Decl::Function(id);
        let mut parameters = self.call_parameters(id);
        parameters.push("opts ...pf.InvokeOption".to_owned());
        let plain = match &self.sdk.model[id].result {
            Some(ty) => format!("({}, error)", self.plain(ty)),
            None => "error".to_owned(),
        };
        let forms = [
            (self.name(decl), plain),
            (self.derived(decl, OUTPUT), self.result_output(id)),
        ];
        forms.map(|(name, result)| Signature {
            head: format!("func {name}"),
            parameters: parameters.clone(),
            tail: format!(" {result}"),
        })
    }

    pub(super) fn method_signature(
        &mut self,
        id: FunctionId,
        receiver: ResourceId,
        name: &str,
    ) -> Signature {
        Signature {
            head: format!("func (r *{}) {name}", self.name(Decl::Resource(receiver))),
            parameters: self.call_parameters(id),
            tail: format!(" {}", self.result_output(id)),
        }
    }

    pub(super) fn result_output(&mut self, id: FunctionId) -> String {
        let result = self.sdk.model[id].result.as_ref();
        self.output(result.unwrap_or(&Type::Any), false)
    }

    fn call_parameters(&mut self, id: FunctionId) -> Vec<String> {
        let function = &self.sdk.model[id];
        let mut parameters = vec![CONTEXT.to_owned()];
        match &function.positional {
            Some(order) => {
                let names = self.sdk.names.parameters(id);
                parameters.extend(
                    order.iter().map(|&at| {
                        format!("{} {}", names[at], self.input(&function.inputs[at].ty))
                    }),
                );
            }
            None => parameters.push(format!("args {}", self.derived(Decl::Function(id), ARGS))),
        }
        parameters
    }
}
