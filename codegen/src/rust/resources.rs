//! Resources: a handle with constructors, outputs and methods.

use pentaform_schema::{Decl, Owner, ResourceId, ResourceKind};
use proc_macro2::TokenStream;
use quote::quote;

use super::lowering::Lowering;
use super::syntax::{invocation, string};

impl Lowering<'_> {
    pub fn resource(&self, id: ResourceId) -> TokenStream {
        let (decl, resource) = (Decl::Resource(id), &self.model[id]);
        let (name, attributes) = (self.name(decl), self.attributes(decl));
        let token = string(&resource.header.token);
        let constructor = self.constructor_signature(id);
        let args = self.args(
            decl,
            Owner::Inputs(id),
            &format!("The inputs of [`{name}`]."),
        );

        let look_ups = (resource.kind == ResourceKind::Custom).then(|| self.look_ups(id, &token));
        let methods = resource.methods.iter().zip(self.names.methods(id));
        let (methods, method_args): (TokenStream, TokenStream) = methods
            .map(|(method, method_name)| self.method(method.function, &name, method_name))
            .unzip();
        let outputs = self.output_rows(Owner::Outputs(id));
        let kind = match resource.kind {
            ResourceKind::Custom => quote!(Custom),
            ResourceKind::Component => quote!(Component),
            ResourceKind::Provider => quote!(Provider),
        };
        let parts = quote! {
            #attributes
            struct #name { #outputs }
            type Kind = #kind;

            impl #name {
                /// Declares one, with a logical name that is unique among its type and siblings.
                #[track_caller]
                #constructor {
                    Self(rt::declare(ctx, #token, name.as_ref(), args.0, options))
                }
                #look_ups
                #methods
            }
        };
        [invocation("resource", parts), args, method_args]
            .into_iter()
            .collect()
    }

    fn look_ups(&self, id: ResourceId, token: &TokenStream) -> TokenStream {
        let (get, get_with) = self.look_up_signatures(id);
        let look_up = |signature: TokenStream, bag: TokenStream| {
            quote! {
                #[track_caller]
                #signature {
                    Self(rt::look_up(ctx, #token, name.as_ref(), id, #bag, options))
                }
            }
        };
        let get = look_up(get, quote!(rt::Bag::new()));
        let get_with = get_with.map(|signature| {
            let get_with = look_up(signature, quote!(state.0));
            quote! {
                /// Like [`get`](Self::get), with what is known of its state beforehand.
                #get_with
            }
        });
        quote! {
            /// Reads an existing one by its id, without managing it.
            #get
            #get_with
        }
    }
}
