//! The templates and cores that are embedded in the binary.

use handlebars::Handlebars;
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
    /// Compiles `templates/<folder>/**/*.hbs`. Each is named by its path there without `.hbs`, and
    /// is a partial for the others.
    pub fn new(folder: &str) -> Result<Templates, Error> {
        let mut registry = Handlebars::new();
        registry.set_strict_mode(true);
        registry.register_escape_fn(handlebars::no_escape);
        for file in embedded(&format!("templates/{folder}")) {
            if let Some(name) = file.path.strip_suffix(".hbs") {
                // Git may check templates out with CRLF.
                let source = String::from_utf8_lossy(&file.bytes).replace("\r\n", "\n");
                registry
                    .register_template_string(name, source)
                    .map_err(Error::internal)?;
            }
        }
        Ok(Templates(registry))
    }

    pub fn render(&self, template: &str, context: &impl Serialize) -> Result<String, Error> {
        self.0.render(template, context).map_err(Error::internal)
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
