//! One version of a provider in a registry, and the chain from its signature to its archive.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Write};

use pentaform_runtime::plugin::hex;
use reqwest::Url;
use semver::Version;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::http::{self, Http};
use super::{Registry, signature};
use crate::unpack::{MAX_SIZE, too_large};
use crate::{Error, Event, target};

/// A registry's answer about one platform's archive.
#[derive(Deserialize)]
pub(super) struct Offer {
    filename: String,
    download_url: String,
    shasum: String,
    shasums_url: String,
    shasums_signature_url: Option<String>,
    signing_keys: Option<SigningKeys>,
}

#[derive(Deserialize)]
struct SigningKeys {
    gpg_public_keys: Option<Vec<SigningKey>>,
}

#[derive(Deserialize)]
struct SigningKey {
    ascii_armor: String,
}

pub(crate) struct Release {
    pub version: Version,
    /// Of this platform's archive, in hexadecimal.
    pub sha256: String,
    /// The same for every platform.
    pub archives: BTreeMap<String, String>,
    pub(super) signer: Option<String>,
    url: Url,
    http: Http,
}

impl Release {
    /// Checks the signature on the list of checksums, and that the list has the offer's own.
    pub(super) fn verified(
        registry: &Registry,
        name: &str,
        version: &Version,
        offer: &Offer,
        base: &Url,
    ) -> Result<Release, Error> {
        let refuse = |cause: &str| Error::Registry(format!("{name} {version} is refused: {cause}"));
        let http = Http::to(&registry.url);
        let fetch = |reference: &str| http::bytes(http.get(&http::join(base, reference)?)?);
        let keys = offer.signing_keys.iter().flat_map(|it| &it.gpg_public_keys);
        let keys: Vec<&str> = keys.flatten().map(|key| key.ascii_armor.as_str()).collect();

        let document = fetch(&offer.shasums_url)?;
        let signer = match (keys.is_empty(), &offer.shasums_signature_url) {
            (true, _) if registry.may_lack_keys => None,
            (true, _) => return Err(refuse("the registry lists no signing key for it")),
            (false, None) => return Err(refuse("the registry has no signature for it")),
            (false, Some(url)) => {
                let signer = signature::signer(&document, &fetch(url)?, &keys);
                Some(signer.map_err(|cause| refuse(&cause))?)
            }
        };

        let sums = checksums(&String::from_utf8_lossy(&document));
        let sha256 = offer.shasum.to_lowercase();
        if sums.get(&offer.filename) != Some(&sha256) {
            return Err(refuse(&format!(
                "the registry's checksum of {:?} is not the one in the release's SHA256SUMS",
                offer.filename
            )));
        }
        let stem = offer.filename.strip_suffix(&format!("{}.zip", target()));
        let by_platform = |(file, hash): (&String, &String)| {
            let platform = file.strip_prefix(stem?)?.strip_suffix(".zip")?;
            Some((platform.to_owned(), hash.clone()))
        };
        let mut archives: BTreeMap<_, _> = sums.iter().filter_map(by_platform).collect();
        archives.insert(target(), sha256.clone());
        Ok(Release {
            version: version.clone(),
            sha256,
            archives,
            signer,
            url: http::join(base, &offer.download_url)?,
            http,
        })
    }

    /// Writes the archive, and fails unless it has the checksum.
    pub fn download(
        &self,
        provider: &str,
        file: &mut File,
        report: &dyn Fn(Event),
    ) -> Result<(), Error> {
        let response = self.http.get(&self.url)?;
        let (provider, size) = (provider.to_owned(), response.content_length());
        if size.is_some_and(|size| size > MAX_SIZE) {
            return Err(http::failure(&self.url, too_large()));
        }
        report(Event::Downloading {
            provider: provider.clone(),
            size,
        });
        let found = save(response, file, report).map_err(|it| http::failure(&self.url, it))?;
        if found != self.sha256 {
            return Err(Error::Registry(format!(
                "{provider} is refused: its archive has the SHA-256 {found}, and the release's SHA256SUMS says {}",
                self.sha256
            )));
        }
        let signer = self.signer.clone();
        report(Event::Downloaded { provider, signer });
        Ok(())
    }
}

/// Gives the hash of what it copied.
fn save(mut body: impl Read, file: &mut File, report: &dyn Fn(Event)) -> io::Result<String> {
    let (mut hash, mut total, mut buffer) = (Sha256::new(), 0, vec![0; 1 << 16]);
    loop {
        let length = body.read(&mut buffer)?;
        total += length as u64;
        match length {
            0 => return Ok(hex(&hash.finalize())),
            _ if total > MAX_SIZE => return Err(too_large()),
            _ => {}
        }
        hash.update(&buffer[..length]);
        file.write_all(&buffer[..length])?;
        report(Event::Received(length as u64));
    }
}

/// By file name, from the output of `sha256sum`. A hash names a folder, so only real ones count.
fn checksums(document: &str) -> BTreeMap<String, String> {
    let entry = |line: &str| {
        let (hash, file) = line.split_once(char::is_whitespace)?;
        let is_hash = hash.len() == 64 && hash.bytes().all(|it| it.is_ascii_hexdigit());
        let file = file.trim().trim_start_matches('*');
        is_hash.then(|| (file.to_owned(), hash.to_lowercase()))
    };
    document.lines().filter_map(entry).collect()
}
