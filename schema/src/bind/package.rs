//! The top level of a schema, and the tokens that it governs.

use regex::Regex;

use super::{Input, keys};
use crate::document::Document;
use crate::node::Node;
use crate::reference::{is_package_name, parse_version};
use crate::{Header, Package, PackageId, ResourceId};

/// The package, still without its settings.
pub fn package(input: &Input, provider: ResourceId) -> Package {
    let (document, root) = (&input.document, &*input.document.root);
    document.check_object(root, &[keys::PACKAGE]);
    check_name(document, root);
    Package {
        name: input.name().to_owned(),
        version: version(document, root).unwrap_or("0.0.0").to_owned(),
        description: document.prose(root, "description"),
        license: document.prose(root, "license"),
        homepage: document.prose(root, "homepage"),
        repository: document.prose(root, "repository"),
        is_root: input.wanted_version.is_none(),
        provider,
        config: Vec::new(),
        language: document.extensions(root),
    }
}

fn check_name(document: &Document, root: &Node) {
    let Some(node) = root.get("name") else {
        let suggestion = r#"add "name": "example""#;
        return document.error(root, "the package has no `name`", suggestion);
    };
    if let Some(name) = document.as_text(node).filter(|name| !is_package_name(name)) {
        let suggestion = "start with a letter, then use letters, digits, `-` and `_`";
        document.error(node, format!("`{name}` is not a package name"), suggestion);
    }
}

fn version<'a>(document: &Document, root: &'a Node) -> Option<&'a str> {
    let Some(node) = root.get("version").filter(|node| node.text() != Some("")) else {
        let message = "the package has no `version`, so its SDKs get 0.0.0";
        document.warn(root, message, r#"add "version": "1.0.0""#);
        return None;
    };
    let text = document.as_text(node)?;
    let version = parse_version(text);
    if version.is_none() {
        let message = format!("`{text}` is not a semantic version");
        document.error(node, message, "write three numbers, such as 1.0.0");
    }
    version
}

/// Makes the headers of one package's declarations.
pub struct Headers<'a> {
    document: &'a Document<'a>,
    package: PackageId,
    module_format: Option<Regex>,
}

impl<'a> Headers<'a> {
    pub fn new(document: &'a Document<'a>, package: PackageId) -> Headers<'a> {
        Headers {
            document,
            package,
            module_format: module_format(document),
        }
    }

    pub fn declared(&self, token: &str, node: &Node) -> Header {
        let (module, name) = match token.split(':').collect::<Vec<_>>()[..] {
            [package, module, name] if package != "pentaform" || module != "providers" => {
                (module, name)
            }
            _ => {
                let message = format!("`{token}` is not a token that a package can declare");
                let suggestion = "write `package:module:Name`, with `index` for the root module";
                self.document.error(node, message, suggestion);
                ("", token)
            }
        };
        Header {
            module: self.module(module),
            derived: false,
            ..self.derived(token.to_owned(), &[], name.to_owned(), node)
        }
    }

    pub fn derived(&self, token: String, module: &[String], name: String, node: &Node) -> Header {
        Header {
            package: self.package,
            token,
            module: module.to_vec(),
            name,
            derived: true,
            description: self.document.prose(node, "description"),
            deprecation: self.document.prose(node, "deprecationMessage"),
            language: self.document.extensions(node),
        }
    }

    fn module(&self, written: &str) -> Vec<String> {
        let path = match &self.module_format {
            None => written,
            Some(format) => (format.captures(written))
                .and_then(|groups| groups.get(1))
                .map_or("", |group| group.as_str()),
        };
        let parts = path.split('/').filter(|part| !part.is_empty());
        match parts.clone().next() {
            Some("index") => Vec::new(),
            _ => parts.map(str::to_owned).collect(),
        }
    }
}

fn module_format(document: &Document) -> Option<Regex> {
    let meta = document.object(&document.root, "meta", &[keys::META])?;
    let node = meta.get("moduleFormat")?;
    let pattern = document.as_text(node).filter(|text| !text.is_empty())?;
    let format = Regex::new(pattern).ok();
    let format = format.filter(|format| format.captures_len() > 1);
    if format.is_none() {
        let message = "`moduleFormat` is not a regular expression with a capturing group";
        let suggestion = "capture the module's path, as `(.*)(?:/[^/]*)` does";
        document.error(node, message, suggestion);
    }
    format
}
