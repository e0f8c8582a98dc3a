//! The stand-in Terraform provider, in a project.

#[path = "../../providers/terraform/tests/stand_in/install.rs"]
mod install;

use crate::project::{Project, repository};
pub use install::{ADDRESS, take_calls};

/// Puts it in the project's own mirror, and makes that the only one.
pub fn add_to(project: &mut Project) {
    let sources = repository().join("providers/terraform/tests/stand_in");
    let mirror = project.dir.join("mirror");
    install::install(&sources, &mirror, "");
    (project.env).push(("PENTAFORM_PLUGIN_PATH", mirror.display().to_string()));
}
