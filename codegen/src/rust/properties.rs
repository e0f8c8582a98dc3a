//! Properties as rows, from which the core's macros make getters and setters.
//!
//! A row is `name: Kind<"schemaName", Type>`. The kinds are listed in the core, beside the macros.

use pentaform_schema::{Owner, Property};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::lowering::{Lowering, Scope};
use super::syntax::{attributes, string};

impl Lowering<'_> {
    /// The rows of properties that are only read.
    pub fn output_rows(&self, owner: Owner) -> TokenStream {
        let rows = self.properties(owner).map(|(name, property)| {
            let kind = match property.required {
                true => quote!(Computed),
                false => quote!(MaybeComputed),
            };
            self.row(&name, property, &kind, &TokenStream::new())
        });
        rows.collect()
    }

    /// The rows of properties that args set. A required one lists the states that setting it leaves.
    pub fn input_rows(&self, owner: Owner) -> TokenStream {
        let states = states(self.required(owner).count());
        let mut position = 0;
        let rows = self.properties(owner).map(|(name, property)| {
            let mut leaves = TokenStream::new();
            let kind = match (property.output_only, property.required) {
                _ if property.must_be_given() => {
                    let (before, after) = (&states[..position], &states[position + 1..]);
                    leaves = quote!(#(, #before)*, rt::Set #(, #after)*);
                    position += 1;
                    quote!(Required)
                }
                (false, true) => quote!(Defaulted),
                (false, false) => quote!(Optional),
                (true, true) => quote!(Computed),
                (true, false) => quote!(MaybeComputed),
            };
            self.row(&name, property, &kind, &leaves)
        });
        rows.collect()
    }

    fn row(
        &self,
        name: &Ident,
        property: &Property,
        kind: &TokenStream,
        leaves: &TokenStream,
    ) -> TokenStream {
        let attributes = attributes(&property.description, &property.deprecation);
        let (key, ty) = (string(&property.name), self.ty(&property.ty));
        quote!(#attributes #name: #kind<#key, #ty #leaves>,)
    }
}

/// The type parameters of args that have `count` required properties.
pub fn states(count: usize) -> Vec<Ident> {
    (0..count).map(|at| format_ident!("P{at}")).collect()
}
