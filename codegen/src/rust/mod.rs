//! The Rust backend: a crate per package, with a file and a feature per module.
//!
//! Generated code is names and types over the core's untyped base, which it imports as `rt`. A
//! property is one row in a call of the core's macros: spelled out as getters and a setter, the SDK
//! is five times the size, and printing it takes longer than the other four languages together.

mod args;
pub mod build_script;
mod calls;
mod choices;
mod features;
mod lowering;
mod manifest;
mod modules;
mod objects;
mod program;
mod properties;
mod reference;
mod resources;
mod rules;
mod signatures;
mod syntax;

use rayon::prelude::*;

use self::features::Features;
use self::lowering::Lowering;
pub use self::manifest::CARGO_REGISTRY;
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
        let features = Features::new(sdk, package);
        let mut files = sources(sdk, package, &features)?;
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

/// The files of a package's `src` folder.
fn sources(sdk: &Sdk, package: &Package, features: &Features) -> Result<Vec<File>, Error> {
    let lowering = Lowering::new(sdk, package.id);
    let mut files: Vec<File> = (package.modules.par_iter())
        .map(|&module| lowering.module(module, features))
        .collect::<Result<_, _>>()?;
    let modules = package.modules.iter();
    let declarations = modules.flat_map(|&id| &sdk.module(id).declarations);
    files.push(lowering.unset(declarations.copied())?);
    files.extend(lowering.config()?);
    Ok(files)
}
