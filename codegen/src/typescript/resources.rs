//! Resources, their methods and functions, as their templates need them.

use pentaform_schema::{Decl, FunctionId, Owner, ResourceId, ResourceKind};
use serde::Serialize;

use super::rules::OUTPUT_FORM;
use super::signatures;
use super::syntax::{Comment, list, quoted};
use super::types::{Interface, Member, Side, Types};
use crate::signature::Signature;

#[derive(Serialize)]
pub struct Resource<'a> {
    doc: String,
    name: &'a str,
    token: String,
    base: &'static str,
    factory: &'static str,
    args: Interface<'a>,
    constructor: Signature,
    get: Option<Signature>,
    get_with: Option<Signature>,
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
    signature: Signature,
    /// The schema names of the parameters, where arguments come one by one.
    keys: Option<String>,
}

#[derive(Serialize)]
pub struct Function<'a> {
    #[serde(flatten)]
    call: Call<'a>,
    output_name: &'a str,
    output_doc: String,
    output_signature: Signature,
}

pub fn resource(types: Types<'_>, id: ResourceId) -> Resource<'_> {
    let (names, resource) = (&types.sdk.names, &types.sdk.model[id]);
    let name = names.declaration(Decl::Resource(id));
    let (base, factory) = match resource.kind {
        ResourceKind::Custom => ("CustomResource", "custom"),
        ResourceKind::Component => ("Resource", "component"),
        ResourceKind::Provider => ("ProviderResource", "provider"),
    };
    let [get, get_with] = signatures::look_ups(types, id);
    let outputs = types.sdk.properties(Owner::Outputs(id));
    let output_keys = outputs.map(|(name, output)| match output.name == name {
        true => quoted(name),
        false => list([quoted(name), quoted(&output.name)]),
    });
    let methods = resource.methods.iter().zip(names.methods(id));
    let methods = methods.map(|(method, name)| {
        let signature = signatures::method(types, method.function, name);
        call(types, method.function, name, signature, "  ")
    });
    Resource {
        doc: Comment::of(&resource.header).print(""),
        name,
        token: quoted(&resource.header.token),
        base,
        factory,
        args: args(types, Decl::Resource(id), Owner::Inputs(id), name),
        constructor: signatures::constructor(types, id),
        get,
        get_with,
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
    let [signature, output_signature] = signatures::forms(types, id);
    Function {
        call: call(types, id, name, signature, ""),
        output_signature,
        output_name: names.derived(decl, OUTPUT_FORM),
        output_doc: Comment::new(None, deprecation).with([summary]).print(""),
    }
}

fn call<'a>(
    types: Types<'a>,
    id: FunctionId,
    name: &'a str,
    signature: Signature,
    indent: &str,
) -> Call<'a> {
    let function = &types.sdk.model[id];
    let key = |&at: &usize| quoted(&function.inputs[at].name);
    let keys = (function.positional.as_ref()).map(|order| list(order.iter().map(key)));
    Call {
        doc: Comment::of(&function.header).print(indent),
        name,
        token: quoted(&function.header.token),
        args: (keys.is_none()).then(|| args(types, Decl::Function(id), Owner::Arguments(id), name)),
        signature,
        keys,
    }
}

/// The interface of the args that `taker` takes.
fn args<'a>(types: Types<'a>, decl: Decl, owner: Owner, taker: &str) -> Interface<'a> {
    let name = types.own_name(decl, Side::Args);
    let doc = Comment::default().with([format!("What `{taker}` takes.")]);
    types.interface(doc.print(""), name, owner, Side::Args)
}
