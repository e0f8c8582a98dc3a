//! The client's side of the provider registry protocol of OpenTofu and Terraform.

mod http;
mod release;
mod signature;

use std::env;

use reqwest::Url;
use semver::Version;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Error, Event, Requirement, target};
use http::Http;
use release::Release;

/// OpenTofu's.
const DEFAULT_HOST: &str = "registry.opentofu.org";
const VERSIONS_SHOWN: usize = 5;

#[derive(Debug, Clone)]
pub struct Registry {
    url: Url,
    /// Whether a provider for which it lists no key is taken unsigned. OpenTofu's registry has
    /// many such, and is the only one that is allowed to.
    pub may_lack_keys: bool,
}

#[derive(Deserialize)]
struct Services {
    #[serde(rename = "providers.v1")]
    providers: Option<String>,
}

// Registries are written in Go, where an empty list is often `null`.
#[derive(Deserialize)]
struct Versions {
    versions: Option<Vec<Listed>>,
    warnings: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Listed {
    version: String,
    protocols: Option<Vec<String>>,
}

impl Registry {
    /// The one that `PENTAFORM_REGISTRY` names, or else OpenTofu's.
    pub fn from_env() -> Result<Option<Registry>, Error> {
        let setting = env::var_os("PENTAFORM_REGISTRY").unwrap_or_default();
        let registry = match setting.to_string_lossy().trim() {
            "" => Registry::parse(DEFAULT_HOST),
            off if off.eq_ignore_ascii_case("off") => return Ok(None),
            other => Registry::parse(other),
        };
        registry.map(Some).map_err(|cause| {
            Error::Source(format!(
                "PENTAFORM_REGISTRY must be a host, a URL or `off`: {cause}"
            ))
        })
    }

    /// `text` is a host or a URL.
    pub fn parse(text: &str) -> Result<Registry, String> {
        let scheme = if text.contains("://") { "" } else { "https://" };
        let url = Url::parse(&format!("{scheme}{}/", text.trim_end_matches('/')));
        let url = url.map_err(|cause| cause.to_string())?;
        Http::to(&url).check(&url)?;
        Ok(Registry {
            may_lack_keys: url.host_str() == Some(DEFAULT_HOST),
            url,
        })
    }

    /// The newest release that fits, from the registry in its address or else from this one.
    pub(crate) fn release(
        &self,
        wanted: &Requirement,
        report: &dyn Fn(Event),
    ) -> Result<Release, Error> {
        let host = http::host(&self.url);
        if let Some(own) = wanted.host().filter(|own| *own != host) {
            let own = Registry::parse(own).map_err(Error::Source)?;
            return own.own_release(wanted, report);
        }
        self.own_release(wanted, report)
    }

    fn own_release(&self, wanted: &Requirement, report: &dyn Fn(Event)) -> Result<Release, Error> {
        let (host, name, target) = (http::host(&self.url), wanted.name(), target());
        let lacks = |what: String| Error::Registry(format!("{host} has no {what}"));

        let services = self.ask::<Services>(&self.url, ".well-known/terraform.json")?;
        let Some((Some(base), url)) = services.map(|(it, url)| (it.providers, url)) else {
            return Err(lacks("provider registry".to_owned()));
        };
        let base = http::join(&url, &format!("{}/", base.trim_end_matches('/')))?;

        let listed = self.ask::<Versions>(&base, &format!("{name}/versions"))?;
        let (listed, _) = listed.ok_or_else(|| lacks(format!("provider {name}")))?;
        for warning in listed.warnings.iter().flatten() {
            let warning = warning.replace(char::is_control, " ");
            report(Event::Warning(format!("{host} says of {name}: {warning}")));
        }
        let versions = listed.usable();
        let Some(version) = versions.iter().find(|it| wanted.allows(it)) else {
            let newest = versions.iter().take(VERSIONS_SHOWN);
            let newest: Vec<String> = newest.map(Version::to_string).collect();
            return Err(lacks(match newest.is_empty() {
                true => format!("version of {name} for plugin protocol 5 or 6"),
                false => format!("version for {wanted}; its newest are {}", newest.join(", ")),
            }));
        };

        let path = format!("{name}/{version}/download/{}", target.replace('_', "/"));
        let (offer, url) = (self.ask(&base, &path)?)
            .ok_or_else(|| lacks(format!("build of {name} {version} for {target}")))?;
        let release = Release::verified(self, name, version, &offer, &url)?;
        if release.signer.is_none() {
            report(Event::Warning(format!(
                "{host} lists no signing key for {name}, so only its checksums are verified"
            )));
        }
        Ok(release)
    }

    fn ask<T: DeserializeOwned>(&self, base: &Url, path: &str) -> Result<Option<(T, Url)>, Error> {
        let found = Http::to(&self.url).ask(&http::join(base, path)?)?;
        found.map(http::json).transpose()
    }
}

impl Versions {
    /// The newest first.
    fn usable(&self) -> Vec<Version> {
        let is_spoken = |protocol: &String| matches!(protocol.split('.').next(), Some("5" | "6"));
        let is_usable = |listed: &&Listed| {
            let protocols = listed.protocols.as_deref().unwrap_or_default();
            protocols.is_empty() || protocols.iter().any(is_spoken)
        };
        let mut versions: Vec<Version> = (self.versions.iter().flatten().filter(is_usable))
            .filter_map(|listed| Version::parse(listed.version.trim_start_matches('v')).ok())
            .collect();
        versions.sort_by(|left, right| right.cmp(left));
        versions
    }
}
