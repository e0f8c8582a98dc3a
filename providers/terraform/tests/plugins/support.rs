//! A started provider in a folder of its own.

use std::path::Path;
use std::sync::{Arc, Mutex};

use pentaform_provider_terraform::{Binary, Cache, Factory, Requirement, plugin_path};
use pentaform_runtime::provider::{Failure, Object, Provider, ProviderFactory, Request};
use pentaform_runtime::{Properties, Value};
use pentaform_schema::{Model, PackageId, Source};
use serde_json::{Value as Json, json};
use tempfile::TempDir;

pub struct Started {
    pub provider: Arc<dyn Provider>,
    pub model: Arc<Model>,
    pub warnings: Arc<Mutex<Vec<String>>>,
    pub dir: TempDir,
}

pub fn binary(source: &str) -> Binary {
    let found = Requirement::parse(source).unwrap().locate(&plugin_path());
    found.unwrap_or_else(|error| panic!("{error}"))
}

/// Outlasts the run, so that AWS is hashed only once.
pub fn cache() -> Cache {
    Cache::new(Path::new(env!("CARGO_TARGET_TMPDIR")).join("terraform"))
}

pub fn properties(json: Json) -> Properties {
    match Value::from(json) {
        Value::Object(properties) => properties,
        other => panic!("{other:?} is no object"),
    }
}

/// Each problem as `path: message`.
pub fn problems<T>(result: Result<T, Failure>) -> String {
    let problems = result.err().expect("it should fail").problems;
    let lines = problems
        .iter()
        .map(|it| format!("{}: {}", it.path, it.message));
    lines.collect::<Vec<_>>().join("\n")
}

impl Started {
    pub fn new(source: &str) -> Started {
        Started::with(binary(source), &[], json!({}))
    }

    pub fn with(binary: Binary, only: &[String], config: Json) -> Started {
        let schema = cache().package(&binary, "p", only).unwrap();
        let loaded = pentaform_schema::load(&[Source::new("p.json", schema)], &[]);
        assert!(loaded.diagnostics.is_empty());
        let (model, dir) = (Arc::new(loaded.model), tempfile::tempdir().unwrap());
        let factory = Factory {
            cache: cache(),
            binary,
            model: model.clone(),
            package: PackageId(0),
            directory: dir.path().to_owned(),
        };
        let warnings = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&warnings);
        let log = Arc::new(move |warning| log.lock().unwrap().push(warning));
        Started {
            provider: factory.start(&properties(config), log).unwrap(),
            model,
            warnings,
            dir,
        }
    }

    pub fn request(&self, name: &str, inputs: Json, prior: Option<&Object>) -> Request {
        let mut all = self.model.resource_ids();
        Request {
            resource: all.find(|&id| self.model[id].header.name == name).unwrap(),
            name: "it".to_owned(),
            inputs: properties(inputs),
            prior: prior.cloned().map(Arc::new),
            prior_inputs: Properties::new(),
            ignored: Vec::new(),
            timeouts: Default::default(),
        }
    }

    pub fn apply(&self, request: &Request) -> Result<Object, Failure> {
        self.provider.apply(request, &self.provider.plan(request)?)
    }

    pub fn create(&self, name: &str, inputs: Json) -> Object {
        self.apply(&self.request(name, inputs, None)).unwrap()
    }
}
