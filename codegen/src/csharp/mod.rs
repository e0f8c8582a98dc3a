mod rules;

use crate::layout::{Package, Sdk};
use crate::names::Rules;
use crate::program::Program;
use crate::{Backend, Error, File};

pub struct CSharp;

impl Backend for CSharp {
    fn rules(&self) -> &'static Rules {
        &rules::RULES
    }

    fn package(&self, _sdk: &Sdk, _package: &Package) -> Result<Vec<File>, Error> {
        Err(Error::internal("this build cannot generate csharp"))
    }

    fn program(&self, _sdk: &Sdk, _program: &Program, _entry: &str) -> Result<File, Error> {
        Err(Error::internal("this build cannot generate csharp"))
    }

    fn main(&self, _entries: &[String], _setting: &str) -> Result<File, Error> {
        Err(Error::internal("this build cannot generate csharp"))
    }
}
