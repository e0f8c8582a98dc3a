//! Types as one module's declarations write them. `$` is the core's `base`.

use pentaform_schema::{Decl, Literal, Owner, Property, Type, UnionType, Variant};
use serde::Serialize;

use super::TYPESCRIPT;
use super::rules::ARGS;
use super::syntax::{Comment, key, quoted};
use crate::layout::Sdk;
use crate::names::ModuleId;
use crate::text::literal;

/// Every object literal has these, so an optional property of that name has to allow for them.
#[rustfmt::skip]
const INHERITED: &[&str] = &[
    "constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString",
    "toString", "valueOf",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    /// What a program gives: its parts may be outputs.
    Args,
    /// What a program reads.
    Value,
}

#[derive(Clone, Copy)]
pub struct Types<'a> {
    pub sdk: &'a Sdk,
    pub module: ModuleId,
}

#[derive(Serialize)]
pub struct Member {
    pub doc: String,
    pub key: String,
    pub ty: String,
}

#[derive(Serialize)]
pub struct Interface<'a> {
    doc: String,
    name: &'a str,
    members: Vec<Member>,
}

impl<'a> Types<'a> {
    pub fn input(self, ty: &Type) -> String {
        as_input(self.of(ty, Side::Args))
    }

    pub fn of(self, ty: &Type, side: Side) -> String {
        match (ty, side) {
            (Type::Bool, _) => "boolean".to_owned(),
            (Type::Int, _) => "$.Integer".to_owned(),
            (Type::Number, Side::Args) => "number | bigint".to_owned(),
            (Type::Number, Side::Value) => "number".to_owned(),
            (Type::String, _) => "string".to_owned(),
            (Type::Any, _) => "unknown".to_owned(),
            (Type::Asset, _) => "$.Asset | $.Archive".to_owned(),
            (Type::Archive, _) => "$.Archive".to_owned(),
            (Type::List(item), Side::Args) => format!("readonly {}[]", self.input(item)),
            (Type::List(item), Side::Value) if **item == Type::Asset => {
                format!("({})[]", self.of(item, side))
            }
            (Type::List(item), Side::Value) => format!("{}[]", self.of(item, side)),
            (Type::Map(item), Side::Args) => {
                format!("{{ readonly [key: string]: {} }}", self.input(item))
            }
            (Type::Map(item), Side::Value) => {
                format!("{{ [key: string]: {} }}", self.of(item, side))
            }
            (Type::Object(id), _) => self.named(Decl::Object(*id), side),
            (Type::Union(id), _) => self.named(Decl::Union(*id), side),
            (Type::Enum(id), _) => self.named(Decl::Enum(*id), Side::Value),
            (Type::Resource(id), _) => {
                let class = self.named(Decl::Resource(*id), Side::Value);
                match side {
                    Side::Args => format!("{class} | $.ResourceReference<{class}>"),
                    Side::Value => format!("$.ResourceReference<{class}>"),
                }
            }
        }
    }

    pub fn own_name(self, decl: Decl, side: Side) -> &'a str {
        match side {
            Side::Args => self.sdk.names.derived(decl, ARGS),
            Side::Value => self.sdk.names.declaration(decl),
        }
    }

    fn named(self, decl: Decl, side: Side) -> String {
        let (home, name) = (self.sdk.names.module_of(decl), self.own_name(decl, side));
        match home == self.module {
            true => name.to_owned(),
            false => format!("_{}.{name}", self.sdk.names.module(home).alias),
        }
    }

    /// In a union, an object has to say what tells it from the others.
    pub fn variant(self, union: &UnionType, variant: &Variant, side: Side) -> String {
        let ty = self.of(&variant.ty, side);
        let Type::Object(id) = variant.ty else {
            return ty;
        };
        let marks = self.sdk.model[id].properties.iter().filter_map(|it| {
            let is_tag = union.discriminator.as_ref() == Some(&it.name);
            let values = match &it.constant {
                Some(value) if is_tag || it.required => constant(value),
                None if is_tag && it.ty == Type::String && !variant.tags.is_empty() => {
                    Vec::from_iter(variant.tags.iter().map(|tag| quoted(tag))).join(" | ")
                }
                _ => return None,
            };
            (!it.output_only).then(|| format!("{}: {values}", key(&it.name)))
        });
        match Vec::from_iter(marks).join("; ") {
            marks if marks.is_empty() => ty,
            marks => format!("({ty} & {{ {marks} }})"),
        }
    }

    pub fn property(self, property: &Property, side: Side) -> String {
        let fixed = property.constant.as_ref().map(constant);
        fixed.unwrap_or_else(|| self.of(&property.ty, side))
    }

    pub fn property_input(self, property: &Property) -> String {
        as_input(self.property(property, Side::Args))
    }

    pub fn interface(self, doc: String, name: &'a str, owner: Owner, side: Side) -> Interface<'a> {
        let shown = self.sdk.properties(owner);
        let shown = shown.filter(|(_, it)| side == Side::Value || !it.output_only);
        let mut members = Vec::from_iter(shown.map(|(name, it)| self.member(it, name, side)));
        if self.sdk.model.properties(owner).is_empty() {
            // An interface with no member would take anything.
            members.push(Member {
                doc: String::new(),
                key: "[key: string]".to_owned(),
                ty: "never".to_owned(),
            });
        }
        Interface { doc, name, members }
    }

    fn member(self, property: &Property, name: &str, side: Side) -> Member {
        let (mut key, mut ty, is_required) = match side {
            Side::Args => (
                key(name),
                self.property_input(property),
                property.must_be_given(),
            ),
            Side::Value => (key(name), self.property(property, side), property.required),
        };
        let mut doc = comment(property, name);
        if !is_required {
            key.push('?');
        }
        if side == Side::Args {
            if !is_required {
                if INHERITED.contains(&name) {
                    ty += &format!(" | globalThis.Object[{}]", quoted(name));
                }
                // So that an unset setting can be passed on under `exactOptionalPropertyTypes`.
                ty += " | undefined";
            }
            doc = doc
                .with(default_note(property))
                .with((name == "__proto__").then(|| {
                    "In an object literal write `[\"__proto__\"]`: without brackets it is no key."
                        .into()
                }));
        }
        let doc = doc.print("  ");
        Member { doc, key, ty }
    }

    /// The properties of `owner` as outputs, for a resource or a package's config.
    pub fn outputs(self, owner: Owner) -> Vec<Member> {
        let output = |(name, property): (&str, &Property)| {
            let is_present = owner.always_has(property);
            let absent = if is_present { "" } else { " | undefined" };
            Member {
                doc: comment(property, name).print("  "),
                key: format!("readonly {}", key(name)),
                ty: format!("$.Output<{}{absent}>", self.property(property, Side::Value)),
            }
        };
        self.sdk.properties(owner).map(output).collect()
    }
}

fn as_input(ty: String) -> String {
    match ty.as_str() {
        "unknown" => ty,
        _ => format!("$.Input<{ty}>"),
    }
}

pub fn constant(value: &Literal) -> String {
    literal(value, TYPESCRIPT)
}

fn comment(property: &Property, name: &str) -> Comment {
    let renamed = (name != property.name).then(|| format!("The schema's `{}`.", property.name));
    let description = property.description.as_deref();
    Comment::new(description, property.deprecation.as_deref()).with(renamed)
}

fn default_note(property: &Property) -> Option<String> {
    let variables = property.default_env.iter();
    let variables = variables.map(|name| format!("the variable {}", quoted(name)));
    let sources = Vec::from_iter(variables.chain(property.default.iter().map(constant)));
    (!sources.is_empty()).then(|| format!("Default: {}.", sources.join(", or else ")))
}
