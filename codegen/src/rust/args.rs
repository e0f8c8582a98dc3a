//! Args: typed setters over one untyped bag, with a type parameter per required property.

use std::collections::BTreeSet;

use pentaform_schema::{Decl, Owner, Property};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::lowering::{Lowering, Scope};
use super::rules::ARGS;
use super::syntax::{attributes, doc_comment, ident, literal, source, string};
use crate::{Error, File};

impl Lowering<'_> {
    /// The args type of `decl`, which sets the properties of `owner`.
    pub fn args(&self, decl: Decl, owner: Owner, summary: &str) -> TokenStream {
        let name = ident(self.names.derived(decl, ARGS));
        let required: Vec<Ident> = self.required(owner).collect();
        let states: Vec<Ident> = (0..required.len())
            .map(|position| format_ident!("P{position}"))
            .collect();
        let declared = generics(states.iter().map(|state| quote!(#state = rt::Set)));
        let unset = generics(required.iter().map(|name| quote!(crate::unset::#name)));
        let any = generics(states.iter().map(|state| quote!(#state)));

        let settable = self.properties(owner).filter(|(_, it)| !it.output_only);
        let setters = settable.map(|(setter, property)| {
            let result = match required.iter().position(|it| *it == setter) {
                Some(set) => {
                    let states = states
                        .iter()
                        .enumerate()
                        .map(|(at, state)| match at == set {
                            true => quote!(rt::Set),
                            false => quote!(#state),
                        });
                    let states = generics(states);
                    quote!(#name #states)
                }
                None => quote!(Self),
            };
            self.setter(&name, &setter, property, &result)
        });

        let docs = doc_comment(&describe(summary, &required));
        let constants = self.constants(owner);
        let listed = (!states.is_empty()).then(|| quote!((#(#states),*)));
        let input_of = matches!(decl, Decl::Object(_)).then(|| {
            let object = self.name(decl);
            quote!(=> #object)
        });
        quote! {
            #docs
            #[must_use]
            pub struct #name #declared(pub(crate) rt::Bag, rt::PhantomData<(#(#states,)*)>);
            rt::args!(#name #listed #input_of);

            impl #name #unset {
                /// Args with nothing set.
                #[inline]
                pub fn new() -> Self { Self(rt::Bag::new() #constants, rt::PhantomData) }
            }

            impl #any #name #any { #(#setters)* }
        }
    }

    /// The type of a parameter that takes the args of `decl` once they are complete.
    pub fn complete_args(&self, decl: Decl, owner: Owner) -> TokenStream {
        let path = self.path(decl, self.names.derived(decl, ARGS));
        let required = self.required(owner).filter(|_| !self.is_for_readers);
        let states = generics(required.map(|_| quote!(impl rt::Given)));
        quote!(#path #states)
    }

    /// The types that stand for required properties that are not set yet.
    pub fn unset(&self, declarations: &[Decl]) -> Result<File, Error> {
        let owners = declarations.iter().flat_map(|&decl| match decl {
            Decl::Resource(id) => {
                let methods = self.model[id].methods.iter();
                let methods = methods.map(|method| Owner::Arguments(method.function));
                methods.chain([Owner::Inputs(id)]).collect()
            }
            Decl::Function(id) => vec![Owner::Arguments(id)],
            Decl::Object(id) if self.sdk.is_input(decl) => vec![Owner::Object(id)],
            _ => Vec::new(),
        });
        let names: BTreeSet<Ident> = owners.flat_map(|owner| self.required(owner)).collect();
        let items = quote! {
            //! Required properties by name, so that the compiler can say which one is not set.
            #(pub enum #names {})*
        };
        source("src/unset.rs".into(), items)
    }

    fn required(&self, owner: Owner) -> impl Iterator<Item = Ident> {
        let properties = self.properties(owner);
        properties.filter_map(|(name, property)| property.must_be_given().then_some(name))
    }

    fn setter(
        &self,
        args: &Ident,
        name: &Ident,
        property: &Property,
        result: &TokenStream,
    ) -> TokenStream {
        let attributes = attributes(&property.description, &property.deprecation);
        let (key, ty) = (string(&property.name), self.ty(&property.ty));
        quote! {
            #attributes
            pub fn #name(self, value: impl rt::Input<#ty>) -> #result {
                #args(self.0.set(#key, value), rt::PhantomData)
            }
        }
    }

    fn constants(&self, owner: Owner) -> TokenStream {
        let Owner::Object(id) = owner else {
            return TokenStream::new();
        };
        let constants = self.sdk.tags(id).map(|(property, value)| {
            let (key, value) = (string(&property.name), literal(value));
            quote!(.set(#key, #value))
        });
        constants.collect()
    }
}

fn generics(arguments: impl Iterator<Item = TokenStream>) -> TokenStream {
    let arguments: Vec<TokenStream> = arguments.collect();
    match arguments.is_empty() {
        true => TokenStream::new(),
        false => quote!(<#(#arguments),*>),
    }
}

fn describe(summary: &str, required: &[Ident]) -> String {
    let names: Vec<String> = required.iter().map(|name| format!("`{name}`")).collect();
    match names.is_empty() {
        true => summary.to_owned(),
        false => format!("{summary} Required: {}.", names.join(", ")),
    }
}
