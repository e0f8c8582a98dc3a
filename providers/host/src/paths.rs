//! Paths as programs give them, and where they lead.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use pentaform_runtime::provider::{Failure, Planned, Request};
use pentaform_runtime::{Properties, Value};

use crate::text;

#[derive(Clone)]
pub struct Project(pub PathBuf);

impl Project {
    /// One spelling for a path: without `.` and `x/..`, and relative if it is in the project, so
    /// that it still holds when the project is moved.
    pub fn id(&self, path: &str) -> String {
        // Joined first, since a path can leave the project and come back.
        let whole = tidy(&self.0.join(path));
        let outside = tidy(Path::new(path));
        match whole
            .strip_prefix(&self.0)
            .unwrap_or(&outside)
            .to_string_lossy()
        {
            id if id.is_empty() => ".".to_owned(),
            id => id.into_owned(),
        }
    }

    pub fn locate(&self, path: &str) -> PathBuf {
        // Collecting drops the id `.`, which the system treats unlike the folder's own name.
        self.0.join(self.id(path)).components().collect()
    }

    /// The id of the `path` among `properties`, if it is known.
    pub fn id_in(&self, properties: &Properties) -> Option<String> {
        text(properties, "path").map(|path| self.id(path))
    }

    /// Plans a resource that is its path, given what `else_changed`. Another spelling of the same
    /// path is an update.
    pub fn plan(
        &self,
        request: &Request,
        else_changed: Vec<String>,
        outputs: Properties,
    ) -> Result<Planned, Failure> {
        let path = text(&request.inputs, "path");
        if path.is_some_and(|path| path.is_empty() || path.contains('\0')) {
            return Err(at_path("a path cannot be empty or hold a NUL character"));
        }
        let before = request
            .prior
            .as_ref()
            .and_then(|prior| text(&prior.outputs, "path"));
        let mut changed = else_changed;
        changed.extend((path != before).then(|| "path".to_owned()));
        let id = self.id_in(&request.inputs);
        let has_moved = id != before.map(|path| self.id(path));
        let change = request.change(changed, |name| name == "path" && has_moved);
        let id = id.map_or(Value::Unknown, Value::from);
        Ok(Planned::new(change, id, outputs))
    }
}

fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match (component, tidy.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(tidy.pop()),
            _ => tidy.push(component),
        }
    }
    tidy
}

/// The `path` of inputs that are known, or of an object.
pub fn path_in(properties: &Properties) -> Result<&str, Failure> {
    text(properties, "path").ok_or_else(|| at_path("a path is required"))
}

/// `None` if there is nothing at the path.
pub fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}

pub fn cannot(action: &str, path: &str) -> impl FnOnce(io::Error) -> Failure {
    move |error| at_path(format!("cannot {action} {path}: {error}"))
}

pub fn at_path(message: impl ToString) -> Failure {
    Failure::at(pentaform_runtime::Path::property("path"), message)
}
