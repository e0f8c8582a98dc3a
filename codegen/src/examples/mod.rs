//! The examples of a resource or function: written once in Pentaform YAML, printed in any language.

mod minimal;
mod placeholder;

use pentaform_schema::{Decl, Model, Source, addition};
use serde::Deserialize;

use crate::declarative::{self, Invalid, type_name};
use crate::layout::Sdk;
use crate::program::{Frame, Program};

#[derive(Debug)]
pub struct Example {
    pub title: String,
    /// Markdown.
    pub description: Option<String>,
    /// Made from the required properties, as the schema has no example.
    pub is_minimal: bool,
    pub yaml: String,
    pub program: Program,
}

/// An example in a schema that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Broken {
    pub decl: Decl,
    message: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    title: String,
    description: Option<String>,
    program: String,
}

impl Example {
    /// A project's whole main file.
    pub fn source(&self, sdk: &Sdk) -> String {
        let file = sdk.program(&self.program, Frame::Main);
        String::from_utf8_lossy(&file.bytes).into_owned()
    }
}

/// Those in the schema, or else a minimal one. A method has none, and neither has what requires an
/// input for which no value is found.
pub fn of(model: &Model, decl: Decl) -> Result<Vec<Example>, Broken> {
    let examples = written(model, decl)?;
    Ok(match examples.is_empty() {
        true => Vec::from_iter(minimal(model, decl)),
        false => examples,
    })
}

/// What is wrong with the examples that the model's own packages have.
pub fn check(model: &Model) -> Vec<Broken> {
    let all = model.declarations().filter(|decl| decl.is_callable());
    let own = all.filter(|&decl| model[model.header(decl).package].is_root);
    own.filter_map(|decl| written(model, decl).err()).collect()
}

fn written(model: &Model, decl: Decl) -> Result<Vec<Example>, Broken> {
    let examples = addition(&model.header(decl).language, "examples");
    if examples.is_null() {
        return Ok(Vec::new());
    }
    let name = type_name(model, decl);
    let broken = |message| Broken { decl, message };
    let examples = Vec::<Written>::deserialize(examples).map_err(|error| {
        broken(format!(
            "the `examples` of {name} must be a list of objects with `title`, `program` and perhaps \
             `description`: {error}"
        ))
    })?;
    let read = |it: Written| {
        let source = Source::new("example.yaml", it.program.clone());
        let template = declarative::read(model, &source).map_err(|Invalid(faults)| {
            let faults = faults
                .iter()
                .map(|it| format!("line {}: {}", it.line, it.message));
            let faults = Vec::from_iter(faults).join("; ");
            broken(format!(
                "the example {:?} of {name} is not valid: {faults}",
                it.title
            ))
        })?;
        Ok(Example {
            title: it.title,
            description: it.description,
            is_minimal: false,
            yaml: it.program,
            program: template.program,
        })
    };
    examples.into_iter().map(read).collect()
}

fn minimal(model: &Model, decl: Decl) -> Option<Example> {
    let (document, used) = minimal::document(model, decl)?;
    let yaml = document.document();
    let source = Source::new("example.yaml", yaml.clone());
    let program = declarative::read_among(model, used, &source).ok()?.program;
    Some(Example {
        title: "Minimal example".to_owned(),
        description: Some(match program.expressions().len() > program.outputs.len() {
            true => "Only the required inputs, with placeholder values.".to_owned(),
            false => "The schema requires no input.".to_owned(),
        }),
        is_minimal: true,
        yaml,
        program,
    })
}
