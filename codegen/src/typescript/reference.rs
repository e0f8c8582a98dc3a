//! TypeScript on the reference pages.

use pentaform_schema::{Decl, FunctionId, ResourceId, Type};

use super::rules::ARGS;
use super::types::{Side, Types};
use super::{TypeScript, signatures};
use crate::layout::{Sdk, declaration_in};
use crate::reference::{Direction, Reference, indented, with_args, words};
use crate::signature::Signature;

impl Reference for TypeScript {
    fn import(&self, sdk: &Sdk, decl: Decl) -> String {
        let package = sdk.names.package(sdk.model.header(decl).package);
        format!("import * as {} from \"{}\";", package.name, package.import)
    }

    fn ty(&self, sdk: &Sdk, ty: &Type, direction: Direction) -> String {
        let named = declaration_in(ty);
        let home = named.unwrap_or(Decl::Resource(sdk.model[sdk.packages[0].id].provider));
        let value = types(sdk, home).of(ty, Side::Value).replace("$.", "pf.");
        match (named, direction) {
            (Some(union @ Decl::Union(_)), Direction::Input) => {
                let (own, args) = (sdk.names.declaration(union), sdk.names.derived(union, ARGS));
                (words(&value).map(|word| if word == own { args } else { word })).collect()
            }
            (_, Direction::Input) => with_args(sdk, ty, &value, ARGS),
            (_, Direction::Output) => value,
        }
    }

    fn constructor(&self, sdk: &Sdk, id: ResourceId) -> String {
        class(
            sdk,
            id,
            [signatures::constructor(types(sdk, Decl::Resource(id)), id)],
        )
    }

    fn look_ups(&self, sdk: &Sdk, id: ResourceId) -> String {
        let look_ups = signatures::look_ups(types(sdk, Decl::Resource(id)), id);
        class(sdk, id, look_ups.into_iter().flatten())
    }

    fn function(&self, sdk: &Sdk, id: FunctionId) -> String {
        let forms = signatures::forms(types(sdk, Decl::Function(id)), id);
        forms.map(shown).join("\n\n")
    }

    fn method(&self, sdk: &Sdk, id: FunctionId, receiver: ResourceId, name: &str) -> String {
        let types = types(sdk, Decl::Resource(receiver));
        class(sdk, receiver, [signatures::method(types, id, name)])
    }
}

fn types(sdk: &Sdk, beside: Decl) -> Types<'_> {
    let module = sdk.names.module_of(beside);
    Types { sdk, module }
}

fn class(sdk: &Sdk, id: ResourceId, members: impl IntoIterator<Item = Signature>) -> String {
    let name = sdk.names.declaration(Decl::Resource(id));
    let members = indented(members.into_iter().map(shown), "  ");
    format!("class {name} {{\n{members}\n}}")
}

/// Only the aliases of other modules start with `_`.
fn shown(signature: Signature) -> String {
    let code = signature.wrapped("  ", ",").replace("$.", "pf.");
    let mut shown = String::new();
    let mut words = words(&code).peekable();
    while let Some(word) = words.next() {
        let is_qualifier = word.starts_with('_') || word == "globalThis";
        if !(is_qualifier && words.next_if_eq(&".").is_some()) {
            shown.push_str(word);
        }
    }
    shown + ";"
}
