//! Python on the reference pages.

use pentaform_schema::{Decl, FunctionId, Owner, ResourceId, Type};

use super::Python;
use super::callable::{self, Callable};
use super::rules::ARGS;
use super::types::Types;
use crate::layout::Sdk;
use crate::reference::{Direction, Reference, indented, with_args};

const INDENT: &str = "    ";

impl Reference for Python {
    fn import(&self, sdk: &Sdk, decl: Decl) -> String {
        let package = sdk.names.package(sdk.model.header(decl).package);
        format!("import {} as {}", package.import, package.name)
    }

    fn ty(&self, sdk: &Sdk, ty: &Type, direction: Direction) -> String {
        let value = public(&Types::for_readers(sdk).value(ty));
        match direction {
            Direction::Input => with_args(sdk, ty, &value, ARGS),
            Direction::Output => value,
        }
    }

    fn parameter(&self, sdk: &Sdk, id: FunctionId, position: usize) -> String {
        sdk.names.properties(Owner::Arguments(id))[position].clone()
    }

    fn constructor(&self, sdk: &Sdk, id: ResourceId) -> String {
        let constructor = callable::constructor(&mut Types::for_readers(sdk), id);
        class(sdk, id, [shown(constructor)])
    }

    fn look_ups(&self, sdk: &Sdk, id: ResourceId) -> String {
        let state = sdk.model[id].state;
        let get_with = state.map(|state| callable::get_with(&mut Types::for_readers(sdk), state));
        let look_ups = [callable::inherited_get()].into_iter().chain(get_with);
        class(
            sdk,
            id,
            look_ups.map(|it| format!("@classmethod\n{}", shown(it))),
        )
    }

    fn function(&self, sdk: &Sdk, id: FunctionId) -> String {
        let forms = callable::forms(&mut Types::for_readers(sdk), id);
        forms.map(shown).join("\n\n")
    }

    fn method(&self, sdk: &Sdk, id: FunctionId, receiver: ResourceId, name: &str) -> String {
        let method = callable::method(&mut Types::for_readers(sdk), name, id);
        class(sdk, receiver, [shown(method)])
    }
}

fn class(sdk: &Sdk, id: ResourceId, members: impl IntoIterator<Item = String>) -> String {
    let name = sdk.names.declaration(Decl::Resource(id));
    format!("class {name}:\n{}", indented(members, INDENT))
}

fn shown(callable: Callable) -> String {
    public(&callable.signature().wrapped(INDENT, ",")) + ": ..."
}

fn public(code: &str) -> String {
    code.replace("_pf.", "pf.").replace("_t.", "")
}
