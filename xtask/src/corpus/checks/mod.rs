//! Each language's own tools, run on all the SDKs and programs of a project at once.

mod csharp;
mod go;
mod python;
mod rust;
mod typescript;

use anyhow::Result;
use pentaform_codegen::Language;

use crate::project::{Prepared, Project};

/// Fails on any warning, with what the tool printed.
pub fn run(project: &Project, prepared: &Prepared) -> Result<()> {
    match project.language {
        Language::Rust => rust::check(project),
        Language::TypeScript => typescript::check(project, prepared),
        Language::Python => python::check(project, prepared),
        Language::Go => go::check(project),
        Language::CSharp => csharp::check(project),
    }
}

/// For every command in a project, so that `pentaform up` can use what the checks built.
pub fn environment(language: Language) -> &'static [(&'static str, &'static str)] {
    match language {
        Language::Rust => rust::ENVIRONMENT,
        Language::Go => go::ENVIRONMENT,
        Language::TypeScript | Language::Python | Language::CSharp => &[],
    }
}
