//! What all parts of one package's lowering share: paths, types and getters.

use pentaform_schema::{Decl, Model, Owner, PackageId, Property, Type};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::syntax::{attributes, ident, string};
use crate::layout::Sdk;
use crate::names::Names;

pub struct Lowering<'a> {
    pub sdk: &'a Sdk,
    pub model: &'a Model,
    pub names: &'a Names,
    pub package: PackageId,
    /// On a reference page names have no path, and args no type parameters.
    pub is_for_readers: bool,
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
        let name = ident(name);
        quote!(rt::#name)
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

impl<'a> Lowering<'a> {
    pub fn new(sdk: &'a Sdk, package: PackageId) -> Self {
        Lowering {
            sdk,
            model: &sdk.model,
            names: &sdk.names,
            package,
            is_for_readers: false,
        }
    }

    /// The absolute path of `name` in the module of `decl`, which nothing can shadow.
    pub fn path(&self, decl: Decl, name: &str) -> TokenStream {
        let path = path_in_crate(self.names, decl, name);
        let package = self.model.header(decl).package;
        if self.is_for_readers {
            let name = ident(name);
            quote!(#name)
        } else if package == self.package {
            quote!(crate::#path)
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
        let names = self.names.properties(owner).iter();
        names
            .map(|name| ident(name))
            .zip(self.model.properties(owner))
    }

    /// The type of a property as an output. `presence` follows the type of a required one.
    pub fn output_type(&self, property: &Property, presence: &TokenStream) -> TokenStream {
        let ty = self.ty(&property.ty);
        match property.required {
            true => quote!(rt::Output<#ty #presence>),
            false => quote!(rt::OptionalOutput<#ty>),
        }
    }
}

/// A method that reads a property from the untyped value in `self.0`.
pub fn getter(name: &Ident, property: &Property, ty: &TokenStream) -> TokenStream {
    let attributes = attributes(&property.description, &property.deprecation);
    let key = string(&property.name);
    // `inline` leaves the code to the programs that call it, so an SDK's build makes none.
    quote! {
        #attributes
        #[inline]
        pub fn #name(&self) -> #ty { self.0.get(#key) }
    }
}
