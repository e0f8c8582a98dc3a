//! Sets the engine up for a project's stack.

use std::sync::Arc;

use pentaform_codegen::declarative::{Dialect, type_name};
use pentaform_codegen::names::{self, Names};
use pentaform_runtime::report::Frontend;
use pentaform_runtime::{Catalog, Engine, Settings, Spelling};
use pentaform_schema::{Decl, Model, Owner};

use crate::project::Project;

pub fn engine(project: &Project, settings: Settings, frontend: Arc<dyn Frontend>) -> Engine {
    Engine::new(Arc::new(catalog(project)), settings, frontend)
}

pub fn catalog(project: &Project) -> Catalog {
    let spelling: Box<dyn Spelling> = match project.language.sdk() {
        Some(language) => Box::new(ProgramNames(Names::new(&project.model, language))),
        None => Box::new(DeclarativeNames {
            model: project.model.clone(),
            dialect: project.dialect(),
        }),
    };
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

/// The schema's names, or in a ROS template the provider's.
struct DeclarativeNames {
    model: Arc<Model>,
    dialect: Option<Dialect>,
}

impl Spelling for DeclarativeNames {
    fn properties(&self, owner: Owner) -> Vec<String> {
        let properties = self.model.properties(owner).iter();
        match self.dialect {
            Some(Dialect::Ros) => properties.map(|it| it.wire_name().to_owned()).collect(),
            _ => properties.map(|it| it.name.clone()).collect(),
        }
    }

    fn declaration(&self, decl: Decl) -> String {
        match self.dialect {
            Some(Dialect::Ros) => self.model.header(decl).wire_name().to_owned(),
            _ => type_name(&self.model, decl),
        }
    }
}
