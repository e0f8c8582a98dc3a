//! Reads a declarative program. Each dialect gives a [`draft`], and one binder types it.

mod bind;
mod draft;
mod interpolation;
mod lookup;
mod manifests;
mod order;
mod own;
mod parameter;
mod ros;
mod shapes;

use std::fmt;

use pentaform_schema::document::{Document, Node};
use pentaform_schema::{Decl, Diagnostic, Model, Severity, Source};

use crate::program::{Expr, Program};
use lookup::Lookup;
pub use lookup::type_name;
pub use parameter::{Parameter, ParameterKind, as_type};

#[derive(Debug)]
pub struct Template {
    pub dialect: Dialect,
    pub program: Program,
    /// The settings that it declares, used or not. A [`Program`] does not hold their limits.
    pub parameters: Vec<Parameter>,
    /// The look-ups in conditions. Each must have an entry, or its condition would only be false.
    pub choices: Vec<Expr>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Pentaform,
    Ros,
    Kubernetes,
}

/// Everything that is wrong with a declarative program.
#[derive(Debug, thiserror::Error)]
pub struct Invalid(pub Vec<Diagnostic>);

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the program is not valid")?;
        self.0.iter().try_for_each(|error| write!(f, "\n{error}"))
    }
}

/// `source` is YAML or JSON, as its label says.
pub fn read(model: &Model, source: &Source) -> Result<Template, Invalid> {
    read_with(&Lookup::new(model), source)
}

/// [`read`] for a file that names only these resources and functions. It is quick in a huge model.
pub(crate) fn read_among(
    model: &Model,
    all: Vec<Decl>,
    source: &Source,
) -> Result<Template, Invalid> {
    read_with(&Lookup::among(model, all), source)
}

fn read_with(lookup: &Lookup, source: &Source) -> Result<Template, Invalid> {
    let unreadable = |error| Invalid(vec![error]);
    let mut document = Document::parse_stream(source).map_err(unreadable)?;
    let dialect = Dialect::of_roots(roots(&document));
    if dialect == Dialect::Kubernetes {
        document = Document::parse_manifests(source).map_err(unreadable)?;
    }
    let checked = || {
        let errors = document.diagnostics(Severity::Error);
        errors.is_empty().then_some(()).ok_or(Invalid(errors))
    };
    checked()?;
    let (model, roots) = (lookup.model, roots(&document));
    let draft = match (dialect, roots) {
        (Dialect::Kubernetes, _) => manifests::draft(&document, lookup, roots),
        (Dialect::Ros, [root]) => ros::draft(&document, lookup, root),
        (Dialect::Pentaform, [root]) => own::draft(&document, lookup, root),
        (_, []) => {
            let hint = "write `resources: {}` for a program that declares nothing";
            document.error(&document.root, "the file is empty", hint);
            draft::Draft::default()
        }
        (_, [_, second, ..]) => {
            let hint = "only Kubernetes manifests can have several; remove the `---`";
            document.error(second, "this is a second YAML document", hint);
            draft::Draft::default()
        }
    };
    checked()?;
    let (program, choices) = bind::program(&document, model, dialect, &draft);
    checked()?;
    Ok(Template {
        dialect,
        program,
        parameters: draft.parameters,
        choices,
    })
}

fn roots<'d>(document: &'d Document) -> &'d [Node] {
    match &*document.root {
        Node::List(roots) => roots,
        _ => &[],
    }
}

impl Dialect {
    /// `None` for a file that does not parse.
    pub fn of(source: &Source) -> Option<Dialect> {
        let document = Document::parse_stream(source).ok()?;
        Some(Dialect::of_roots(roots(&document)))
    }

    fn of_roots(roots: &[Node]) -> Dialect {
        let has = |key: &str| roots.iter().any(|root| root.get(key).is_some());
        if has("ROSTemplateFormatVersion") || has("Resources") {
            Dialect::Ros
        } else if has("apiVersion") {
            Dialect::Kubernetes
        } else {
            Dialect::Pentaform
        }
    }
}
