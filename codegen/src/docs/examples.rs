//! The examples on a page, as the converter prints them.

use pentaform_schema::Decl;
use serde_json::json;

use super::each::Each;
use super::markup::NO_LINKS;
use super::sheet::Sheet;
use crate::{Error, examples};

impl Sheet<'_> {
    pub fn examples(&self, decl: Decl) -> Result<Vec<String>, Error> {
        let (site, markup) = (self.site, self.site.markup);
        let examples = examples::of(site.model, decl)?;
        let printed = examples.iter().enumerate().map(|(at, example)| {
            let source = Each::new(|language| example.source(&site.sdks[language]));
            let context = json!({
                "anchor": format!("example-{}", at + 1),
                "is_first": at == 0,
                "title": markup.text(&example.title),
                "description": self.prose(example.description.as_deref(), None),
                "source": markup.source(&source, NO_LINKS),
                "yaml": markup.block("yaml", example.yaml.trim_end()),
            });
            site.render("example", &context)
        });
        printed.collect()
    }
}
