//! The signatures of constructors, methods and functions.

use pentaform_schema::{Decl, FunctionId, Owner, ResourceId};
use proc_macro2::TokenStream;
use quote::quote;

use super::lowering::{Lowering, Scope};
use super::rules::OUTPUT_FORM;
use super::syntax::ident;

impl Lowering<'_> {
    pub fn constructor_signature(&self, id: ResourceId) -> TokenStream {
        let args = self.complete_args(Decl::Resource(id), Owner::Inputs(id));
        making(quote!(new), quote!(args: #args))
    }

    /// `get`, and `get_with` if the resource has a state type.
    pub fn look_up_signatures(&self, id: ResourceId) -> (TokenStream, Option<TokenStream>) {
        let own_id = quote!(id: impl rt::Input<rt::String>);
        let get_with = self.model[id].state.map(|state| {
            let state = self.complete_args(Decl::Object(state), Owner::Object(state));
            making(quote!(get_with), quote!(#own_id, state: #state))
        });
        (making(quote!(get), own_id), get_with)
    }

    /// A function's plain form and its output form.
    pub fn function_signatures(&self, id: FunctionId) -> [TokenStream; 2] {
        let decl = Decl::Function(id);
        let (name, output_form) = (
            self.name(decl),
            ident(self.names.derived(decl, OUTPUT_FORM)),
        );
        let (own, result) = self.takes_and_gives(id);
        let parameters = quote!(ctx: &rt::Context, #own options: rt::InvokeOptions);
        [
            quote!(pub fn #name(#parameters) -> rt::Result<#result>),
            quote!(pub fn #output_form(#parameters) -> rt::Output<#result>),
        ]
    }

    pub fn method_signature(&self, id: FunctionId, name: &str) -> TokenStream {
        let (name, (own, result)) = (ident(name), self.takes_and_gives(id));
        quote!(pub fn #name(&self, #own) -> rt::Output<#result>)
    }

    /// The parameters, each followed by a comma, and the result.
    fn takes_and_gives(&self, id: FunctionId) -> (TokenStream, TokenStream) {
        let function = &self.model[id];
        let result = (function.result.as_ref()).map_or(quote!(()), |ty| self.ty(ty));
        let Some(positions) = &function.positional else {
            let args = self.complete_args(Decl::Function(id), Owner::Arguments(id));
            return (quote!(args: #args,), result);
        };
        let names = self.names.parameters(id);
        let parameters = positions.iter().map(|&at| {
            let (name, ty) = (ident(&names[at]), self.ty(&function.inputs[at].ty));
            quote!(#name: impl rt::Input<#ty>,)
        });
        (parameters.collect(), result)
    }
}

fn making(name: TokenStream, own: TokenStream) -> TokenStream {
    quote! {
        pub fn #name(
            ctx: &rt::Context,
            name: impl rt::AsRef<str>,
            #own,
            options: rt::Options,
        ) -> Self
    }
}
