//! Requests to a registry and to wherever it keeps its files.

use std::env;
use std::error::Error as _;
use std::fmt::Display;
use std::io::Read;
use std::net::IpAddr;

use reqwest::blocking::{Client, Response};
use reqwest::header::LOCATION;
use reqwest::redirect::Policy;
use reqwest::{StatusCode, Url};
use serde::de::DeserializeOwned;

use crate::Error;

/// Of any answer but an archive.
const MAX_DOCUMENT: u64 = 32 << 20;
const MAX_REDIRECTS: usize = 10;
const NEEDS_TLS: &str = "only HTTPS is used, or plain HTTP with a registry on loopback";

#[derive(Clone, Copy)]
pub(super) struct Http {
    /// A remote registry cannot send us to this machine's own servers in plain HTTP.
    is_local: bool,
}

impl Http {
    pub(super) fn to(registry: &Url) -> Http {
        let is_local = is_loopback(registry);
        Http { is_local }
    }

    pub(super) fn check(self, url: &Url) -> Result<(), &'static str> {
        match url.scheme() {
            "https" => Ok(()),
            "http" if self.is_local && is_loopback(url) => Ok(()),
            _ => Err(NEEDS_TLS),
        }
    }

    /// A request to a registry's API, which carries the host's token. `None` if nothing is there.
    pub(super) fn ask(self, url: &Url) -> Result<Option<Response>, Error> {
        self.follow(url.clone(), true)
    }

    /// A file, which may lie with a third party.
    pub(super) fn get(self, url: &Url) -> Result<Response, Error> {
        (self.follow(url.clone(), false)?).ok_or_else(|| failure(url, StatusCode::NOT_FOUND))
    }

    /// Redirects are followed here, so that each host gets no token but its own.
    fn follow(self, mut url: Url, with_token: bool) -> Result<Option<Response>, Error> {
        self.check(&url).map_err(|cause| failure(&url, cause))?;
        for _ in 0..=MAX_REDIRECTS {
            let variable = token_variable(&url);
            let response = send(&url, env::var(&variable).ok().filter(|_| with_token))?;
            let location = response.headers().get(LOCATION);
            match (response.status(), location.and_then(|it| it.to_str().ok())) {
                (StatusCode::OK, _) => return Ok(Some(response)),
                (StatusCode::NOT_FOUND, _) => return Ok(None),
                (status, Some(location)) if status.is_redirection() => {
                    let next = join(&url, location)?;
                    let refused = |cause| failure(&url, format!("it redirects, and {cause}"));
                    self.check(&next).map_err(refused)?;
                    url = next;
                }
                (status @ (StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN), _) if with_token => {
                    let cause = format!("{status}; a private registry's token goes in {variable}");
                    return Err(failure(&url, cause));
                }
                (status, _) => return Err(failure(&url, status)),
            }
        }
        Err(failure(&url, "too many redirects"))
    }
}

fn send(url: &Url, token: Option<String>) -> Result<Response, Error> {
    let sent = client(url).and_then(|client| match token {
        Some(token) => client.get(url.clone()).bearer_auth(token).send(),
        None => client.get(url.clone()).send(),
    });
    sent.map_err(|error| {
        let error = error.without_url();
        let causes = std::iter::successors(error.source(), |&it| it.source());
        failure(url, causes.last().unwrap_or(&error))
    })
}

fn client(url: &Url) -> reqwest::Result<Client> {
    #[allow(
        deprecated,
        reason = "ring has no post-quantum key exchange; aws-lc has, and is far slower to build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = Client::builder()
        .user_agent(concat!("pentaform/", env!("CARGO_PKG_VERSION")))
        .redirect(Policy::none());
    match is_loopback(url) {
        true => client.no_proxy().build(),
        false => client.build(),
    }
}

pub(super) fn bytes(response: Response) -> Result<Vec<u8>, Error> {
    let (url, mut bytes) = (response.url().clone(), Vec::new());
    match response.take(MAX_DOCUMENT + 1).read_to_end(&mut bytes) {
        Ok(size) if size as u64 <= MAX_DOCUMENT => Ok(bytes),
        Ok(_) => {
            let cause = format!("it is over the limit of {} MiB", MAX_DOCUMENT >> 20);
            Err(failure(&url, cause))
        }
        Err(cause) => Err(failure(&url, cause)),
    }
}

/// With the URL that it came from in the end, which relative ones in it start from.
pub(super) fn json<T: DeserializeOwned>(response: Response) -> Result<(T, Url), Error> {
    let url = response.url().clone();
    match serde_json::from_slice(&bytes(response)?) {
        Ok(answer) => Ok((answer, url)),
        Err(cause) => Err(failure(&url, format!("no registry answers so: {cause}"))),
    }
}

pub(super) fn join(base: &Url, reference: &str) -> Result<Url, Error> {
    let joined = base.join(reference);
    joined.map_err(|cause| failure(base, format!("{reference:?} is no URL: {cause}")))
}

/// As Terraform names it: `TF_TOKEN_my__registry_example` for `my-registry.example`.
fn token_variable(url: &Url) -> String {
    let host = url.host_str().unwrap_or_default();
    format!("TF_TOKEN_{}", host.replace('-', "__").replace('.', "_"))
}

/// With its port, if that is not the usual one.
pub(super) fn host(url: &Url) -> String {
    let port = url.port().map(|port| format!(":{port}"));
    url.host_str().unwrap_or_default().to_owned() + &port.unwrap_or_default()
}

/// Leaves out the URL's user and query, which may be credentials.
pub(super) fn failure(url: &Url, cause: impl Display) -> Error {
    let (scheme, host, path) = (url.scheme(), host(url), url.path());
    Error::Registry(format!("cannot get {scheme}://{host}{path}: {cause}"))
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    let address = host.trim_matches(['[', ']']).parse::<IpAddr>();
    host == "localhost" || address.is_ok_and(|address| address.is_loopback())
}
