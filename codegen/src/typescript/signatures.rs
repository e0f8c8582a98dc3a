//! The signatures of constructors, methods and functions.

use pentaform_schema::{Decl, FunctionId, Property, ResourceId, ResourceKind, Type};

use super::rules::OUTPUT_FORM;
use super::types::{Side, Types};
use crate::layout::positions_without_default;
use crate::signature::Signature;

const NAME: &str = "name: string";
const OPTIONS: &str = "options?: $.ResourceOptions";

pub fn constructor(types: Types<'_>, id: ResourceId) -> Signature {
    let args = args(types, Decl::Resource(id), &types.sdk.model[id].inputs);
    Signature {
        head: "constructor".to_owned(),
        parameters: vec![NAME.to_owned(), args, OPTIONS.to_owned()],
        tail: String::new(),
    }
}

/// `get` and `getWith`, if the resource has them.
pub fn look_ups(types: Types<'_>, id: ResourceId) -> [Option<Signature>; 2] {
    let resource = &types.sdk.model[id];
    if resource.kind != ResourceKind::Custom {
        return [None, None];
    }
    let look_up = |name: &str, state: Option<String>| {
        let mut parameters = vec![NAME.to_owned(), "id: $.Input<string>".to_owned()];
        parameters.extend(state.map(|state| format!("state: {state}")));
        parameters.push(OPTIONS.to_owned());
        Signature {
            head: format!("static {name}"),
            parameters,
            tail: format!(": {}", types.sdk.names.declaration(Decl::Resource(id))),
        }
    };
    let state = (resource.state).map(|state| types.of(&Type::Object(state), Side::Args));
    [
        Some(look_up("get", None)),
        state.map(|state| look_up("getWith", Some(state))),
    ]
}

pub fn method(types: Types<'_>, id: FunctionId, name: &str) -> Signature {
    call(types, id, name.to_owned(), "$.Output")
}

/// A function's plain form and its output form.
pub fn forms(types: Types<'_>, id: FunctionId) -> [Signature; 2] {
    let (names, decl) = (&types.sdk.names, Decl::Function(id));
    let forms = [
        (names.declaration(decl), "globalThis.Promise"),
        (names.derived(decl, OUTPUT_FORM), "$.Output"),
    ];
    forms.map(|(name, wrapper)| call(types, id, format!("function {name}"), wrapper))
}

fn call(types: Types<'_>, id: FunctionId, head: String, wrapper: &str) -> Signature {
    let function = &types.sdk.model[id];
    let mut parameters = match &function.positional {
        Some(order) => positional(types, id, order),
        None => vec![args(types, Decl::Function(id), &function.inputs)],
    };
    parameters.push("options?: $.InvokeOptions".to_owned());
    let result = function.result.as_ref();
    let result = result.map_or("void".to_owned(), |ty| types.of(ty, Side::Value));
    Signature {
        head,
        parameters,
        tail: format!(": {wrapper}<{result}>"),
    }
}

fn args(types: Types<'_>, decl: Decl, inputs: &[Property]) -> String {
    let name = types.own_name(decl, Side::Args);
    match inputs.iter().any(Property::must_be_given) {
        true => format!("args: {name}"),
        false => format!("args?: {name}"),
    }
}

/// Only the parameters after the last required one can be left out.
fn positional(types: Types<'_>, id: FunctionId, order: &[usize]) -> Vec<String> {
    let inputs = &types.sdk.model[id].inputs;
    let names = types.sdk.names.parameters(id);
    let without_default = positions_without_default(&types.sdk.model[id]);
    let parameters = order.iter().map(|&at| {
        let (name, ty) = (&names[at], types.property_input(&inputs[at]));
        if inputs[at].must_be_given() {
            format!("{name}: {ty}")
        } else if without_default.contains(&at) {
            format!("{name}: {ty} | undefined")
        } else {
            format!("{name}?: {ty}")
        }
    });
    parameters.collect()
}
