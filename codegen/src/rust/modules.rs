//! A module's file: `lib.rs` or a `mod.rs`, with all of its declarations.

use pentaform_schema::Decl;
use proc_macro2::TokenStream;
use quote::quote;
use rayon::prelude::*;

use super::features::Features;
use super::lowering::Lowering;
use super::syntax::{ident, inner_doc_comment, markdown, print, source};
use crate::names::ModuleId;
use crate::{Error, File};

impl Lowering<'_> {
    pub fn module(&self, id: ModuleId, features: &Features) -> Result<File, Error> {
        let (module, name) = (self.sdk.module(id), self.names.module(id));
        let (path, mut head) = match name.parent {
            Some(_) => (format!("src/{}mod.rs", name.directory), TokenStream::new()),
            None => ("src/lib.rs".to_owned(), self.root_items()),
        };
        head.extend(module.children.iter().map(|&child| {
            let gate = features.gate(self.names, child).into_iter();
            let name = self.names.module(child).path.last().map(|it| ident(it));
            quote!(#(#[cfg(feature = #gate)])* pub mod #name;)
        }));
        let core = (!module.declarations.is_empty()).then(|| {
            quote!(
                use ::pentaform::generated as rt;
            )
        });
        let lowering = self.in_module(id);
        let declarations: Vec<String> = (module.declarations.par_iter())
            .map(|&decl| print(lowering.declaration(decl)))
            .collect::<Result<_, _>>()?;
        let head = [print(head)?, print(core.unwrap_or_default())?];
        Ok(source(&path, head.into_iter().chain(declarations)))
    }

    fn declaration(&self, decl: Decl) -> TokenStream {
        match decl {
            Decl::Resource(id) => self.resource(id),
            Decl::Function(id) => self.function(id),
            Decl::Object(id) => self.object(id),
            Decl::Enum(id) => self.enumeration(id),
            Decl::Union(id) => self.union(id),
        }
    }

    fn root_items(&self) -> TokenStream {
        let package = &self.model[self.package];
        let docs = inner_doc_comment(&markdown(package.description.as_deref()));
        let config = (!package.config.is_empty()).then(|| {
            quote!(
                pub mod config;
            )
        });
        let allowed = allowed_lints();
        quote! {
            #docs
            #allowed
            #config
            pub mod unset;
        }
    }
}

/// The lints that judge what a schema's author chose, each group with its reason.
fn allowed_lints() -> TokenStream {
    quote! {
        #![allow(
            non_camel_case_types,
            non_snake_case,
            clippy::disallowed_names,
            clippy::enum_variant_names,
            clippy::len_without_is_empty,
            clippy::module_inception,
            clippy::self_named_constructors,
            clippy::should_implement_trait,
            clippy::upper_case_acronyms,
            clippy::wrong_self_convention,
            reason = "names are the schema's"
        )]
        #![allow(
            deprecated,
            unreachable_patterns,
            clippy::approx_constant,
            clippy::excessive_precision,
            clippy::match_overlapping_arm,
            clippy::too_many_arguments,
            clippy::type_complexity,
            reason = "types and values are the schema's"
        )]
        #![allow(
            rustdoc::all,
            clippy::doc_lazy_continuation,
            clippy::doc_nested_refdefs,
            clippy::doc_overindented_list_items,
            reason = "descriptions are the schema's"
        )]
        #![allow(clippy::new_without_default, reason = "`default` is a common property")]
    }
}
