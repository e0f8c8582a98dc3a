//! Go SDKs. They come out of the templates as `gofmt` would print them: fields and constants have
//! blank lines between them, so nothing needs aligning.

mod comment;
mod cycles;
mod declarations;
mod files;
mod items;
mod modules;
mod program;
mod reference;
mod rules;
mod signatures;
mod source;
mod types;

use serde_json::json;

pub use self::modules::{GoModules, InvalidGoModules};
use crate::layout::{Package, Sdk};
use crate::names::Rules;
use crate::program::{Frame, Program};
use crate::templates::Templates;
use crate::{Backend, Error, File};

pub struct Go;

impl Backend for Go {
    fn rules(&self) -> &'static Rules {
        &rules::RULES
    }

    fn core(&self, sdk: &Sdk, files: Vec<File>) -> Vec<File> {
        modules::core(sdk, files)
    }

    fn package(&self, sdk: &Sdk, package: &Package) -> Result<Vec<File>, Error> {
        files::package(sdk, package, &Templates::new("go")?)
    }

    fn program(&self, sdk: &Sdk, program: &Program, frame: Frame) -> File {
        program::print(sdk, program, frame)
    }

    fn main(&self, entries: &[String]) -> Result<File, Error> {
        let functions = entries.iter().map(|it| program::entry_function(it));
        let context = json!({"functions": functions.collect::<Vec<_>>()});
        Templates::new("go")?.file("main.go", "main", &context)
    }
}
