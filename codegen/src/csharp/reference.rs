//! C# on the reference pages.

use pentaform_schema::{Decl, FunctionId, ResourceId, Type};

use super::CSharp;
use super::rules::{ARGS, FUNCTIONS};
use super::signatures::CALLER;
use super::types::{Namespace, namespace};
use crate::layout::{Sdk, declaration_in};
use crate::reference::{Direction, Reference, indented};
use crate::signature::Signature;

const INDENT: &str = "    ";

impl Reference for CSharp {
    fn import(&self, sdk: &Sdk, decl: Decl) -> String {
        format!("using {};", namespace(sdk, sdk.names.module_of(decl)))
    }

    fn path(&self, sdk: &Sdk, decl: Decl) -> String {
        let (path, name) = (sdk.names.qualified(decl), sdk.names.declaration(decl));
        match decl {
            Decl::Function(_) => format!("{}{FUNCTIONS}.{name}", &path[..path.len() - name.len()]),
            _ => path,
        }
    }

    fn ty(&self, sdk: &Sdk, ty: &Type, direction: Direction) -> String {
        let provider = Decl::Resource(sdk.model[sdk.packages[0].id].provider);
        let place = beside(sdk, declaration_in(ty).unwrap_or(provider));
        let input = match (ty, direction) {
            (Type::Object(id), Direction::Input) => Some(place.derived(Decl::Object(*id), ARGS)),
            (_, Direction::Input) => place.special_input(ty),
            (_, Direction::Output) => None,
        };
        public(&input.unwrap_or_else(|| place.value(ty)))
    }

    fn identity(&self) -> [&'static str; 2] {
        ["Id", "Urn"]
    }

    fn constructor(&self, sdk: &Sdk, id: ResourceId) -> String {
        let constructor = beside(sdk, Decl::Resource(id)).constructor_signature(id);
        class(sdk.names.declaration(Decl::Resource(id)), [constructor])
    }

    fn look_ups(&self, sdk: &Sdk, id: ResourceId) -> String {
        let look_ups = beside(sdk, Decl::Resource(id)).look_up_signatures(id);
        let name = sdk.names.declaration(Decl::Resource(id));
        class(name, look_ups.into_iter().flatten())
    }

    fn function(&self, sdk: &Sdk, id: FunctionId) -> String {
        class(
            FUNCTIONS,
            beside(sdk, Decl::Function(id)).function_signatures(id),
        )
    }

    fn method(&self, sdk: &Sdk, id: FunctionId, receiver: ResourceId, name: &str) -> String {
        let method = beside(sdk, Decl::Resource(receiver)).method_signature(id, name);
        class(sdk.names.declaration(Decl::Resource(receiver)), [method])
    }
}

fn beside(sdk: &Sdk, decl: Decl) -> Namespace<'_> {
    Namespace::new(sdk, sdk.names.module_of(decl))
}

fn class(name: &str, members: impl IntoIterator<Item = Signature>) -> String {
    let members = members.into_iter().map(|mut signature| {
        signature.parameters.retain(|it| it != CALLER);
        public(&signature.wrapped(INDENT, "")) + ";"
    });
    format!("class {name}\n{{\n{}\n}}", indented(members, INDENT))
}

fn public(code: &str) -> String {
    let code = code.replace("Pf::", "").replace("Immutable::", "");
    code.replace("global::", "")
}
