//! Sets the engine up for a project's stack.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use pentaform_codegen::names::{self, Names};
use pentaform_runtime::report::Frontend;
use pentaform_runtime::{Catalog, Engine, Settings, Spelling, Value};
use pentaform_schema::{Decl, Owner};

use super::Stack;
use crate::project::{Project, sha256};

impl Stack {
    /// What identifies each package, its provider and that provider's settings, for a saved plan.
    pub fn fingerprints(&self, project: &Project) -> Result<BTreeMap<String, String>> {
        let mut fingerprints = project.fingerprints();
        for (name, settings) in self.settings(project)?.packages {
            // Secrets are masked here, so new credentials leave a plan good.
            let settings = Value::Object(settings).to_json().to_string();
            let fingerprint = fingerprints.entry(name).or_default();
            *fingerprint = sha256([fingerprint.as_bytes(), settings.as_bytes()]);
        }
        Ok(fingerprints)
    }

    pub fn engine(&self, project: &Project, frontend: Arc<dyn Frontend>) -> Result<Engine> {
        Ok(engine(project, self.settings(project)?, frontend))
    }
}

pub fn engine(project: &Project, settings: Settings, frontend: Arc<dyn Frontend>) -> Engine {
    Engine::new(Arc::new(catalog(project)), settings, frontend)
}

pub fn catalog(project: &Project) -> Catalog {
    let spelling = Box::new(ProgramNames(Names::new(&project.model, project.language)));
    Catalog::new(project.model.clone(), project.factories.clone(), spelling)
}

struct ProgramNames(Names);

impl Spelling for ProgramNames {
    fn properties(&self, owner: Owner) -> Vec<String> {
        let own = self.0.properties(owner).iter();
        own.map(|name| names::unescaped(name).to_owned()).collect()
    }

    fn declaration(&self, decl: Decl) -> String {
        self.0.qualified(decl)
    }
}
