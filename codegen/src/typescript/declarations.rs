//! Objects, enums and unions, as their templates need them.

use pentaform_schema::{Decl, EnumId, ObjectId, Owner, Property, UnionId};
use serde::Serialize;

use super::syntax::{Comment, literal_key, quoted};
use super::types::{Interface, Side, Types, constant};
use crate::layout::Sdk;

#[derive(Serialize)]
pub struct Object<'a> {
    interfaces: Vec<Interface<'a>>,
    constructor: Option<Constructor<'a>>,
}

/// The function that fills in a variant's constants. It has the name of the args.
#[derive(Serialize)]
struct Constructor<'a> {
    name: &'a str,
    keys: String,
    constants: String,
    is_args_optional: bool,
}

/// The properties that the object's constructor function fills in. With none, it has no function.
pub fn filled_in(sdk: &Sdk, id: ObjectId) -> Vec<&Property> {
    let is_input = sdk.is_input(Decl::Object(id));
    sdk.tags(id)
        .map(|(it, _)| it)
        .filter(|_| is_input)
        .collect()
}

/// The forms of a type that the SDK uses.
fn sides(sdk: &Sdk, decl: Decl) -> impl Iterator<Item = Side> {
    let value = sdk.is_output(decl).then_some(Side::Value);
    value
        .into_iter()
        .chain(sdk.is_input(decl).then_some(Side::Args))
}

pub fn object(types: Types<'_>, id: ObjectId) -> Object<'_> {
    let (decl, object) = (Decl::Object(id), &types.sdk.model[id]);
    let interface = |side| {
        let doc = Comment::of(&object.header).print("");
        types.interface(doc, types.own_name(decl, side), Owner::Object(id), side)
    };
    let filled = filled_in(types.sdk, id);
    let constructor = (!filled.is_empty()).then(|| {
        let constants = filled.iter().filter_map(|it| {
            let value = constant(it.constant.as_ref()?);
            Some(format!("{}: {value}", literal_key(&it.name)))
        });
        Constructor {
            name: types.own_name(decl, Side::Args),
            keys: Vec::from_iter(filled.iter().map(|it| quoted(&it.name))).join(" | "),
            constants: format!("{{ {} }}", Vec::from_iter(constants).join(", ")),
            is_args_optional: !object.properties.iter().any(Property::must_be_given),
        }
    });
    Object {
        interfaces: sides(types.sdk, decl).map(interface).collect(),
        constructor,
    }
}

#[derive(Serialize)]
pub struct Enum<'a> {
    doc: String,
    name: &'a str,
    base: String,
    members: Vec<EnumMember<'a>>,
}

#[derive(Serialize)]
struct EnumMember<'a> {
    doc: String,
    name: &'a str,
    value: String,
}

pub fn enumeration(types: Types<'_>, id: EnumId) -> Enum<'_> {
    let schema = &types.sdk.model[id];
    let members = schema.members.iter().zip(types.sdk.names.enum_members(id));
    let members = members.map(|(member, name)| EnumMember {
        doc: Comment::new(member.description.as_deref(), member.deprecation.as_deref()).print("  "),
        name,
        value: constant(&member.value),
    });
    Enum {
        doc: Comment::of(&schema.header).print(""),
        name: types.own_name(Decl::Enum(id), Side::Value),
        base: types.of(&schema.base, Side::Value),
        members: members.collect(),
    }
}

#[derive(Serialize)]
pub struct Union<'a> {
    aliases: Vec<Alias<'a>>,
}

#[derive(Serialize)]
struct Alias<'a> {
    name: &'a str,
    ty: String,
}

pub fn union(types: Types<'_>, id: UnionId) -> Union<'_> {
    let union = &types.sdk.model[id];
    let aliases = sides(types.sdk, Decl::Union(id)).map(|side| {
        let variants = union.variants.iter();
        Alias {
            name: types.own_name(Decl::Union(id), side),
            ty: Vec::from_iter(variants.map(|it| types.variant(union, it, side))).join(" | "),
        }
    });
    Union {
        aliases: aliases.collect(),
    }
}
