//! Finds provider binaries in unpacked filesystem mirrors: `HOST/NAMESPACE/TYPE/VERSION/TARGET/`.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::{env, fs};

use semver::Version;

use crate::Error;

const BINARY_PREFIX: &str = "terraform-provider-";

/// `NAMESPACE/TYPE[@CONSTRAINTS]`, with constraints as Terraform writes them: `>= 5.1, != 5.3.0`.
#[derive(Debug, Clone)]
pub struct Requirement {
    /// `NAMESPACE/TYPE`, in lower case.
    pub address: String,
    constraints: Vec<Constraint>,
    text: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Binary {
    /// `NAMESPACE/TYPE`.
    pub address: String,
    pub version: String,
    pub path: PathBuf,
}

#[derive(Debug, Clone)]
struct Constraint {
    operator: &'static str,
    version: Version,
    has_patch: bool,
}

/// The mirrors that `PENTAFORM_PLUGIN_PATH` lists.
pub fn plugin_path() -> Vec<PathBuf> {
    let list = env::var_os("PENTAFORM_PLUGIN_PATH").unwrap_or_default();
    let mirrors = env::split_paths(&list);
    mirrors.filter(|it| !it.as_os_str().is_empty()).collect()
}

impl Requirement {
    pub fn parse(text: &str) -> Result<Requirement, Error> {
        let (address, constraints) = match text.split_once('@') {
            Some((address, list)) => (address, list.split(',').collect()),
            None => (text, Vec::new()),
        };
        let is_name = |part: &str| {
            let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
            !part.is_empty() && part.chars().all(is_plain)
        };
        let parts = address.split_once('/');
        if !parts.is_some_and(|(namespace, kind)| is_name(namespace) && is_name(kind)) {
            return Err(Error::Source(format!(
                "`{text}` is not a provider's address: write NAMESPACE/TYPE with no host, and then @VERSION if you like, as in `hashicorp/aws@6.46.0`"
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

    /// The newest version that fits; of equals, the one in the earliest mirror.
    pub fn locate(&self, mirrors: &[PathBuf]) -> Result<Binary, Error> {
        let mut installed: Vec<(Version, PathBuf)> = mirrors
            .iter()
            .flat_map(|mirror| entries(mirror))
            .flat_map(|host| entries(&host.join(&self.address)))
            .filter_map(|folder| {
                let version = Version::parse(file_name(&folder)?).ok()?;
                let files = entries(&folder.join(target()));
                Some((version, files.into_iter().find(|it| is_binary(it))?))
            })
            .collect();
        installed.sort_by(|(left, _), (right, _)| right.cmp(left));
        match installed.iter().find(|(version, _)| self.allows(version)) {
            Some((version, path)) => Ok(Binary {
                address: self.address.clone(),
                version: version.to_string(),
                path: std::path::absolute(path).map_err(Error::file(path))?,
            }),
            None => Err(self.not_found(mirrors, &installed)),
        }
    }

    fn allows(&self, version: &Version) -> bool {
        (version.pre.is_empty() || self.exact_version().is_some())
            && self.constraints.iter().all(|it| it.allows(version))
    }

    fn not_found(&self, mirrors: &[PathBuf], installed: &[(Version, PathBuf)]) -> Error {
        let versions: Vec<String> = installed.iter().map(|(it, _)| it.to_string()).collect();
        let found = match (mirrors, versions.as_slice()) {
            ([], _) => "PENTAFORM_PLUGIN_PATH is not set".to_owned(),
            (_, []) => "no folder on PENTAFORM_PLUGIN_PATH has it".to_owned(),
            _ => format!("PENTAFORM_PLUGIN_PATH has only {}", versions.join(", ")),
        };
        let (text, address, target) = (&self.text, &self.address, target());
        Error::Source(format!(
            "the provider {text} is not installed: {found}\nUnpack it into MIRROR/HOST/{address}/VERSION/{target}/, where HOST is any name, and list MIRROR in PENTAFORM_PLUGIN_PATH."
        ))
    }
}

impl Binary {
    /// The provider at `path`, if that lies in a mirror, whose folders say which it is.
    pub fn in_mirror(path: &Path) -> Option<Binary> {
        let path = std::path::absolute(path).ok()?;
        let mut folders = path.ancestors().skip(2).map(file_name);
        let (version, kind, namespace) = (folders.next()??, folders.next()??, folders.next()??);
        let is_named_so = file_name(&path)?.starts_with(&format!("{BINARY_PREFIX}{kind}"));
        let version = Version::parse(version).ok().filter(|_| is_named_so)?;
        Some(Binary {
            address: format!("{namespace}/{kind}"),
            version: version.to_string(),
            path: path.clone(),
        })
    }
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

/// This machine's platform as mirrors name it, such as `linux_amd64`.
pub fn target() -> String {
    let os = if OS == "macos" { "darwin" } else { OS };
    let arch = match ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "x86" => "386",
        other => other,
    };
    format!("{os}_{arch}")
}

/// Sorted. A folder that is not there has none.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = listed.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

fn file_name(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()
}

fn is_binary(path: &Path) -> bool {
    file_name(path).is_some_and(|name| name.starts_with(BINARY_PREFIX)) && path.is_file()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn picks_the_newest_version_that_fits() {
        let mirror = tempfile::tempdir().unwrap();
        for (host, version) in [
            ("a.test", "1.2.3"),
            ("b.test", "1.2.10"),
            ("a.test", "1.9.0"),
            ("b.test", "2.0.0"),
            ("a.test", "3.0.0-beta1"),
        ] {
            let folder = format!("{host}/acme/shop/{version}/{}", target());
            let folder = mirror.path().join(folder);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join("LICENSE"), "").unwrap();
            fs::write(folder.join("terraform-provider-shop_x5"), "").unwrap();
        }
        let locate = |text: &str| Requirement::parse(text)?.locate(&[mirror.path().into()]);
        for (text, version) in [
            ("Acme/shop", "2.0.0"),
            ("acme/shop@1.2.3", "1.2.3"),
            ("acme/shop@~> 1.2", "1.9.0"),
            ("acme/shop@~>1.2.0", "1.2.10"),
            ("acme/shop@>= 1, < 2, != 1.9.0", "1.2.10"),
            ("acme/shop@3.0.0-beta1", "3.0.0-beta1"),
        ] {
            let binary = locate(text).unwrap();
            assert_eq!(binary.version, version, "{text}");
            assert_eq!(Binary::in_mirror(&binary.path), Some(binary));
        }
        for (text, cause) in [
            ("acme/shop@4", "has only 3.0.0-beta1, 2.0.0,"),
            ("acme/other", "no folder on PENTAFORM_PLUGIN_PATH has it"),
            ("acme/shop@latest", "is not a version constraint"),
            ("../shop", "is not a provider's address"),
        ] {
            let error = locate(text).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
