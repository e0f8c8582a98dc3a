//! A page, as its template prints it. Every string is markup.

use serde::Serialize;
use serde_json::json;

use super::site::Site;
use crate::names::ModuleId;
use crate::text::GENERATED;
use crate::{Error, File};

#[derive(Serialize, Default)]
pub struct Page {
    /// Without code or variants, for the browser's tab.
    pub title: String,
    pub heading: String,
    /// Such as `Resource`.
    pub kind: &'static str,
    pub facts: Vec<Fact>,
    pub deprecation: String,
    pub description: String,
    pub sections: Vec<Section>,
}

#[derive(Serialize)]
pub struct Section {
    anchor: &'static str,
    title: &'static str,
    blocks: Vec<String>,
}

#[derive(Serialize)]
pub struct Fact {
    pub label: &'static str,
    pub value: String,
}

impl Fact {
    pub fn new(label: &'static str, value: String) -> Fact {
        Fact { label, value }
    }
}

impl Page {
    /// Adds a section, unless all its blocks are empty.
    pub fn section(&mut self, anchor: &'static str, title: &'static str, mut blocks: Vec<String>) {
        blocks.retain(|block| !block.trim().is_empty());
        blocks
            .iter_mut()
            .for_each(|block| block.truncate(block.trim_end().len()));
        if !blocks.is_empty() {
            self.sections.push(Section {
                anchor,
                title,
                blocks,
            });
        }
    }

    /// `path` is in the folder of `module`.
    pub fn file(self, site: &Site, module: ModuleId, path: &str) -> Result<File, Error> {
        #[derive(Serialize)]
        struct Context {
            page: Page,
            site: serde_json::Value,
        }

        let (markup, package, root) = (site.markup, &site.model[site.package], site.root(module));
        let index = site.module_path(site.modules[0].id);
        let mut trail = vec![(package.name.clone(), index.clone())];
        if module != site.modules[0].id {
            trail.push((site.module_title(module), site.module_path(module)));
        }
        trail.retain(|(_, target)| target != path);
        let crumbs = (trail.iter())
            .map(|(label, target)| markup.link(&markup.text(label), &format!("{root}{target}")));
        let shared = json!({
            "generated": GENERATED,
            "package": markup.text(&package.name),
            // What the binder gives a schema that has none.
            "version": markup.text(if package.version == "0.0.0" { "" } else { &package.version }),
            "crumbs": Vec::from_iter(crumbs),
            "root": root,
            "path": path,
        });
        let context = Context {
            page: self,
            site: shared,
        };
        Ok(File::new(path, site.render("page", &context)?))
    }
}
