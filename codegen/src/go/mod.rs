mod rules;

use crate::layout::{Package, Sdk};
use crate::names::Rules;
use crate::program::Program;
use crate::{Backend, Error, File};

pub struct Go;

impl Backend for Go {
    fn rules(&self) -> &'static Rules {
        &rules::RULES
    }

    fn package(&self, _sdk: &Sdk, _package: &Package) -> Result<Vec<File>, Error> {
        Err(Error::internal("this build cannot generate go"))
    }

    fn program(&self, _sdk: &Sdk, _program: &Program, _entry: &str) -> Result<File, Error> {
        Err(Error::internal("this build cannot generate go"))
    }

    fn main(&self, _entries: &[String], _setting: &str) -> Result<File, Error> {
        Err(Error::internal("this build cannot generate go"))
    }
}
