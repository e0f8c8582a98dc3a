//! Object types: the known value, the view of an output, and the args.

use pentaform_schema::{Decl, ObjectId, Owner};
use proc_macro2::TokenStream;
use quote::quote;

use super::lowering::{Lowering, Scope, getter};
use super::rules::OUTPUT_VIEW;
use super::syntax::{doc_comment, ident};

impl Lowering<'_> {
    pub fn object(&self, id: ObjectId) -> TokenStream {
        let decl = Decl::Object(id);
        let (name, attributes) = (self.name(decl), self.attributes(decl));
        let mut items = quote!(#attributes pub struct #name(rt::Object););
        if self.sdk.is_output(decl) && !self.model[id].properties.is_empty() {
            let view = ident(self.names.derived(decl, OUTPUT_VIEW));
            let view_docs = doc_comment(&format!("The properties of an output of [`{name}`]."));
            let (known, outputs) = self.getters(Owner::Object(id));
            items.extend(quote! {
                rt::object!(#name, #view);
                impl #name { #known }

                #view_docs
                pub struct #view<P>(rt::Handle<P>);
                impl<P: rt::Presence> #view<P> { #outputs }
            });
        } else {
            items.extend(quote!(rt::object!(#name);));
        }
        if self.sdk.is_input(decl) {
            let summary = format!("An input of [`{name}`].");
            items.extend(self.args(decl, Owner::Object(id), &summary));
        }
        items
    }

    /// Those of the known value, and those of the view.
    fn getters(&self, owner: Owner) -> (TokenStream, TokenStream) {
        let getters = self.properties(owner).map(|(name, property)| {
            let ty = self.ty(&property.ty);
            let known = match property.required {
                true => ty,
                false => quote!(rt::Option<#ty>),
            };
            let output = self.output_type(property, &quote!(, P));
            (
                getter(&name, property, &known),
                getter(&name, property, &output),
            )
        });
        getters.unzip()
    }
}
