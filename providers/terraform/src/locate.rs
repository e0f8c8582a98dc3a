//! Finds providers in filesystem mirrors. Under `HOST/NAMESPACE/TYPE/`, one is either unpacked in
//! `VERSION/TARGET/` or packed as `terraform-provider-TYPE_VERSION_TARGET.zip`.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};
use std::{env, fs};

use pentaform_schema::{nearest, suggest};
use semver::Version;

use crate::{Error, Requirement};

pub(crate) const BINARY_PREFIX: &str = "terraform-provider-";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Binary {
    /// `[HOST/]NAMESPACE/TYPE`.
    pub address: String,
    pub version: String,
    pub path: PathBuf,
}

/// A provider's binary or archive in a mirror.
pub(crate) struct Mirrored {
    pub version: Version,
    pub target: String,
    pub is_packed: bool,
    pub path: PathBuf,
}

/// The mirrors that `PENTAFORM_PLUGIN_PATH` lists.
pub fn plugin_path() -> Vec<PathBuf> {
    let list = env::var_os("PENTAFORM_PLUGIN_PATH").unwrap_or_default();
    let mirrors = env::split_paths(&list);
    mirrors.filter(|it| !it.as_os_str().is_empty()).collect()
}

impl Requirement {
    /// The newest version that fits, among those that lie unpacked in `mirrors`.
    pub fn locate(&self, mirrors: &[PathBuf]) -> Result<Binary, Error> {
        let mut copies = self.mirrored(mirrors).into_iter();
        match copies.find(|it| !it.is_packed && self.fits(it)) {
            Some(copy) => self.binary(&copy.version, &copy.path),
            None => Err(Error::Source(self.not_mirrored(mirrors))),
        }
    }

    /// Of any version: the newest first, and of equals the one in the earliest mirror.
    pub(crate) fn mirrored(&self, mirrors: &[PathBuf]) -> Vec<Mirrored> {
        let mut hosts: Vec<PathBuf> = mirrors.iter().flat_map(|it| entries(it)).collect();
        hosts.retain(|host| host.join(self.name()).is_dir());
        // Two registries may each have a provider of this name.
        if hosts.iter().any(|host| file_name(host) == self.host()) {
            hosts.retain(|host| file_name(host) == self.host());
        }
        let mut copies: Vec<Mirrored> = hosts
            .iter()
            .flat_map(|host| entries(&host.join(self.name())))
            .filter_map(|path| Mirrored::unpacked(&path).or_else(|| Mirrored::packed(&path)))
            .collect();
        copies.sort_by(|left, right| right.version.cmp(&left.version));
        copies
    }

    pub(crate) fn fits(&self, copy: &Mirrored) -> bool {
        copy.target == target() && self.allows(&copy.version)
    }

    pub(crate) fn binary(&self, version: &Version, path: &Path) -> Result<Binary, Error> {
        Ok(Binary {
            address: self.address.clone(),
            version: version.to_string(),
            path: std::path::absolute(path).map_err(Error::file(path))?,
        })
    }

    fn misspelling_of(&self, mirrors: &[PathBuf]) -> Option<String> {
        let hosts = mirrors.iter().flat_map(|it| entries(it));
        let kinds = hosts
            .flat_map(|it| entries(&it))
            .flat_map(|it| entries(&it));
        let name = |kind: PathBuf| {
            Some(format!(
                "{}/{}",
                file_name(kind.parent()?)?,
                file_name(&kind)?
            ))
        };
        // The namespace is long and mostly right, and would make any two short types look alike.
        let is_close = |other: &String| {
            let mut pairs = self.name().split('/').zip(other.split('/'));
            other != self.name() && pairs.all(|(a, b)| nearest(a, [b]).is_some())
        };
        kinds.filter_map(name).find(is_close)
    }

    pub(crate) fn not_mirrored(&self, mirrors: &[PathBuf]) -> String {
        let (copies, name, target) = (self.mirrored(mirrors), self.name(), target());
        let usable = copies.iter().filter(|it| it.target == target);
        let mut versions: Vec<String> = usable.map(|it| it.version.to_string()).collect();
        versions.dedup();
        let found = match (mirrors, versions.as_slice()) {
            ([], _) => "PENTAFORM_PLUGIN_PATH is not set".to_owned(),
            (_, []) => match self.misspelling_of(mirrors) {
                Some(other) => {
                    format!(
                        "no folder on PENTAFORM_PLUGIN_PATH has it; {}",
                        suggest(other)
                    )
                }
                None => "no folder on PENTAFORM_PLUGIN_PATH has it".to_owned(),
            },
            _ => format!("PENTAFORM_PLUGIN_PATH has only {}", versions.join(", ")),
        };
        format!(
            "the provider {self} is not installed: {found}\nPut its zip into MIRROR/HOST/{name}/, or its binary into VERSION/{target}/ there, where HOST is any name, and list MIRROR in PENTAFORM_PLUGIN_PATH."
        )
    }
}

impl Mirrored {
    fn unpacked(folder: &Path) -> Option<Mirrored> {
        Some(Mirrored {
            version: Version::parse(file_name(folder)?).ok()?,
            target: target(),
            is_packed: false,
            path: binary_in(&folder.join(target()))?,
        })
    }

    fn packed(path: &Path) -> Option<Mirrored> {
        let prefix = format!("{BINARY_PREFIX}{}_", file_name(path.parent()?)?);
        let name = file_name(path)?.to_lowercase();
        let middle = name.strip_prefix(&prefix)?.strip_suffix(".zip")?;
        let (version, target) = middle.split_once('_')?;
        Some(Mirrored {
            version: Version::parse(version).ok()?,
            target: target.to_owned(),
            is_packed: true,
            path: path.to_owned(),
        })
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
pub(crate) fn entries(folder: &Path) -> Vec<PathBuf> {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = listed.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

pub(crate) fn file_name(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()
}

pub(crate) fn binary_in(folder: &Path) -> Option<PathBuf> {
    entries(folder).into_iter().find(|path| {
        file_name(path).is_some_and(|name| name.starts_with(BINARY_PREFIX)) && path.is_file()
    })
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
        assert_eq!(locate("a.test/acme/shop").unwrap().version, "1.9.0");
        assert_eq!(locate("c.test:8443/acme/shop").unwrap().version, "2.0.0");
        for (text, cause) in [
            ("../acme/shop", "is not a provider's address"),
            ("plugins/acme/shop", "is not a provider's address"),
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
