//! Resources, their methods and functions, as their templates need them.

use pentaform_schema::{Decl, FunctionId, Owner, Property, ResourceId, ResourceKind, Type};
use serde::Serialize;

use super::rules::OUTPUT_FORM;
use super::syntax::{Comment, list, quoted};
use super::types::{Interface, Member, Side, Types};
use crate::layout::positions_without_default;

#[derive(Serialize)]
pub struct Resource<'a> {
    doc: String,
    name: &'a str,
    token: String,
    base: &'static str,
    factory: &'static str,
    args: Interface<'a>,
    args_parameter: String,
    has_get: bool,
    state: Option<String>,
    outputs: Vec<Member>,
    output_keys: String,
    methods: Vec<Call<'a>>,
}

/// A function or a method.
#[derive(Serialize)]
pub struct Call<'a> {
    doc: String,
    name: &'a str,
    token: String,
    args: Option<Interface<'a>>,
    parameters: Vec<String>,
    /// The schema names of the parameters, where arguments come one by one.
    keys: Option<String>,
    result: String,
}

#[derive(Serialize)]
pub struct Function<'a> {
    #[serde(flatten)]
    call: Call<'a>,
    output_name: &'a str,
    output_doc: String,
}

pub fn resource(types: Types<'_>, id: ResourceId) -> Resource<'_> {
    let (names, resource) = (&types.sdk.names, &types.sdk.model[id]);
    let name = names.declaration(Decl::Resource(id));
    let (base, factory) = match resource.kind {
        ResourceKind::Custom => ("CustomResource", "custom"),
        ResourceKind::Component => ("Resource", "component"),
        ResourceKind::Provider => ("ProviderResource", "provider"),
    };
    let has_get = resource.kind == ResourceKind::Custom;
    let state = resource.state.filter(|_| has_get);
    let outputs = resource.outputs.iter();
    let output_keys = outputs.zip(names.properties(Owner::Outputs(id)));
    let output_keys = output_keys.map(|(output, name)| match output.name == *name {
        true => quoted(name),
        false => list([quoted(name), quoted(&output.name)]),
    });
    let methods = resource.methods.iter().zip(names.methods(id));
    let methods = methods.map(|(method, name)| call(types, method.function, name, "  "));
    let (args, args_parameter) = args(types, Decl::Resource(id), Owner::Inputs(id), name);
    Resource {
        doc: Comment::of(&resource.header).print(""),
        name,
        token: quoted(&resource.header.token),
        base,
        factory,
        args,
        args_parameter,
        has_get,
        state: state.map(|state| types.of(&Type::Object(state), Side::Args)),
        outputs: types.outputs(Owner::Outputs(id)),
        output_keys: list(output_keys),
        methods: methods.collect(),
    }
}

pub fn function(types: Types<'_>, id: FunctionId) -> Function<'_> {
    let (decl, names) = (Decl::Function(id), &types.sdk.names);
    let name = names.declaration(decl);
    let deprecation = types.sdk.model[id].header.deprecation.as_deref();
    let summary = format!("`{name}` as an output, for arguments that come from resources.");
    Function {
        call: call(types, id, name, ""),
        output_name: names.derived(decl, OUTPUT_FORM),
        output_doc: Comment::new(None, deprecation).with([summary]).print(""),
    }
}

fn call<'a>(types: Types<'a>, id: FunctionId, name: &'a str, indent: &str) -> Call<'a> {
    let function = &types.sdk.model[id];
    let (args, parameters, keys) = match &function.positional {
        Some(order) => {
            let keys = order.iter().map(|&at| quoted(&function.inputs[at].name));
            (None, positional(types, id, order), Some(list(keys)))
        }
        None => {
            let (args, parameter) = args(types, Decl::Function(id), Owner::Arguments(id), name);
            (Some(args), vec![parameter], None)
        }
    };
    let result = function.result.as_ref();
    Call {
        doc: Comment::of(&function.header).print(indent),
        name,
        token: quoted(&function.header.token),
        args,
        parameters,
        keys,
        result: result.map_or("void".to_owned(), |ty| types.of(ty, Side::Value)),
    }
}

/// The interface of the args that `taker` takes, and the parameter for them.
fn args<'a>(types: Types<'a>, decl: Decl, owner: Owner, taker: &str) -> (Interface<'a>, String) {
    let name = types.own_name(decl, Side::Args);
    let mut properties = types.sdk.model.properties(owner).iter();
    let parameter = match properties.any(Property::must_be_given) {
        true => format!("args: {name}"),
        false => format!("args?: {name}"),
    };
    let doc = Comment::default().with([format!("What `{taker}` takes.")]);
    let interface = types.interface(doc.print(""), name, owner, Side::Args);
    (interface, parameter)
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
