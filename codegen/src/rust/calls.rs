//! Functions in their two forms, methods, and a package's settings.

use pentaform_schema::{Decl, FunctionId, Owner};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::lowering::{Lowering, Scope};
use super::syntax::{attributes, deprecated, doc_comment, ident, markdown, print, source, string};
use crate::{Error, File};

/// What a function and a method have in common.
struct Call {
    attributes: TokenStream,
    token: TokenStream,
    /// The parameters as an `rt::Bag`.
    bag: TokenStream,
    /// The args type, unless the parameters are positional.
    args: TokenStream,
}

impl Lowering<'_> {
    pub fn function(&self, id: FunctionId) -> TokenStream {
        let decl = Decl::Function(id);
        let name = self.name(decl);
        let [plain_form, output_form] = self.function_signatures(id);
        let Call {
            attributes,
            token,
            bag,
            args,
        } = self.call(id, &format!("{name}()"));
        let output_docs = doc_comment(&format!(
            "Like [`{name}()`], but its arguments may wait for resources, and it gives an output."
        ));
        let deprecated = deprecated(self.model[id].header.deprecation.as_deref());
        quote! {
            #attributes
            #[inline]
            #[track_caller]
            #plain_form {
                rt::invoke(ctx, #token, #bag, options)
            }

            #output_docs
            #deprecated
            #[inline]
            #[track_caller]
            #output_form {
                rt::invoke_output(ctx, #token, #bag, options)
            }

            #args
        }
    }

    /// The method, and its args type.
    pub fn method(
        &self,
        id: FunctionId,
        resource: &Ident,
        name: &str,
    ) -> (TokenStream, TokenStream) {
        let call = self.call(id, &format!("{resource}::{name}"));
        let (attributes, signature) = (call.attributes, self.method_signature(id, name));
        let (token, bag) = (call.token, call.bag);
        let method = quote! {
            #attributes
            #[inline]
            #[track_caller]
            #signature {
                self.0.call(#token, #bag)
            }
        };
        (method, call.args)
    }

    /// The module `config`, if the package has settings.
    pub fn config(&self) -> Result<Option<File>, Error> {
        let package = &self.model[self.package];
        if package.config.is_empty() {
            return Ok(None);
        }
        let package = string(&package.name);
        let owner = Owner::Config(self.package);
        let settings = self.properties(owner).map(|(name, setting)| {
            let attributes = attributes(&setting.description, &setting.deprecation);
            let (key, ty) = (string(&setting.name), self.ty(&setting.ty));
            let ty = match owner.always_has(setting) {
                true => quote!(rt::Output<#ty>),
                false => quote!(rt::OptionalOutput<#ty>),
            };
            quote! {
                #attributes
                #[inline]
                pub fn #name() -> #ty { rt::config(#package, #key) }
            }
        });
        let items = quote! {
            //! The package's settings, from its table in the stack's file.
            use ::pentaform::generated as rt;
            #(#settings)*
        };
        Ok(Some(source("src/config.rs", [print(items)?])))
    }

    /// `link` is how a doc comment refers to the function.
    fn call(&self, id: FunctionId, link: &str) -> Call {
        let (decl, owner, function) = (Decl::Function(id), Owner::Arguments(id), &self.model[id]);
        let mut call = Call {
            attributes: self.attributes(decl),
            token: string(&function.header.token),
            bag: quote!(rt::Bag::new()),
            args: quote!(),
        };
        let Some(positions) = &function.positional else {
            return Call {
                bag: quote!(args.0),
                args: self.args(decl, owner, &format!("The arguments of [`{link}`].")),
                ..call
            };
        };
        let names = self.names.parameters(id);
        for &position in positions {
            let input = &function.inputs[position];
            let (name, key) = (ident(&names[position]), string(&input.name));
            call.bag.extend(quote!(.set(#key, #name)));
            let need = if input.must_be_given() {
                "Required"
            } else {
                "May be `None`"
            };
            let description = markdown(input.description.as_deref());
            let docs = format!("\n# `{name}`\n\n{need}.\n\n{description}");
            call.attributes.extend(doc_comment(docs.trim_end()));
        }
        call
    }
}
