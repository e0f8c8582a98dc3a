//! Constructors, methods and functions.

use pentaform_schema::{Decl, FunctionId, ObjectId, Owner, Property, ResourceId};
use serde::Serialize;

use super::rules::{ARGS, CONSTRUCTOR, OUTPUT_FORM};
use super::types::{Absence, Types, or_none_unless};
use super::{PYTHON, docstring};
use crate::doc;
use crate::layout::{Sdk, positions_without_default};
use crate::signature::Signature;
use crate::text::{literal, quoted};

const RESOURCE_OPTIONS: &str = "opts: _pf.ResourceOptions | None = None";
const INVOKE_OPTIONS: &str = "opts: _pf.InvokeOptions | None = None";

/// A `def` whose body is one statement, which may end in a dictionary with an entry a line.
#[derive(Serialize, Default)]
pub struct Callable {
    decorators: Vec<String>,
    pub name: String,
    parameters: Vec<String>,
    returns: String,
    doc: String,
    opening: String,
    entries: Vec<String>,
    closing: &'static str,
}

impl Callable {
    pub fn signature(self) -> Signature {
        Signature {
            head: format!("def {}", self.name),
            parameters: self.parameters,
            tail: format!(" -> {}", self.returns),
        }
    }
}

type Inputs<'a> = Vec<(&'a str, &'a Property)>;

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    Output,
}

fn parameter(types: &mut Types, (name, property): (&str, &Property), form: Form) -> String {
    let annotation = match form {
        Form::Plain => types.given(&property.ty, 0),
        Form::Output => types.input(&property.ty),
    };
    let annotation = or_none_unless(property.must_be_given(), annotation);
    format!("{name}: {annotation}")
}

fn defaulted(types: &mut Types, input: (&str, &Property), form: Form) -> String {
    let default = if input.1.must_be_given() {
        ""
    } else {
        " = None"
    };
    parameter(types, input, form) + default
}

/// `*` and the keyword-only parameters, required ones first; nothing if there are none.
fn keywords(types: &mut Types, inputs: &Inputs, form: Form, last: Option<&str>) -> Vec<String> {
    let mut inputs = inputs.clone();
    inputs.sort_by_key(|(_, property)| !property.must_be_given());
    let parameters = inputs.into_iter().map(|it| defaulted(types, it, form));
    let mut parameters: Vec<String> = parameters.chain(last.map(str::to_owned)).collect();
    if !parameters.is_empty() {
        parameters.insert(0, "*".to_owned());
    }
    parameters
}

fn function_parameters(
    types: &mut Types,
    id: FunctionId,
    form: Form,
    last: Option<&str>,
) -> Vec<String> {
    let function = &types.sdk.model[id];
    let inputs: Inputs = types.sdk.properties(Owner::Arguments(id)).collect();
    let order = function.positional.as_deref().unwrap_or_default();
    let without_default = positions_without_default(function);
    let mut parameters: Vec<String> = (order.iter())
        .map(|at| match without_default.contains(at) {
            true => parameter(types, inputs[*at], form),
            false => defaulted(types, inputs[*at], form),
        })
        .collect();
    let rest = (0..inputs.len()).filter(|at| !order.contains(at));
    parameters.extend(keywords(
        types,
        &rest.map(|at| inputs[at]).collect(),
        form,
        last,
    ));
    parameters
}

fn wire_entries(inputs: &Inputs) -> Vec<String> {
    let entry = |(name, it): &(&str, &Property)| format!("{}: {name}", quoted(&it.name, PYTHON));
    inputs.iter().map(entry).collect()
}

/// Our own name for a positional parameter, which gives way to a property's.
fn own_parameter(name: &str, inputs: &Inputs) -> String {
    match inputs.iter().any(|(taken, _)| *taken == name) {
        true => format!("_{name}"),
        false => name.to_owned(),
    }
}

pub fn constructor(types: &mut Types, id: ResourceId) -> Callable {
    let inputs = types.sdk.properties(Owner::Inputs(id));
    let inputs: Inputs = inputs.filter(|(_, it)| !it.output_only).collect();
    let (receiver, name) = (
        own_parameter("self", &inputs),
        own_parameter("name", &inputs),
    );
    let mut parameters = vec![
        receiver.clone(),
        format!("{name}: {}", types.builtin("str")),
        "/".to_owned(),
    ];
    parameters.extend(keywords(
        types,
        &inputs,
        Form::Output,
        Some(RESOURCE_OPTIONS),
    ));
    let mut doc = docstring::arguments(inputs.iter().copied());
    if !doc.is_empty() {
        doc.insert_str(0, "Declares one, with a logical name.\n\n");
    }
    Callable {
        name: "__init__".to_owned(),
        parameters,
        returns: "None".to_owned(),
        doc: docstring::literal(&doc, 8),
        opening: format!("{receiver}._declare({name}, opts, {{"),
        entries: wire_entries(&inputs),
        closing: "})",
        ..Callable::default()
    }
}

/// The core's `get`, which every custom resource inherits.
pub fn inherited_get() -> Callable {
    let parameters = [
        "cls",
        "name: str",
        "id: _pf.Input[str]",
        "*",
        RESOURCE_OPTIONS,
    ];
    Callable {
        name: "get".to_owned(),
        parameters: parameters.map(str::to_owned).into(),
        returns: "_t.Self".to_owned(),
        ..Callable::default()
    }
}

pub fn get_with(types: &mut Types, state: ObjectId) -> Callable {
    let text = types.builtin("str");
    let doc = "Reads an existing resource by its id and what else is known of it.";
    Callable {
        decorators: vec![types.builtin("classmethod")],
        name: "get_with".to_owned(),
        parameters: vec![
            "cls".to_owned(),
            format!("name: {text}"),
            format!("id: _pf.Input[{text}]"),
            format!("state: {}", types.derived(Decl::Object(state), ARGS)),
            "*".to_owned(),
            RESOURCE_OPTIONS.to_owned(),
        ],
        returns: "_t.Self".to_owned(),
        doc: docstring::literal(doc, 8),
        opening: "return cls._look_up(name, id, state, opts)".to_owned(),
        ..Callable::default()
    }
}

/// What a method and both forms of a function share. `opts` is an expression.
fn invocation(
    types: &mut Types,
    id: FunctionId,
    form: Form,
    opts: &str,
    indent: usize,
) -> Callable {
    let function = &types.sdk.model[id];
    let inputs: Inputs = types.sdk.properties(Owner::Arguments(id)).collect();
    let result = function.result.as_ref();
    let value = result.map_or("None".to_owned(), |ty| types.value(ty));
    let (helper, returns) = match (form, result) {
        (Form::Plain, _) => ("_rt.call", value.clone()),
        (Form::Output, None) => ("_rt.call_output", "_pf.Output[None]".to_owned()),
        (Form::Output, Some(ty)) => ("_rt.call_output", types.output(ty, Absence::Never)),
    };
    let deprecation = function.header.deprecation.iter().map(|text| {
        let message = quoted(&doc::line(text, PYTHON), PYTHON);
        format!("_rt.deprecated({message})")
    });
    let doc = docstring::paragraphs([
        docstring::of_header(&function.header),
        docstring::arguments(inputs.iter().copied()),
    ]);
    let token = quoted(&function.header.token, PYTHON);
    let keyword = if returns == "None" { "" } else { "return " };
    Callable {
        decorators: deprecation.collect(),
        returns,
        doc: docstring::literal(&doc, indent),
        opening: format!("{keyword}{helper}({token}, {value}, {opts}, {{"),
        entries: wire_entries(&inputs),
        closing: "})",
        ..Callable::default()
    }
}

pub fn method(types: &mut Types, name: &str, id: FunctionId) -> Callable {
    let inputs: Inputs = types.sdk.properties(Owner::Arguments(id)).collect();
    let receiver = own_parameter("self", &inputs);
    let mut method = invocation(types, id, Form::Output, "None", 8);
    method.name = name.to_owned();
    method.entries.push(format!("\"__self__\": {receiver}"));
    method.parameters.push(receiver);
    (method.parameters).extend(function_parameters(types, id, Form::Output, None));
    method
}

/// A function's plain form and its output form.
pub fn forms(types: &mut Types, id: FunctionId) -> [Callable; 2] {
    let (names, decl) = (&types.sdk.names, Decl::Function(id));
    let forms = [
        (Form::Plain, names.declaration(decl)),
        (Form::Output, names.derived(decl, OUTPUT_FORM)),
    ];
    forms.map(|(form, name)| Callable {
        name: name.to_owned(),
        parameters: function_parameters(types, id, form, Some(INVOKE_OPTIONS)),
        ..invocation(types, id, form, "opts", 4)
    })
}

/// Whether the object is a union's variant with constants that a function fills in.
pub fn has_constructor(sdk: &Sdk, id: ObjectId) -> bool {
    sdk.tags(id).next().is_some()
}

pub fn variant(types: &mut Types, id: ObjectId) -> Option<Callable> {
    let (sdk, decl) = (types.sdk, Decl::Object(id));
    if !has_constructor(sdk, id) {
        return None;
    }
    let fields = || {
        sdk.properties(Owner::Object(id))
            .filter(|(_, it)| !it.output_only)
    };
    let inputs: Inputs = fields().filter(|(_, it)| it.constant.is_none()).collect();
    let entries = fields().map(|(name, property)| match &property.constant {
        Some(value) => format!("\"{name}\": {}", literal(value, PYTHON)),
        None => format!("\"{name}\": {name}"),
    });
    let args = sdk.names.derived(decl, ARGS);
    let doc = docstring::paragraphs([
        format!("Makes a `{args}` with its tag filled in."),
        docstring::arguments(inputs.iter().copied()),
    ]);
    Some(Callable {
        name: sdk.names.derived(decl, CONSTRUCTOR).to_owned(),
        parameters: keywords(types, &inputs, Form::Output, None),
        returns: args.to_owned(),
        doc: docstring::literal(&doc, 4),
        opening: "return {".to_owned(),
        entries: entries.collect(),
        closing: "}",
        ..Callable::default()
    })
}
