//! The syntax of `$ref`.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use crate::Type;

pub enum Reference<'a> {
    BuiltIn(Type),
    Declared {
        /// `None` for the schema that holds the reference.
        package: Option<External<'a>>,
        target: Target<'a>,
    },
}

pub struct External<'a> {
    pub name: &'a str,
    pub version: &'a str,
}

pub enum Target<'a> {
    Provider,
    Type(Cow<'a, str>),
    Resource(Cow<'a, str>),
}

impl<'a> Reference<'a> {
    pub fn parse(text: &'a str) -> Option<Reference<'a>> {
        let (location, fragment) = text.split_once("#/")?;
        if location == "pulumi.json" {
            return Some(Reference::BuiltIn(match fragment {
                "Any" | "Json" => Type::Any,
                "Asset" => Type::Asset,
                "Archive" => Type::Archive,
                _ => return None,
            }));
        }
        let package = match location {
            "" => None,
            _ => Some(External::parse(location)?),
        };
        let decode = |token| percent_decode_str(token).decode_utf8().ok();
        let target = match fragment.split_once('/') {
            None if fragment == "provider" => Target::Provider,
            Some(("types", token)) => Target::Type(decode(token)?),
            Some(("resources", token)) if token.starts_with("pulumi:providers:") => {
                Target::Provider
            }
            Some(("resources", token)) => Target::Resource(decode(token)?),
            _ => return None,
        };
        Some(Reference::Declared { package, target })
    }
}

impl<'a> External<'a> {
    /// Reads `/NAME/vVERSION/schema.json`, whatever host comes before it.
    fn parse(location: &'a str) -> Option<External<'a>> {
        let mut parts = location.strip_suffix("/schema.json")?.rsplit('/');
        let (version, name) = (parse_version(parts.next()?)?, parts.next()?);
        is_package_name(name).then_some(External { name, version })
    }
}

/// The semantic version in `text`, without a leading `v`.
pub fn parse_version(text: &str) -> Option<&str> {
    let version = text.strip_prefix('v').unwrap_or(text);
    semver::Version::parse(version).is_ok().then_some(version)
}

/// Whether `name` is a letter followed by letters, digits, `-` and `_`.
pub fn is_package_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && (name.chars()).all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
}
