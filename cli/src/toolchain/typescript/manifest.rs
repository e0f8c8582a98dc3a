//! Reading and editing `package.json`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use pentaform_codegen::names::builtin_modules::is_nodes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::ser::{PrettyFormatter, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::{SDKS, modules};
use crate::project::files;

pub const MANIFEST: &str = "package.json";

/// The folder of each SDK or library from the project's, by the name that it is imported as.
pub type Links = BTreeMap<String, String>;

/// An object whose order and values stay as they were written.
type Fields = IndexMap<String, Box<RawValue>>;

/// Where each dependency comes from, by its name.
type Sources = BTreeMap<String, String>;

#[derive(Clone, Copy)]
pub enum Section {
    Runtime,
    Development,
}

/// In the order of [`Section`].
const SECTIONS: [&str; 2] = ["dependencies", "devDependencies"];

pub struct Manifest {
    path: PathBuf,
    text: String,
    fields: Fields,
    sections: [Sources; 2],
}

impl Manifest {
    pub fn read(dir: &Path) -> Result<Manifest> {
        let path = dir.join(MANIFEST);
        Manifest::parse(&files::read_existing(&path)?, &path)
    }

    pub fn parse(text: &str, path: &Path) -> Result<Manifest> {
        let json = text.replace("\r\n", "\n");
        let parse = || -> Result<Manifest> {
            let fields: Fields = serde_json::from_str(&json)?;
            let [runtime, development] = SECTIONS.map(|key| field(&fields, key));
            Ok(Manifest {
                path: path.to_owned(),
                text: text.to_owned(),
                fields,
                sections: [runtime?, development?],
            })
        };
        parse().with_context(|| format!("cannot read {}", path.display()))
    }

    fn dir(&self) -> &Path {
        self.path.parent().expect("it is a file's path")
    }

    /// It becomes a path in `node_modules`.
    pub fn name(&self) -> Result<String> {
        let is_part = |part: &str| !part.is_empty() && !part.starts_with('.');
        let is_valid = |name: &String| {
            let parts = if name.starts_with('@') { 2 } else { 1 };
            name.split('/').count() == parts && name.split('/').all(is_part)
        };
        let name = field(&self.fields, "name").ok().filter(is_valid);
        let path = self.path.display();
        let name = name.with_context(|| {
            format!("{path} needs a \"name\", such as \"network\" or \"@acme/network\"")
        })?;
        ensure!(
            !is_nodes(&name),
            "nothing could import {name}, as Node has a module of that name; change the \"name\" \
             in {path}, say to \"@acme/{name}\""
        );
        Ok(name)
    }

    /// Where the user has said that a dependency comes from.
    pub fn own_source(&self, name: &str) -> Option<&str> {
        let mut sources = self.sections.iter().filter_map(|it| it.get(name));
        (sources.find(|source| our_folder(source).is_none())).map(String::as_str)
    }

    /// The names of the dependencies that are ours.
    pub fn links(&self) -> impl Iterator<Item = &str> {
        let all = self.sections.iter().flatten();
        all.filter_map(|(name, source)| our_folder(source).map(|_| name.as_str()))
    }

    /// Whether any dependency in `section` is not installed.
    pub fn lacks(&self, section: Section) -> bool {
        let mut names = self.sections[section as usize].keys();
        names.any(|name| modules::find(self.dir(), name).is_none())
    }

    /// Its text with exactly these links, the new ones in `home`, unless it has them already. All
    /// else stays as it was written.
    pub fn with_links(&self, links: &Links, home: Section) -> Result<Option<String>> {
        let mut sections = self.sections.clone();
        for sources in &mut sections {
            sources.retain(|name, source| {
                our_folder(source).is_none_or(|it| links.get(name).is_some_and(|now| now == it))
            });
        }
        for (name, folder) in links {
            if !sections.iter().any(|it| it.contains_key(name)) {
                sections[home as usize].insert(name.clone(), format!("file:{folder}"));
            }
        }
        if sections == self.sections {
            return Ok(None);
        }

        let second_line = self.text.lines().nth(1).unwrap_or_default();
        let indent = match &second_line[..second_line.len() - second_line.trim_start().len()] {
            "" => "  ",
            indent => indent,
        };
        let mut fields = self.fields.clone();
        for ((key, now), before) in SECTIONS.into_iter().zip(&sections).zip(&self.sections) {
            if now != before {
                let listed = pretty(now, indent)?.replace('\n', &format!("\n{indent}"));
                fields.insert(key.to_owned(), RawValue::from_string(listed)?);
            }
        }
        let text = pretty(&fields, indent)? + "\n";
        Ok(Some(text.replace('\n', files::line_end(&self.text))))
    }

    /// A library's manifest as its mirror has it: its sources are its exports, its paths hold from
    /// anywhere, and a package manager finds nothing to build.
    pub fn for_mirror(&self) -> Result<String> {
        let mut fields = self.fields.clone();
        fields.retain(|key, _| key != "scripts" && !SECTIONS.contains(&key.as_str()));
        let mut sources = self.sections[Section::Runtime as usize].clone();
        sources.retain(|_, source| our_folder(source).is_none());
        for source in sources.values_mut() {
            if let Some(path) = source.strip_prefix("file:") {
                *source = format!("file:{}", self.dir().join(path).display());
            }
        }
        fields.insert(SECTIONS[0].to_owned(), to_raw_value(&sources)?);
        if let Some(exports) = fields.get_mut("exports") {
            *exports = self.source_exports(exports)?;
        }
        Ok(pretty(&fields, "  ")? + "\n")
    }

    /// Takes the condition `source` wherever it has one, unless that was left out in packing.
    fn source_exports(&self, exports: &RawValue) -> Result<Box<RawValue>> {
        let Ok(mut choices) = serde_json::from_str::<Fields>(exports.get()) else {
            return Ok(exports.to_owned());
        };
        let source: String = field(&choices, "source").unwrap_or_default();
        let before_pattern = source.split('*').next().unwrap_or_default();
        if !source.is_empty() && self.dir().join(before_pattern).exists() {
            return Ok(to_raw_value(&source)?);
        }
        for choice in choices.values_mut() {
            *choice = self.source_exports(choice)?;
        }
        Ok(to_raw_value(&choices)?)
    }
}

fn field<T: DeserializeOwned + Default>(fields: &Fields, key: &str) -> Result<T> {
    let parsed = fields.get(key).map(|it| serde_json::from_str(it.get()));
    let parsed = parsed
        .transpose()
        .with_context(|| format!("in its {key}"))?;
    Ok(parsed.unwrap_or_default())
}

/// The folder that a dependency is on, if it is one of ours. pnpm and Yarn may write `link:`.
fn our_folder(source: &str) -> Option<&str> {
    let path = (source.strip_prefix("file:")).or(source.strip_prefix("link:"))?;
    Some(path.trim_start_matches("./").trim_end_matches('/')).filter(|path| path.starts_with(SDKS))
}

fn pretty(value: &impl Serialize, indent: &str) -> Result<String> {
    let mut bytes = Vec::new();
    let formatter = PrettyFormatter::with_indent(indent.as_bytes());
    value.serialize(&mut Serializer::with_formatter(&mut bytes, formatter))?;
    Ok(String::from_utf8(bytes)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Manifest {
        Manifest::parse(text, Path::new("/library/package.json")).unwrap()
    }

    fn edited(text: &str) -> Option<String> {
        let links = Links::from([("pentaform".to_owned(), format!("{SDKS}pentaform"))]);
        parsed(text).with_links(&links, Section::Runtime).unwrap()
    }

    #[test]
    fn only_our_dependencies_change() {
        let before = "{\r\n\t\"z\": [1,2],\r\n\t\"dependencies\": {\"left\": \"^1\", \"gone\": \"file:sdks/typescript/gone\"},\r\n\t\"a\": 1.0\r\n}\r\n";
        let after = "{\r\n\t\"z\": [1,2],\r\n\t\"dependencies\": {\r\n\t\t\"left\": \"^1\",\r\n\t\t\"pentaform\": \"file:sdks/typescript/pentaform\"\r\n\t},\r\n\t\"a\": 1.0\r\n}\r\n";
        assert_eq!(edited(before).unwrap(), after);
    }

    #[test]
    fn a_manifest_that_is_right_is_left_alone() {
        let text = "{\"devDependencies\": {\"pentaform\": \"link:./sdks/typescript/pentaform\"}}";
        assert_eq!(edited(text), None);
    }

    #[test]
    fn a_name_is_one_place_in_node_modules_that_an_import_reaches() {
        let name = |name: &str| parsed(&format!(r#"{{"name": "{name}"}}"#)).name().ok();
        assert_eq!(name("@acme/net").unwrap(), "@acme/net");
        for bad in ["", "..", "a/b", "@acme", "@acme/..", "/tmp", "dns"] {
            assert_eq!(name(bad), None, "{bad}");
        }
    }
}
