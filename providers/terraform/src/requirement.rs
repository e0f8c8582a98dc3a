//! Which provider is wanted, and in which versions.

use std::fmt;

use semver::Version;

use crate::Error;

/// `[HOST/]NAMESPACE/TYPE[@CONSTRAINTS]`, with constraints as Terraform writes them:
/// `>= 5.1, != 5.3.0`.
#[derive(Debug, Clone)]
pub struct Requirement {
    /// `[HOST/]NAMESPACE/TYPE`, in lower case.
    pub address: String,
    constraints: Vec<Constraint>,
    text: String,
}

#[derive(Debug, Clone)]
struct Constraint {
    operator: &'static str,
    version: Version,
    has_patch: bool,
}

impl Requirement {
    pub fn parse(text: &str) -> Result<Requirement, Error> {
        let (address, constraints) = match text.split_once('@') {
            Some((address, list)) => (address, list.split(',').collect()),
            None => (text, Vec::new()),
        };
        let is_valid = match address.split('/').collect::<Vec<_>>()[..] {
            [namespace, kind] => is_name(namespace) && is_name(kind),
            [host, namespace, kind] => is_host(host) && is_name(namespace) && is_name(kind),
            _ => false,
        };
        if !is_valid {
            return Err(Error::Source(format!(
                "`{text}` is not a provider's address: write NAMESPACE/TYPE or HOST/NAMESPACE/TYPE, and then @VERSION if you like, as in `hashicorp/aws@6.46.0`"
            )));
        }
        let constraint = |text: &str| {
            Constraint::parse(text.trim()).ok_or_else(|| {
                Error::Source(format!(
                    "`{text}` is not a version constraint: write one such as `6.46.0`, `~> 6.46` or `>= 6, < 7`"
                ))
            })
        };
        Ok(Requirement {
            address: address.to_lowercase(),
            constraints: constraints
                .into_iter()
                .map(constraint)
                .collect::<Result<_, _>>()?,
            text: text.to_owned(),
        })
    }

    /// The version, if only one will do.
    pub fn exact_version(&self) -> Option<String> {
        let exact = self.constraints.iter().find(|it| it.operator == "=");
        exact.map(|it| it.version.to_string())
    }

    /// The same provider in just this version, if that is one which fits.
    pub fn narrowed_to(&self, version: &str) -> Option<Requirement> {
        let version = Version::parse(version).ok().filter(|it| self.allows(it))?;
        Requirement::parse(&format!("{}@{version}", self.address)).ok()
    }

    /// `NAMESPACE/TYPE`.
    pub fn name(&self) -> &str {
        pentaform_schema::import::terraform::without_host(&self.address)
    }

    pub(crate) fn host(&self) -> Option<&str> {
        self.address.strip_suffix(self.name())?.strip_suffix('/')
    }

    pub(crate) fn allows(&self, version: &Version) -> bool {
        (version.pre.is_empty() || self.exact_version().is_some())
            && self.constraints.iter().all(|it| it.allows(version))
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn is_name(part: &str) -> bool {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    !part.is_empty() && part.chars().all(is_plain)
}

/// A bare word is none, so that a mistyped path is not looked up on the network.
fn is_host(part: &str) -> bool {
    let (name, port) = part.split_once(':').unwrap_or((part, "443"));
    (part.contains(['.', ':']) || part == "localhost")
        && name.split('.').all(is_name)
        && port.parse::<u16>().is_ok()
}

impl Constraint {
    fn parse(text: &str) -> Option<Constraint> {
        let operators = ["~>", ">=", "<=", "!=", ">", "<", "="].into_iter();
        let (operator, rest) = operators
            .filter_map(|operator| Some((operator, text.strip_prefix(operator)?)))
            .next()
            .unwrap_or(("=", text));
        let number = rest.trim().trim_start_matches('v');
        let missing = 2_usize.saturating_sub(number.matches('.').count());
        Some(Constraint {
            operator,
            version: Version::parse(&format!("{number}{}", ".0".repeat(missing))).ok()?,
            has_patch: missing == 0,
        })
    }

    fn allows(&self, version: &Version) -> bool {
        let bound = &self.version;
        match self.operator {
            ">=" => version >= bound,
            "<=" => version <= bound,
            "!=" => version != bound,
            ">" => version > bound,
            "<" => version < bound,
            "~>" => {
                let same_minor = !self.has_patch || version.minor == bound.minor;
                version >= bound && version.major == bound.major && same_minor
            }
            _ => version == bound,
        }
    }
}
