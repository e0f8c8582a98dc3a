//! The templates and cores that are embedded in the binary.

use std::collections::BTreeMap;

use handlebars::{Context, Handlebars};
use serde::Serialize;

use crate::{Error, File};

static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// The files under a folder of the repository, such as `templates/new/go`, with paths inside it.
pub fn embedded(folder: &str) -> Vec<File> {
    let inside = |path: &'static str| path.strip_prefix(folder)?.strip_prefix('/');
    EMBEDDED
        .iter()
        .filter_map(|(path, bytes)| Some(File::new(inside(path)?, *bytes)))
        .collect()
}

/// A folder of Handlebars templates. Nothing is HTML-escaped, and a missing field is an error.
pub struct Templates(Handlebars<'static>);

impl Templates {
    /// Compiles `templates/<folder>/**/*.hbs`. Each is named by its path there without `.hbs`. One
    /// that is a partial of another cannot be rendered alone.
    pub fn new(folder: &str) -> Result<Templates, Error> {
        let mut registry = Handlebars::new();
        registry.set_strict_mode(true);
        registry.register_escape_fn(handlebars::no_escape);
        let files = embedded(&format!("templates/{folder}"));
        let sources = BTreeMap::from_iter(files.iter().filter_map(|file| {
            // Git may check templates out with CRLF.
            let source = String::from_utf8_lossy(&file.bytes).replace("\r\n", "\n");
            Some((file.path.strip_suffix(".hbs")?, source))
        }));
        let lines = sources.values().flat_map(|it| it.split_inclusive('\n'));
        let partials = Vec::from_iter(lines.filter_map(partial_in));
        for (name, source) in sources.iter().filter(|(name, _)| !partials.contains(name)) {
            registry
                .register_template_string(name, with_partials(source, &sources))
                .map_err(Error::internal)?;
        }
        Ok(Templates(registry))
    }

    pub fn render(&self, template: &str, context: &impl Serialize) -> Result<String, Error> {
        self.0.render(template, context).map_err(Error::internal)
    }

    /// For a context that is JSON already, or serves several templates: it is not copied.
    pub(crate) fn render_in(&self, template: &str, context: &Context) -> Result<String, Error> {
        (self.0.render_with_context(template, context)).map_err(Error::internal)
    }

    /// Renders a template as the file at `path`.
    pub fn file(
        &self,
        path: impl Into<String>,
        template: &str,
        context: &impl Serialize,
    ) -> Result<File, Error> {
        Ok(File::new(path, self.render(template, context)?))
    }
}

/// Puts each partial in place of its line `{{> name}}`. Handlebars would copy the context for the
/// partial, and inside it every list, element and value that it looks up.
fn with_partials(source: &str, sources: &BTreeMap<&str, String>) -> String {
    let partial = |line| sources.get(partial_in(line)?);
    let lines = source
        .split_inclusive('\n')
        .map(|line| match partial(line) {
            Some(partial) => with_partials(partial, sources),
            None => line.to_owned(),
        });
    lines.collect()
}

fn partial_in(line: &str) -> Option<&str> {
    line.strip_prefix("{{> ")?.strip_suffix("}}\n")
}
