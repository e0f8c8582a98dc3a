//! Resources: a handle with constructors, outputs and methods.

use pentaform_schema::{Decl, ObjectId, Owner, ResourceId, ResourceKind};
use proc_macro2::TokenStream;
use quote::quote;

use super::lowering::{Lowering, getter};
use super::syntax::string;

impl Lowering<'_> {
    pub fn resource(&self, id: ResourceId) -> TokenStream {
        let (decl, resource) = (Decl::Resource(id), &self.model[id]);
        let (name, attributes) = (self.name(decl), self.attributes(decl));
        let token = string(&resource.header.token);
        let args_type = self.complete_args(decl, Owner::Inputs(id));
        let args = self.args(
            decl,
            Owner::Inputs(id),
            &format!("The inputs of [`{name}`]."),
        );

        let look_ups =
            (resource.kind == ResourceKind::Custom).then(|| self.look_ups(&token, resource.state));
        let own_id = (resource.kind != ResourceKind::Component).then(|| {
            quote! {
                /// The id that the provider gave it.
                #[inline]
                pub fn id(&self) -> rt::Output<rt::String> { self.0.id() }
            }
        });
        let outputs = self.properties(Owner::Outputs(id)).map(|(name, property)| {
            getter(&name, property, &self.output_type(property, &quote!()))
        });
        let methods = resource.methods.iter().zip(self.names.methods(id));
        let (methods, method_args): (TokenStream, TokenStream) = methods
            .map(|(method, method_name)| self.method(method.function, &name, method_name))
            .unzip();
        let provider = (resource.kind == ResourceKind::Provider)
            .then(|| quote!(impl rt::ProviderResource for #name {}));

        quote! {
            #attributes
            pub struct #name(rt::ResourceHandle);
            rt::resource!(#name);
            #provider

            impl #name {
                /// Declares one, with a logical name that is unique among its type and siblings.
                #[track_caller]
                pub fn new(
                    ctx: &rt::Context,
                    name: impl rt::AsRef<str>,
                    args: #args_type,
                    options: rt::Options,
                ) -> Self {
                    Self(rt::declare(ctx, #token, name.as_ref(), args.0, options))
                }
                #look_ups
                #own_id
                /// Its identity in the stack.
                #[inline]
                pub fn urn(&self) -> rt::Output<rt::String> { self.0.urn() }
                #(#outputs)*
                #methods
            }

            #args
            #method_args
        }
    }

    fn look_ups(&self, token: &TokenStream, state: Option<ObjectId>) -> TokenStream {
        let look_up = |name: TokenStream, parameter: TokenStream, bag: TokenStream| {
            quote! {
                #[track_caller]
                pub fn #name(
                    ctx: &rt::Context,
                    name: impl rt::AsRef<str>,
                    id: impl rt::Input<rt::String>,
                    #parameter
                    options: rt::Options,
                ) -> Self {
                    Self(rt::look_up(ctx, #token, name.as_ref(), id, #bag, options))
                }
            }
        };
        let get = look_up(quote!(get), quote!(), quote!(rt::Bag::new()));
        let get_with = state.map(|id| {
            let state = self.complete_args(Decl::Object(id), Owner::Object(id));
            let get_with = look_up(quote!(get_with), quote!(state: #state,), quote!(state.0));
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
