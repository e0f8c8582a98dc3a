//! Object types: the known value, the view of an output, and the args.

use pentaform_schema::{Decl, ObjectId, Owner};
use proc_macro2::TokenStream;
use quote::quote;

use super::lowering::Lowering;
use super::rules::OUTPUT_VIEW;
use super::syntax::{ident, invocation, literal, string};

impl Lowering<'_> {
    pub fn object(&self, id: ObjectId) -> TokenStream {
        let (decl, owner) = (Decl::Object(id), Owner::Object(id));
        let (name, attributes) = (self.name(decl), self.attributes(decl));
        let rows = match self.sdk.is_input(decl) {
            true => self.input_rows(owner),
            false => self.output_rows(owner),
        };
        let mut parts = quote!(#attributes struct #name { #rows });
        if self.sdk.is_output(decl) && !self.model[id].properties.is_empty() {
            let view = ident(self.names.derived(decl, OUTPUT_VIEW));
            parts.extend(quote!(type Output = #view;));
        }
        if self.sdk.is_input(decl) {
            let args = self.args_head(decl, owner, &format!("An input of [`{name}`]."));
            let tags = self.sdk.tags(id).map(|(property, value)| {
                let (key, value) = (string(&property.name), literal(value));
                quote!(const _: Tag<#key> = #value;)
            });
            parts.extend(quote!(#args; #(#tags)*));
        }
        invocation("object", parts)
    }
}
