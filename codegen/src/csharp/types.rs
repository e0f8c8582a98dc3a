//! The three C# types that each schema type has: as a known value, as an input and as an output.
//!
//! Whatever is not the SDK's own is reached with `::`, which no name from a schema can shadow.

use pentaform_schema::{Decl, Type};

use super::rules::{ARGS, OPTIONAL_OUTPUT, OUTPUT};
use crate::layout::Sdk;
use crate::names::ModuleId;

/// The namespace in which types are being written.
#[derive(Clone, Copy)]
pub struct Namespace<'a> {
    pub sdk: &'a Sdk,
    pub module: ModuleId,
}

pub fn namespace(sdk: &Sdk, module: ModuleId) -> String {
    let module = sdk.names.module(module);
    let mut parts = vec![sdk.names.package(module.package).import.as_str()];
    parts.extend(module.path.iter().map(String::as_str));
    parts.join(".")
}

/// The type with null among its values.
pub fn nullable(ty: &str) -> String {
    format!("{}?", ty.trim_end_matches('?'))
}

impl<'a> Namespace<'a> {
    pub fn new(sdk: &'a Sdk, module: ModuleId) -> Self {
        Namespace { sdk, module }
    }

    /// A program's place, from which every type is named in full.
    pub fn outside(sdk: &'a Sdk) -> Self {
        Namespace::new(sdk, ModuleId::NONE)
    }

    pub fn declared(self, decl: Decl) -> String {
        self.qualified(decl, self.sdk.names.declaration(decl))
    }

    pub fn derived(self, decl: Decl, pattern: &str) -> String {
        self.qualified(decl, self.sdk.names.derived(decl, pattern))
    }

    fn qualified(self, decl: Decl, name: &str) -> String {
        match self.sdk.names.module_of(decl) {
            home if home == self.module => name.to_owned(),
            home => format!("global::{}.{name}", namespace(self.sdk, home)),
        }
    }

    pub fn value(self, ty: &Type) -> String {
        match ty {
            Type::Bool => "bool".into(),
            Type::Int => "long".into(),
            Type::Number => "double".into(),
            Type::String => "string".into(),
            Type::Any => "object?".into(),
            Type::Asset => "Pf::AssetOrArchive".into(),
            Type::Archive => "Pf::Archive".into(),
            Type::List(item) => format!("Immutable::ImmutableArray<{}>", self.value(item)),
            Type::Map(item) => {
                format!(
                    "Immutable::ImmutableSortedDictionary<string, {}>",
                    self.value(item)
                )
            }
            Type::Object(id) => self.declared(Decl::Object(*id)),
            Type::Enum(id) => self.declared(Decl::Enum(*id)),
            Type::Union(id) => self.declared(Decl::Union(*id)),
            Type::Resource(id) => format!("Pf::Reference<{}>", self.declared(Decl::Resource(*id))),
        }
    }

    pub fn input(self, ty: &Type) -> String {
        (self.special_input(ty)).unwrap_or_else(|| format!("Pf::Input<{}>", self.value(ty)))
    }

    /// C# applies one conversion at most, so what takes more than `Input<T>` does has its own class.
    pub fn special_input(self, ty: &Type) -> Option<String> {
        let collection = |class: &str, item: &Type| match self.special_input(item) {
            Some(input) => format!("Pf::{class}<{}, {input}>", self.value(item)),
            None => format!("Pf::{class}<{}>", self.value(item)),
        };
        Some(match ty {
            Type::Any => "object?".into(),
            Type::List(item) => collection("InputList", item),
            Type::Map(item) => collection("InputMap", item),
            Type::Union(id) => self.derived(Decl::Union(*id), ARGS),
            Type::Resource(id) => {
                format!("Pf::InputReference<{}>", self.declared(Decl::Resource(*id)))
            }
            _ => return None,
        })
    }

    pub fn output(self, ty: &Type, is_optional: bool) -> String {
        let prefix = if is_optional { "Optional" } else { "" };
        let collection = |class: &str, item: &Type, is_item_optional| {
            let (value, view) = (self.value(item), self.output(item, is_item_optional));
            format!("Pf::{prefix}{class}<{value}, {view}>")
        };
        match ty {
            Type::List(item) => collection("ListOutput", item, is_optional),
            Type::Map(item) => collection("MapOutput", item, true),
            Type::Object(id) if is_optional => self.derived(Decl::Object(*id), OPTIONAL_OUTPUT),
            Type::Object(id) => self.derived(Decl::Object(*id), OUTPUT),
            Type::Any if is_optional => "Pf::OptionalOutput<object>".into(),
            _ => format!("Pf::{prefix}Output<{}>", self.value(ty)),
        }
    }
}
