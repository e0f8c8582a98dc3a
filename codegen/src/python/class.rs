//! Resources, objects, enums and package configuration as classes.

use pentaform_schema::{
    Decl, EnumId, ObjectId, Owner, PackageId, Property, ResourceId, ResourceKind, Type,
};
use serde::Serialize;

use super::callable::{self, Callable};
use super::rules::{ARGS, OUTPUT};
use super::types::{Types, or_none_unless};
use super::{PYTHON, docstring};
use crate::doc;
use crate::layout::Sdk;
use crate::text::{literal, quoted};

#[derive(Serialize)]
pub struct Class {
    pub name: String,
    deprecation: Option<String>,
    bases: String,
    doc: String,
    members: Vec<Member>,
    methods: Vec<Callable>,
}

#[derive(Serialize)]
struct Member {
    line: String,
    doc: String,
}

impl Member {
    fn new(line: String, doc: &str) -> Member {
        let doc = docstring::literal(doc, 4);
        Member { line, doc }
    }
}

impl Class {
    fn new(name: &str, bases: &str, doc: &str, mut members: Vec<Member>) -> Class {
        if doc.is_empty() && members.is_empty() {
            members.push(Member::new("pass".to_owned(), ""));
        }
        let gap = if doc.is_empty() || members.is_empty() {
            ""
        } else {
            "\n"
        };
        Class {
            name: name.to_owned(),
            deprecation: None,
            bases: bases.to_owned(),
            doc: docstring::literal(doc, 4) + gap,
            members,
            methods: Vec::new(),
        }
    }
}

fn attribute(name: &str, annotation: &str, property: &Property) -> Member {
    let doc = docstring::of_property(property);
    Member::new(format!("{name}: {annotation}"), &doc)
}

/// The schema's names for the attributes, in their order.
fn wire_names(sdk: &Sdk, owner: Owner) -> Option<Member> {
    let properties = sdk.model.properties(owner).iter();
    let names: Vec<String> = properties.map(|it| quoted(&it.name, PYTHON)).collect();
    let tuple = match &names[..] {
        [] => return None,
        [only] => format!("_wire = ({only},)"),
        _ => format!("_wire = ({})", names.join(", ")),
    };
    Some(Member::new(tuple, ""))
}

fn output_attributes(types: &mut Types, owner: Owner) -> Vec<Member> {
    types
        .sdk
        .properties(owner)
        .map(|(name, property)| attribute(name, &types.output_field(owner, property), property))
        .collect()
}

pub fn resource(types: &mut Types, id: ResourceId) -> Class {
    let sdk = types.sdk;
    let resource = &sdk.model[id];
    let base = match resource.kind {
        ResourceKind::Custom => "_pf.CustomResource",
        ResourceKind::Component => "_pf.Resource",
        ResourceKind::Provider => "_pf.ProviderResource",
    };
    let token = format!("_token = {}", quoted(&resource.header.token, PYTHON));
    let mut members = output_attributes(types, Owner::Outputs(id));
    members.push(Member::new(token, ""));
    members.extend(wire_names(sdk, Owner::Outputs(id)));

    let mut methods = vec![callable::constructor(types, id)];
    let state = resource
        .state
        .filter(|_| resource.kind == ResourceKind::Custom);
    methods.extend(state.map(|state| callable::get_with(types, state)));
    let named = sdk.names.methods(id).iter().zip(&resource.methods);
    methods.extend(named.map(|(name, method)| callable::method(types, name, method.function)));

    let name = sdk.names.declaration(Decl::Resource(id));
    let deprecation = resource.header.deprecation.as_ref();
    Class {
        deprecation: deprecation.map(|text| quoted(&doc::line(text, PYTHON), PYTHON)),
        methods,
        ..Class::new(name, base, &docstring::of_header(&resource.header), members)
    }
}

/// The TypedDict that an object is written as.
pub fn args(types: &mut Types, id: ObjectId) -> Class {
    let sdk = types.sdk;
    let inputs = sdk
        .properties(Owner::Object(id))
        .filter(|(_, it)| !it.output_only);
    let members = inputs.map(|(name, property)| {
        let annotation = if property.constant.is_some() && sdk.is_variant(id) {
            format!("_t.Required[{}]", types.tag(property))
        } else if property.must_be_given() {
            format!("_t.Required[{}]", types.input(&property.ty))
        } else {
            or_none_unless(false, types.input(&property.ty))
        };
        attribute(name, &annotation, property)
    });
    let name = sdk.names.derived(Decl::Object(id), ARGS);
    let doc = docstring::of_header(&sdk.model[id].header);
    Class::new(name, "_t.TypedDict, total=False", &doc, members.collect())
}

/// An object as a callback gets it.
pub fn value(types: &mut Types, id: ObjectId) -> Class {
    let (sdk, owner) = (types.sdk, Owner::Object(id));
    let members = sdk
        .properties(owner)
        .map(|(name, property)| attribute(name, &types.value_field(property), property))
        .chain(wire_names(sdk, owner));
    let name = sdk.names.declaration(Decl::Object(id));
    let doc = docstring::of_header(&sdk.model[id].header);
    Class::new(name, "_rt.Object", &doc, members.collect())
}

/// An output of an object, with an output for each field.
pub fn output(types: &mut Types, id: ObjectId) -> Class {
    let (sdk, decl) = (types.sdk, Decl::Object(id));
    let value = sdk.names.declaration(decl);
    let base = format!("_rt.ObjectOutput[{value}, _rt.Absent]");
    let members = output_attributes(types, Owner::Object(id));
    Class::new(sdk.names.derived(decl, OUTPUT), &base, "", members)
}

pub fn enumeration(types: &Types, id: EnumId) -> Class {
    let sdk = types.sdk;
    let declared = &sdk.model[id];
    let bases = match declared.base {
        Type::String => "_enum.StrEnum".to_owned(),
        Type::Int => "_enum.IntEnum".to_owned(),
        Type::Number => format!("{}, _enum.Enum", types.builtin("float")),
        _ => "_enum.Enum".to_owned(),
    };
    let members = (sdk.names.enum_members(id).iter().zip(&declared.members)).map(|(name, it)| {
        let line = format!("{name} = {}", literal(&it.value, PYTHON));
        Member::new(line, &docstring::text(&it.description, &it.deprecation))
    });
    let doc = docstring::of_header(&declared.header);
    Class::new(
        sdk.names.declaration(Decl::Enum(id)),
        &bases,
        &doc,
        members.collect(),
    )
}

pub fn config(types: &mut Types, id: PackageId) -> Class {
    let (sdk, owner) = (types.sdk, Owner::Config(id));
    let package = format!("_package = {}", quoted(&sdk.model[id].name, PYTHON));
    let mut members = output_attributes(types, owner);
    members.push(Member::new(package, ""));
    members.extend(wire_names(sdk, owner));
    let doc = "The package's settings in the stack's configuration.";
    Class::new("_Config", "_rt.PackageConfig", doc, members)
}
