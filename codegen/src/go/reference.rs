//! Go on the reference pages.

use pentaform_schema::{Decl, EnumId, FunctionId, ResourceId, Type};

use super::Go;
use super::cycles::Cycles;
use super::rules::{ARGS, MEMBER};
use super::signatures::look_ups;
use super::source::{Place, Source, package_name};
use crate::layout::{Sdk, declaration_in};
use crate::reference::{Direction, Reference};
use crate::signature::Signature;

impl Reference for Go {
    fn import(&self, sdk: &Sdk, decl: Decl) -> String {
        let module = sdk.names.module_of(decl);
        let directory = &sdk.names.module(module).directory;
        let path = written(sdk, None, |source| source.import_path(module, directory));
        format!("import \"{path}\"")
    }

    fn path(&self, sdk: &Sdk, decl: Decl) -> String {
        let package = package_name(sdk, sdk.names.module_of(decl));
        format!("{package}.{}", sdk.names.declaration(decl))
    }

    fn ty(&self, sdk: &Sdk, ty: &Type, direction: Direction) -> String {
        written(sdk, declaration_in(ty), |source| match (ty, direction) {
            (Type::Object(id), Direction::Input) => source.derived(Decl::Object(*id), ARGS),
            (Type::Union(id), Direction::Input) => source.derived(Decl::Union(*id), ARGS),
            _ => source.plain(ty),
        })
    }

    fn enum_member(&self, sdk: &Sdk, id: EnumId, position: usize) -> String {
        (sdk.names.derived_member(Decl::Enum(id), MEMBER, position)).to_owned()
    }

    fn identity(&self) -> [&'static str; 2] {
        ["ID", "URN"]
    }

    fn constructor(&self, sdk: &Sdk, id: ResourceId) -> String {
        written(sdk, Some(Decl::Resource(id)), |source| {
            shown(source.constructor_signature(id))
        })
    }

    fn look_ups(&self, sdk: &Sdk, id: ResourceId) -> String {
        written(sdk, Some(Decl::Resource(id)), |source| {
            let look_ups = look_ups(&sdk.model[id]).into_iter();
            let look_ups =
                look_ups.map(|(pattern, state)| source.look_up_signature(id, pattern, state));
            Vec::from_iter(look_ups.map(shown)).join("\n\n")
        })
    }

    fn function(&self, sdk: &Sdk, id: FunctionId) -> String {
        written(sdk, Some(Decl::Function(id)), |source| {
            source.function_signatures(id).map(shown).join("\n\n")
        })
    }

    fn method(&self, sdk: &Sdk, id: FunctionId, receiver: ResourceId, name: &str) -> String {
        written(sdk, Some(Decl::Resource(receiver)), |source| {
            shown(source.method_signature(id, receiver, name))
        })
    }
}

/// What `write` gives in the module of `beside`. A reader need not know of import cycles.
fn written(sdk: &Sdk, beside: Option<Decl>, write: impl FnOnce(&mut Source) -> String) -> String {
    let place = beside.map_or(Place::Program, |it| Place::Module(sdk.names.module_of(it)));
    write(&mut Source::new(sdk, &Cycles::default(), place, Vec::new()))
}

fn shown(signature: Signature) -> String {
    signature.wrapped("\t", ",")
}
