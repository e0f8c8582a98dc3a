//! What all parts of one package's lowering share: paths and types.

use pentaform_schema::{Decl, Model, Owner, PackageId, Property, Type};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::syntax::{attributes, ident};
use crate::layout::Sdk;
use crate::names::{ModuleId, Names};

/// The types of properties that are in scope everywhere.
const PRELUDE: [&str; 2] = ["String", "Vec"];

pub struct Lowering<'a> {
    pub sdk: &'a Sdk,
    pub model: &'a Model,
    pub names: &'a Names,
    pub package: PackageId,
    /// On a reference page names have no path, and args no type parameters.
    pub is_for_readers: bool,
    /// The module whose file is being written. The files `config` and `unset` are of none.
    module: Option<ModuleId>,
    /// Whether that module declares a name of [`PRELUDE`].
    hides_prelude: bool,
}

/// How a file spells the names in a type.
pub trait Scope {
    /// A name from the core or the standard library.
    fn builtin(&self, name: &'static str) -> TokenStream;

    fn declared(&self, decl: Decl) -> TokenStream;

    /// The type of a known value.
    fn ty(&self, ty: &Type) -> TokenStream {
        let generic = |name, arguments: TokenStream| {
            let name = self.builtin(name);
            quote!(#name<#arguments>)
        };
        match ty {
            Type::Bool => quote!(bool),
            Type::Int => quote!(i64),
            Type::Number => quote!(f64),
            Type::String => self.builtin("String"),
            Type::Any => self.builtin("Value"),
            Type::Asset => self.builtin("Asset"),
            Type::Archive => self.builtin("Archive"),
            Type::List(element) => generic("Vec", self.ty(element)),
            Type::Map(element) => {
                let (key, value) = (self.builtin("String"), self.ty(element));
                generic("BTreeMap", quote!(#key, #value))
            }
            Type::Object(id) => self.declared(Decl::Object(*id)),
            Type::Enum(id) => self.declared(Decl::Enum(*id)),
            Type::Union(id) => self.declared(Decl::Union(*id)),
            Type::Resource(id) => generic("Reference", self.declared(Decl::Resource(*id))),
        }
    }
}

impl Scope for Lowering<'_> {
    fn builtin(&self, name: &'static str) -> TokenStream {
        let is_in_scope = PRELUDE.contains(&name) && !self.hides_prelude;
        let name = ident(name);
        match is_in_scope {
            true => quote!(#name),
            false => quote!(rt::#name),
        }
    }

    fn declared(&self, decl: Decl) -> TokenStream {
        self.path(decl, self.names.declaration(decl))
    }
}

/// `name` in the module of `decl`, from the root of its crate.
pub fn path_in_crate(names: &Names, decl: Decl, name: &str) -> TokenStream {
    let modules = names.module(names.module_of(decl)).path.iter();
    let parts = modules.map(String::as_str).chain([name]).map(ident);
    quote!(#(#parts)::*)
}

/// Whether generated code has a type parameter of this name: `S`, `P`, `P0` and so on.
fn is_type_parameter(name: &str) -> bool {
    matches!(
        name.trim_end_matches(|it: char| it.is_ascii_digit()),
        "P" | "S"
    )
}

impl<'a> Lowering<'a> {
    pub fn new(sdk: &'a Sdk, package: PackageId) -> Self {
        Lowering {
            sdk,
            model: &sdk.model,
            names: &sdk.names,
            package,
            is_for_readers: false,
            module: None,
            hides_prelude: false,
        }
    }

    /// For the file of `module`.
    pub fn in_module(&self, module: ModuleId) -> Self {
        let mut declared = self.sdk.module(module).declarations.iter();
        Lowering {
            module: Some(module),
            hides_prelude: declared.any(|&it| PRELUDE.contains(&self.names.declaration(it))),
            ..*self
        }
    }

    /// What leads from this file to the package's root. It is not `crate::`, so that a build script
    /// can put the SDK in any module.
    pub fn root(&self) -> TokenStream {
        let depth = (self.module).map_or(1, |module| self.names.module(module).path.len());
        std::iter::repeat_with(|| quote!(super::))
            .take(depth)
            .collect()
    }

    /// The path of `name` in the module of `decl`, which nothing can shadow.
    pub fn path(&self, decl: Decl, name: &str) -> TokenStream {
        let package = self.model.header(decl).package;
        if self.is_for_readers || self.module == Some(self.names.module_of(decl)) {
            let is_hidden = !self.is_for_readers && is_type_parameter(name);
            let name = ident(name);
            return match is_hidden {
                true => quote!(self::#name),
                false => quote!(#name),
            };
        }
        let path = path_in_crate(self.names, decl, name);
        if package == self.package {
            let root = self.root();
            quote!(#root #path)
        } else {
            let root = ident(&self.names.package(package).import);
            quote!(::#root::#path)
        }
    }

    pub fn name(&self, decl: Decl) -> Ident {
        ident(self.names.declaration(decl))
    }

    pub fn attributes(&self, decl: Decl) -> TokenStream {
        let header = self.model.header(decl);
        attributes(&header.description, &header.deprecation)
    }

    pub fn properties(
        &self,
        owner: Owner,
    ) -> impl Iterator<Item = (Ident, &'a Property)> + use<'a> {
        (self.sdk.properties(owner)).map(|(name, property)| (ident(name), property))
    }
}
