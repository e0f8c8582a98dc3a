//! The Rust backend: a crate per package, a file per declaration, and a feature per module.
//!
//! Generated code is names and types over the core's untyped base, which it imports as `rt`.

mod args;
mod calls;
mod choices;
mod features;
mod lowering;
mod manifest;
mod modules;
mod objects;
mod program;
mod reference;
mod resources;
mod rules;
mod signatures;
mod syntax;

use pentaform_schema::Decl;
use quote::quote;
use rayon::prelude::*;

use self::features::Features;
use self::lowering::Lowering;
use crate::layout::{Package, Sdk};
use crate::names::Rules;
use crate::program::{Frame, Program};
use crate::{Backend, Error, File};

pub struct Rust;

impl Backend for Rust {
    fn rules(&self) -> &'static Rules {
        &rules::RULES
    }

    fn package(&self, sdk: &Sdk, package: &Package) -> Result<Vec<File>, Error> {
        let lowering = Lowering::new(sdk, package.id);
        let features = Features::new(sdk, package);
        let modules = package.modules.iter();
        let declarations = modules.flat_map(|&id| &sdk.module(id).declarations);
        let declarations: Vec<Decl> = declarations.copied().collect();

        let mut files: Vec<File> = (declarations.par_iter())
            .map(|&decl| lowering.file(decl))
            .collect::<Result<_, _>>()?;
        for &module in &package.modules {
            files.push(lowering.module(module, &features)?);
        }
        files.push(lowering.unset(&declarations)?);
        files.extend(lowering.config()?);
        files.extend(manifest::files(sdk, package, &features));
        Ok(files)
    }

    fn program(&self, sdk: &Sdk, program: &Program, frame: Frame) -> File {
        program::print(sdk, program, frame)
    }

    fn main(&self, entries: &[String]) -> Result<File, Error> {
        Ok(program::main(entries))
    }
}

impl Lowering<'_> {
    fn file(&self, decl: Decl) -> Result<File, Error> {
        let items = match decl {
            Decl::Resource(id) => self.resource(id),
            Decl::Function(id) => self.function(id),
            Decl::Object(id) => self.object(id),
            Decl::Enum(id) => self.enumeration(id),
            Decl::Union(id) => self.union(id),
        };
        let directory = &self.names.module(self.names.module_of(decl)).directory;
        let path = format!("src/{directory}{}.rs", self.names.file(decl));
        syntax::source(path, quote!(use ::pentaform::generated as rt; #items))
    }
}
