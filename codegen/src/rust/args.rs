//! Args: typed setters over one untyped bag, with a type parameter per required property.

use std::collections::BTreeSet;

use pentaform_schema::{Decl, Owner};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::lowering::Lowering;
use super::properties::states;
use super::rules::ARGS;
use super::syntax::{doc_comment, ident, invocation, print, source};
use crate::{Error, File};

impl Lowering<'_> {
    /// The args type of a resource or function, which sets the properties of `owner`.
    pub fn args(&self, decl: Decl, owner: Owner, summary: &str) -> TokenStream {
        let (head, rows) = (self.args_head(decl, owner, summary), self.input_rows(owner));
        invocation("args", quote!(#head { #rows }))
    }

    /// `struct FooArgs<P0 = unset::size>`, with the state in which each required property starts.
    pub fn args_head(&self, decl: Decl, owner: Owner, summary: &str) -> TokenStream {
        let name = ident(self.names.derived(decl, ARGS));
        let required: Vec<Ident> = self.required(owner).collect();
        let docs = doc_comment(&describe(summary, &required));
        let root = self.root();
        let states = states(required.len()).into_iter().zip(&required);
        let states = generics(states.map(|(state, name)| quote!(#state = #root unset::#name)));
        quote!(#docs struct #name #states)
    }

    /// The type of a parameter that takes the args of `decl` once they are complete.
    pub fn complete_args(&self, decl: Decl, owner: Owner) -> TokenStream {
        let path = self.path(decl, self.names.derived(decl, ARGS));
        let required = self.required(owner).filter(|_| !self.is_for_readers);
        let states = generics(required.map(|_| quote!(impl rt::Given)));
        quote!(#path #states)
    }

    /// The types that stand for required properties that are not set yet.
    pub fn unset(&self, declarations: impl Iterator<Item = Decl>) -> Result<File, Error> {
        let owners = declarations.flat_map(|decl| match decl {
            Decl::Resource(id) => {
                let methods = self.model[id].methods.iter();
                let methods = methods.map(|method| Owner::Arguments(method.function));
                methods.chain([Owner::Inputs(id)]).collect()
            }
            Decl::Function(id) => vec![Owner::Arguments(id)],
            Decl::Object(id) if self.sdk.is_input(decl) => vec![Owner::Object(id)],
            _ => Vec::new(),
        });
        let names = owners.flat_map(|owner| self.required_names(owner));
        let names = BTreeSet::from_iter(names).into_iter().map(ident);
        let items = quote! {
            //! Required properties by name, so that the compiler can say which one is not set.
            #(pub enum #names {})*
        };
        Ok(source("src/unset.rs", [print(items)?]))
    }

    pub fn required(&self, owner: Owner) -> impl Iterator<Item = Ident> {
        self.required_names(owner).map(ident)
    }

    fn required_names(&self, owner: Owner) -> impl Iterator<Item = &str> {
        (self.sdk.properties(owner)).filter_map(|(name, it)| it.must_be_given().then_some(name))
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
