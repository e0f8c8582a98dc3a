//! `Directory`.

use std::fs;
use std::io::ErrorKind;

use pentaform_runtime::Properties;
use pentaform_runtime::provider::{Failure, Object, Planned, Request};

use crate::paths::{cannot, path_in, unless_missing};
use crate::{Host, Kind, object, outputs};

pub struct Directory;

impl Kind for Directory {
    fn key(&self, host: &Host, inputs: &Properties) -> Option<String> {
        host.project.id_in(inputs)
    }

    fn plan(&self, host: &Host, request: &Request) -> Result<Planned, Failure> {
        host.project
            .plan(request, Vec::new(), request.inputs.clone())
    }

    fn apply(&self, host: &Host, request: &Request) -> Result<Object, Failure> {
        let path = path_in(&request.inputs)?;
        fs::create_dir_all(host.project.locate(path)).map_err(cannot("create", path))?;
        Ok(object(host.project.id(path), request.inputs.clone()))
    }

    fn delete(&self, host: &Host, object: &Object, _timeout: Option<f64>) -> Result<(), Failure> {
        let path = path_in(&object.outputs)?;
        match unless_missing(fs::remove_dir(host.project.locate(path))) {
            Err(error) if error.kind() == ErrorKind::DirectoryNotEmpty => {
                (host.log)(format!("{path} is not empty, so it is left in place"));
                Ok(())
            }
            removed => removed.map(drop).map_err(cannot("delete", path)),
        }
    }

    fn read(&self, host: &Host, object: &Object) -> Result<Option<Object>, Failure> {
        let path = path_in(&object.outputs)?;
        let found = unless_missing(fs::metadata(host.project.locate(path)));
        let found = found.map_err(cannot("read", path))?;
        Ok(found.filter(fs::Metadata::is_dir).map(|_| object.clone()))
    }

    fn find(&self, host: &Host, id: &str) -> Result<Option<Object>, Failure> {
        let known = outputs(&Properties::new(), [("path", id.into())]);
        self.read(host, &object(host.project.id(id), known))
    }
}
