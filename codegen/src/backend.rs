//! What a language provides.

use crate::layout::{Package, Sdk};
use crate::names::Rules;
use crate::program::{Frame, Program};
use crate::reference::Reference;
use crate::{Error, File};

pub trait Backend: Reference + Sync {
    fn rules(&self) -> &'static Rules;

    /// The hand-written core, as it goes beside `sdk`.
    fn core(&self, _sdk: &Sdk, files: Vec<File>) -> Vec<File> {
        files
    }

    /// One package's SDK, with paths inside its folder. The core is in `../pentaform`, and another
    /// package in `../<its folder>`.
    fn package(&self, sdk: &Sdk, package: &Package) -> Result<Vec<File>, Error>;

    /// For [`Sdk::program`].
    fn program(&self, sdk: &Sdk, program: &Program, frame: Frame) -> File;

    /// For [`Sdk::main`].
    fn main(&self, entries: &[String]) -> Result<File, Error>;
}
