//! Gets a provider's binary from a mirror, the cache or a registry, and holds it to its pins.
//!
//! The cache keeps an unpacked archive under the archive's hash, so that two builds of one version
//! never stand in for each other: `providers/NAMESPACE/TYPE/VERSION/TARGET/SHA256/`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use semver::Version;

use crate::locate::{Mirrored, binary_in, entries, file_name};
use crate::unpack::unpack;
use crate::{Binary, Cache, Error, Registry, Requirement, target};

/// `sha256:HEX` of binaries under their platforms, such as `linux_amd64`, and of archives under
/// names such as `linux_amd64.zip`.
pub type Hashes = BTreeMap<String, String>;

const SHA256: &str = "sha256:";
const FILES: &str = "files";
/// The binary's hash. It is written last, so a folder without it counts as empty.
const RECEIPT: &str = "binary.sha256";

pub struct Installer<'a> {
    pub cache: Cache,
    pub mirrors: Vec<PathBuf>,
    /// For addresses without a host. `None` forbids all downloads.
    pub registry: Option<Registry>,
    pub report: &'a dyn Fn(Event),
}

#[derive(Debug)]
pub enum Event {
    Downloading {
        /// Its address and version.
        provider: String,
        size: Option<u64>,
    },
    /// This many more bytes.
    Received(u64),
    Downloaded {
        provider: String,
        /// The fingerprint of the key that signed it.
        signer: Option<String>,
    },
    Warning(String),
}

#[derive(Debug)]
pub struct Installed {
    pub binary: Binary,
    /// Those that were pinned, and those that have been learnt.
    pub hashes: Hashes,
}

impl Installer<'_> {
    /// The newest mirrored version that fits or, with none, the registry's newest. `pinned` is what
    /// is known of an exact version.
    pub fn install(&self, wanted: &Requirement, pinned: &Hashes) -> Result<Installed, Error> {
        let copies = wanted.mirrored(&self.mirrors);
        // The hash of an archive says nothing about a bare binary.
        let only_archive =
            pinned.contains_key(&archive_key(&target())) && !pinned.contains_key(&target());
        let (usable, unchecked): (Vec<_>, Vec<_>) = (copies.iter())
            .filter(|copy| wanted.fits(copy))
            .partition(|copy| copy.is_packed || !only_archive);
        let found = match usable.first() {
            Some(copy) if copy.is_packed => self.unpack_mirrored(wanted, copy, &copies, pinned),
            Some(copy) => Ok(Installed {
                binary: wanted.binary(&copy.version, &copy.path)?,
                hashes: Hashes::new(),
            }),
            None => match self.cached(wanted, pinned)? {
                Some(cached) => Ok(cached),
                None => self.download(wanted, pinned),
            },
        };
        let Installed { binary, mut hashes } = found.map_err(|error| match unchecked.first() {
            Some(copy) if !matches!(error, Error::Changed { .. }) => Error::Source(format!(
                "{error}\n{} was passed over, as only the hash of its zip is pinned. Mirror that zip or, if you trust this binary, remove the pinned hash `{}`.",
                copy.path.display(),
                archive_key(&target())
            )),
            _ => error,
        })?;
        let hash = labelled(&self.cache.sha256(&binary)?);
        check(pinned, &target(), &hash, binary.path.display())?;
        hashes.insert(target(), hash);
        hashes.extend(pinned.clone());
        Ok(Installed { binary, hashes })
    }

    /// Also learns the hashes of the archives for other platforms that lie beside it.
    fn unpack_mirrored(
        &self,
        wanted: &Requirement,
        copy: &Mirrored,
        copies: &[Mirrored],
        pinned: &Hashes,
    ) -> Result<Installed, Error> {
        let (archive, key) = (self.cache.0.sha256(&copy.path)?, archive_key(&target()));
        check(pinned, &key, &labelled(&archive), copy.path.display())?;
        let mut hashes = Hashes::from([(key, labelled(&archive))]);
        for other in copies {
            let key = archive_key(&other.target);
            let is_beside = other.is_packed && other.path.parent() == copy.path.parent();
            if is_beside && other.version == copy.version && !pinned.contains_key(&key) {
                hashes.insert(key, labelled(&self.cache.0.sha256(&other.path)?));
            }
        }
        let open = |_: &Path| File::open(&copy.path).map_err(Error::file(&copy.path));
        let label = copy.path.display().to_string();
        let binary = self.unpacked(wanted, &copy.version, &archive, &label, open)?;
        Ok(Installed { binary, hashes })
    }

    /// Only a pin can vouch for what is in the cache, which other projects and registries fill too.
    fn cached(&self, wanted: &Requirement, pinned: &Hashes) -> Result<Option<Installed>, Error> {
        let Some(Ok(version)) = wanted.exact_version().map(|it| Version::parse(&it)) else {
            return Ok(None);
        };
        for folder in entries(&self.cache.0.folder.join(shelf(wanted, &version))) {
            let Ok(receipt) = fs::read_to_string(folder.join(RECEIPT)) else {
                continue;
            };
            let archive = file_name(&folder).unwrap_or_default();
            let is_pinned = match pinned.get(&archive_key(&target())) {
                Some(hash) => *hash == labelled(archive),
                None => pinned.get(&target()) == Some(&labelled(&receipt)),
            };
            if is_pinned {
                let binary = wanted.binary(&version, &self.intact(&folder, receipt.as_bytes())?)?;
                let hashes = Hashes::new();
                return Ok(Some(Installed { binary, hashes }));
            }
        }
        Ok(None)
    }

    fn download(&self, wanted: &Requirement, pinned: &Hashes) -> Result<Installed, Error> {
        let Some(registry) = &self.registry else {
            return Err(Error::Source(format!(
                "{}\nIt is not downloaded, because PENTAFORM_REGISTRY is `off`.",
                wanted.not_mirrored(&self.mirrors)
            )));
        };
        let release = registry.release(wanted, self.report)?;
        let provider = format!("{} {}", wanted.address, release.version);
        let hashes: Hashes = (release.archives.iter())
            .map(|(target, hash)| (archive_key(target), labelled(hash)))
            .collect();
        // Where this platform has no pin, those of the others show whether it is the same release.
        let own = archive_key(&target());
        for (key, hash) in &hashes {
            if *key == own || !pinned.contains_key(&own) {
                let what = format!("the registry's archive of {provider}");
                check(pinned, key, hash, what)?;
            }
        }
        let fetch = |folder: &Path| {
            let mut file = tempfile::tempfile_in(folder).map_err(Error::file(folder))?;
            release.download(&provider, &mut file, self.report)?;
            Ok(file)
        };
        let label = format!("the archive of {provider}");
        let binary = self.unpacked(wanted, &release.version, &release.sha256, &label, fetch)?;
        Ok(Installed { binary, hashes })
    }

    /// The binary of the archive with this hash. Of all processes that lack it, one calls `get`.
    fn unpacked(
        &self,
        wanted: &Requirement,
        version: &Version,
        archive: &str,
        label: &str,
        get: impl FnOnce(&Path) -> Result<File, Error>,
    ) -> Result<Binary, Error> {
        let name = format!("{}/{archive}", shelf(wanted, version));
        let folder = self.cache.0.folder.join(&name);
        let receipt = self
            .cache
            .0
            .entry::<Error>(&format!("{name}/{RECEIPT}"), || {
                let files = folder.join(FILES);
                // An interrupted run may have left some.
                _ = fs::remove_dir_all(&files);
                let binary = unpack(get(&folder)?, &files).map_err(|cause| {
                    _ = fs::remove_dir_all(&files);
                    Error::Source(format!("cannot unpack {label}: {cause}"))
                })?;
                Ok(self.cache.0.sha256(&binary)?.into_bytes())
            })?;
        wanted.binary(version, &self.intact(&folder, &receipt)?)
    }

    /// The binary in a folder of the cache, if it is still the one that was unpacked.
    fn intact(&self, folder: &Path, receipt: &[u8]) -> Result<PathBuf, Error> {
        match binary_in(&folder.join(FILES)) {
            Some(path) if self.cache.0.sha256(&path)?.as_bytes() == receipt => Ok(path),
            _ => Err(Error::Source(format!(
                "the provider in {} has changed since it was unpacked; delete that folder to get it again",
                folder.display()
            ))),
        }
    }
}

/// Where the cache keeps the builds of one version.
fn shelf(wanted: &Requirement, version: &Version) -> String {
    format!("providers/{}/{version}/{}", wanted.name(), target())
}

fn archive_key(target: &str) -> String {
    format!("{target}.zip")
}

fn labelled(hex: &str) -> String {
    format!("{SHA256}{hex}")
}

fn check(pinned: &Hashes, key: &str, hash: &str, what: impl ToString) -> Result<(), Error> {
    match pinned.get(key) {
        Some(pinned) if pinned != hash => Err(Error::Changed {
            what: what.to_string(),
            key: key.to_owned(),
        }),
        _ => Ok(()),
    }
}
