//! Rust on the reference pages.

use pentaform_schema::{Decl, EnumId, FunctionId, ResourceId, Type};
use proc_macro2::TokenStream;
use quote::quote;

use super::Rust;
use super::lowering::{Lowering, Scope, path_in_crate};
use super::rules::ARGS;
use super::syntax::{ident, print};
use crate::layout::{Sdk, declaration_in};
use crate::reference::{Direction, Reference, with_args};

impl Reference for Rust {
    fn import(&self, sdk: &Sdk, decl: Decl) -> String {
        format!("use {};", self.path(sdk, decl))
    }

    fn path(&self, sdk: &Sdk, decl: Decl) -> String {
        let root = &sdk.names.package(sdk.model.header(decl).package).import;
        let path = path_in_crate(&sdk.names, decl, sdk.names.declaration(decl));
        format!("{root}::{}", inline(path))
    }

    fn ty(&self, sdk: &Sdk, ty: &Type, direction: Direction) -> String {
        let value = inline(lowering(sdk).ty(ty)).replace("rt::", "");
        match (declaration_in(ty), direction) {
            (Some(Decl::Object(_)), Direction::Input) => with_args(sdk, ty, &value, ARGS),
            _ => value,
        }
    }

    fn enum_member(&self, sdk: &Sdk, id: EnumId, position: usize) -> String {
        let own = sdk.names.declaration(Decl::Enum(id));
        format!("{own}::{}", sdk.names.enum_members(id)[position])
    }

    fn constructor(&self, sdk: &Sdk, id: ResourceId) -> String {
        implemented(sdk, id, vec![lowering(sdk).constructor_signature(id)])
    }

    fn look_ups(&self, sdk: &Sdk, id: ResourceId) -> String {
        let (get, get_with) = lowering(sdk).look_up_signatures(id);
        implemented(sdk, id, [get].into_iter().chain(get_with).collect())
    }

    fn function(&self, sdk: &Sdk, id: FunctionId) -> String {
        let forms = lowering(sdk).function_signatures(id);
        forms.map(|form| shown(quote!(#form {}))).join("\n\n")
    }

    fn method(&self, sdk: &Sdk, id: FunctionId, receiver: ResourceId, name: &str) -> String {
        implemented(
            sdk,
            receiver,
            vec![lowering(sdk).method_signature(id, name)],
        )
    }
}

fn lowering(sdk: &Sdk) -> Lowering<'_> {
    let mut lowering = Lowering::new(sdk, sdk.packages[0].id);
    lowering.is_for_readers = true;
    lowering
}

/// A path or a type.
fn inline(tokens: TokenStream) -> String {
    tokens.to_string().replace(' ', "").replace(',', ", ")
}

fn implemented(sdk: &Sdk, id: ResourceId, signatures: Vec<TokenStream>) -> String {
    let name = ident(sdk.names.declaration(Decl::Resource(id)));
    shown(quote!(impl #name { #(#signatures {})* }))
}

fn shown(items: TokenStream) -> String {
    let code = print(items).expect("the SDK has the same signatures");
    let code = code.replace("rt::", "").replace(" {}\n", ";\n");
    code.trim_end().to_owned()
}
