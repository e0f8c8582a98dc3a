//! Gathers the schemas that were asked for and those that they refer to.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::bind::{self, Input};
use crate::document::Document;
use crate::node::{Node, Step};
use crate::reference::{External, Reference};
use crate::{Diagnostic, Model, PackageId, Rejected, Severity, Source};

pub struct Loaded {
    /// Incomplete if a diagnostic is an error.
    pub model: Model,
    /// The packages that were asked for, in that order. Incomplete like the model.
    pub roots: Vec<PackageId>,
    /// The files that served external references.
    pub dependencies: Vec<Source>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Loaded {
    /// The model, unless there are errors. Warnings are dropped.
    pub fn into_model(self) -> Result<Model, Rejected> {
        let mut errors = self.diagnostics;
        errors.retain(|diagnostic| diagnostic.severity == Severity::Error);
        match errors.is_empty() {
            true => Ok(self.model),
            false => Err(Rejected(errors)),
        }
    }
}

/// Checks `roots` and binds them into one model.
///
/// An external reference is served by the root of that name, or else by `<name>-<version>.json` in
/// one of the folders `deps`. Only errors are reported for those files.
pub fn load(roots: &[Source], deps: &[PathBuf]) -> Loaded {
    let mut loader = Loader {
        deps,
        inputs: Vec::new(),
        dependencies: Vec::new(),
        diagnostics: Vec::new(),
    };
    for folder in deps.iter().filter(|folder| !folder.is_dir()) {
        loader.diagnostics.push(Diagnostic {
            severity: Severity::Error,
            file: folder.display().to_string(),
            line: 1,
            pointer: String::new(),
            message: "there is no such folder of referenced packages".to_owned(),
            suggestion: "give a folder that holds `<name>-<version>.json` files".to_owned(),
        });
    }
    for source in roots {
        match Document::parse(source) {
            Ok(document) => loader.add(document, None),
            Err(diagnostic) => loader.diagnostics.push(diagnostic),
        }
    }
    let mut next = 0;
    while next < loader.inputs.len() {
        loader.add_dependencies_of(next);
        next += 1;
    }

    let mut by_name: Vec<_> = loader.inputs.iter().collect();
    by_name.sort_by_key(|input| input.name());
    let model = bind::bind(&by_name);
    for input in &loader.inputs {
        let threshold = match input.wanted_version {
            None => Severity::Warning,
            Some(_) => Severity::Error,
        };
        (loader.diagnostics).extend(input.document.diagnostics(threshold));
    }
    let roots = (loader.inputs.iter())
        .filter(|input| input.wanted_version.is_none())
        .map(|input| PackageId(by_name.partition_point(|other| other.name() < input.name())))
        .collect();
    Loaded {
        model,
        roots,
        dependencies: loader.dependencies,
        diagnostics: loader.diagnostics,
    }
}

struct Loader<'a> {
    deps: &'a [PathBuf],
    inputs: Vec<Input<'a>>,
    dependencies: Vec<Source>,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Loader<'a> {
    fn named(&self, name: &str) -> Option<&Input<'a>> {
        self.inputs.iter().find(|input| input.name() == name)
    }

    fn add(&mut self, document: Document<'a>, wanted: Option<&External>) {
        let input = Input {
            document,
            wanted_version: wanted.map(|wanted| wanted.version.to_owned()),
        };
        let (document, name) = (&input.document, input.name());
        let at = document.root.get("name").unwrap_or(&document.root);
        if !matches!(*document.root, Node::Map(_)) {
            document.wrong_kind(&document.root, "an object");
        } else if let Some(wanted) = wanted.filter(|wanted| wanted.name != name) {
            let message = format!("expected the package `{}`, found `{name}`", wanted.name);
            document.error(at, message, "name the file <name>-<version>.json");
        } else if let Some(other) = self.named(name) {
            let message = format!("{} is also the package `{name}`", other.document.label);
            document.error(at, message, "use only one of them");
        } else {
            return self.inputs.push(input);
        }
        self.diagnostics
            .extend(document.diagnostics(Severity::Error));
    }

    fn add_dependencies_of(&mut self, position: usize) {
        if self.deps.is_empty() {
            return;
        }
        for (name, version) in externals(&self.inputs[position].document.root) {
            let file = format!("{name}-{version}.json");
            let mut candidates = self.deps.iter().map(|folder| folder.join(&file));
            let found = candidates.find(|path| path.exists());
            let (Some(path), None) = (found, self.named(&name)) else {
                continue;
            };
            let source = Source::read(&path).map_err(|error| Diagnostic {
                severity: Severity::Error,
                file: path.display().to_string(),
                line: 1,
                pointer: String::new(),
                message: format!("cannot read the schema: {}", error.cause),
                suggestion: "replace the file, or remove it".to_owned(),
            });
            let (name, version) = (name.as_str(), version.as_str());
            let document = source.and_then(|source| {
                let document = Document::parse(&source)?.into_owned();
                self.dependencies.push(source);
                Ok(document)
            });
            match document {
                Ok(document) => self.add(document, Some(&External { name, version })),
                Err(diagnostic) => self.diagnostics.push(diagnostic),
            }
        }
    }
}

/// The name and version of every package that `root` refers to.
fn externals(root: &Node) -> BTreeSet<(String, String)> {
    let mut found = BTreeSet::new();
    root.walk(&mut |path, node| {
        if let Some(Step::Key { name: "$ref", .. }) = path.last()
            && let Some(Reference::Declared { package, .. }) =
                node.text().and_then(Reference::parse)
            && let Some(External { name, version }) = package
        {
            found.insert((name.to_owned(), version.to_owned()));
        }
    });
    found
}
