//! Facts about a package, a resource or a function as a whole.

use pentaform_schema::{Decl, Header, ResourceKind, addition};

use super::markup::NO_LINKS;
use super::page::Fact;
use super::prose::safe_address;
use super::rows::list;
use super::site::Site;
use crate::Error;

impl Site<'_> {
    pub fn package_details(&self) -> Result<String, Error> {
        let (package, markup) = (&self.model[self.package], self.markup);
        let address = |text: &String| match safe_address(text) {
            Some(address) => markup.link(&markup.text(text), &address),
            None => markup.text(text),
        };
        let import = self.ask(|_, sdk| sdk.names.package(self.package).import.clone());
        let sdk = [markup.code(&import, NO_LINKS), markup.spellings(&[&import])];
        let source = addition(&package.language, "source").as_str();
        let source = source.map_or(String::new(), |it| format!(" {}", markup.literal(it)));
        let facts = [
            ("Name", Some(markup.literal(&package.name))),
            ("Version", Some(markup.text(&package.version))),
            (
                "SDK",
                Some(sdk.join(" · ").trim_end_matches([' ', '·']).to_owned()),
            ),
            (
                "Provider",
                self.provider_kind().map(|kind| markup.text(kind) + &source),
            ),
            ("Repository", package.repository.as_ref().map(address)),
            ("Home page", package.homepage.as_ref().map(address)),
            (
                "License",
                package.license.as_deref().map(|it| markup.text(it)),
            ),
        ];
        self.render("facts", &present(facts))
    }

    pub fn kind(&self, decl: Decl) -> &'static str {
        match decl {
            Decl::Resource(id) => match self.model[id].kind {
                ResourceKind::Custom => "Resource",
                ResourceKind::Component => "Component",
                ResourceKind::Provider => "Provider",
            },
            _ => "Function",
        }
    }

    /// What a resource or function is called in a program, in the schema and by its provider.
    pub fn identity(&self, decl: Decl) -> Vec<Fact> {
        let (header, markup) = (self.model.header(decl), self.markup);
        let own = |key| {
            addition(&header.language, key)
                .as_str()
                .map(|it| markup.literal(it))
        };
        let scope = addition(&header.language, "namespaced").as_bool();
        let aliases = match decl {
            Decl::Resource(id) => list(self.model[id].aliases.iter().map(|it| markup.literal(it))),
            _ => String::new(),
        };
        let path = self.ask(|backend, sdk| backend.path(sdk, decl));
        present([
            ("In code", Some(markup.code(&path, NO_LINKS))),
            ("Token", Some(markup.literal(&header.token))),
            ("Aliases", Some(aliases).filter(|it| !it.is_empty())),
            ("Wire name", own("wireName")),
            ("API version", own("apiVersion")),
            ("Kind", own("kind")),
            ("Plural", own("plural")),
            (
                "Scope",
                scope.map(|it| if it { "Namespaced" } else { "Cluster" }.to_owned()),
            ),
        ])
    }
}

fn present(facts: impl IntoIterator<Item = (&'static str, Option<String>)>) -> Vec<Fact> {
    let facts = facts.into_iter();
    facts
        .filter_map(|(label, value)| Some(Fact::new(label, value?)))
        .collect()
}

pub fn summary(header: &Header) -> String {
    super::prose::summary(header.description.as_deref().unwrap_or_default())
}
