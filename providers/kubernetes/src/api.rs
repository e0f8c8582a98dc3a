//! Blocking calls to the API server.

use std::sync::Mutex;
use std::time::Duration;

use http::Method;
use kube::core::Status;
use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Value, lock};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;

use crate::address::Address;
use crate::document::{at, items, text};
use crate::error::Error;
use crate::home::Home;

const FIELD_MANAGER: &str = "pentaform";
const SYSTEM_NAMESPACE: &str = "/api/v1/namespaces/kube-system";
const DEFINITIONS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
/// Seconds before each new try of a request that the server turned away as busy.
const PAUSES: [f64; 3] = [0.25, 1.0, 3.0];
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

pub struct Api {
    client: kube::Client,
    runtime: tokio::runtime::Runtime,
    endpoint: String,
    timeout: Duration,
    /// That of [`Api::home`], once the server has answered.
    uid: Mutex<Option<Option<String>>>,
}

/// Where the server keeps an object, whether or not it exists.
pub struct Place {
    /// With a namespace exactly if the kind has one.
    pub address: Address,
    pub has_status_subresource: bool,
    plural: String,
    collection: String,
}

#[derive(Clone, Copy)]
pub struct Apply {
    pub dry_run: bool,
    pub force: bool,
}

impl Api {
    pub fn new(mut config: kube::Config, timeout: Duration) -> Result<Api, Failure> {
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).enable_all().build();
        let runtime = runtime.map_err(Failure::new)?;
        let endpoint = config.cluster_url.to_string();
        // Its own tries would outlast the timeout, and hide what the server said.
        config.default_retry = false;
        let client = runtime.block_on(async { kube::Client::try_from(config) });
        Ok(Api {
            client: client
                .map_err(|error| Failure::new(format!("cannot use its credentials: {error}")))?,
            runtime,
            endpoint,
            timeout,
            uid: Mutex::default(),
        })
    }

    /// Which cluster this is. Only a refusal is remembered in place of the uid: another failure may pass.
    pub fn home(&self) -> Home {
        let mut known = lock(&self.uid);
        if known.is_none() {
            *known = match self.fetch(SYSTEM_NAMESPACE) {
                Ok(namespace) => Some(text(&namespace, "metadata.uid").map(str::to_owned)),
                Err(error) => error.is_final().then_some(None),
            };
        }
        Home {
            server: self.endpoint.clone(),
            uid: known.clone().flatten(),
        }
    }

    pub fn default_namespace(&self) -> &str {
        self.client.default_namespace()
    }

    /// `None` if the cluster does not have the kind in this version.
    pub fn place(&self, address: &Address) -> Result<Option<Place>, Error> {
        let root = match address.api_version.split_once('/') {
            Some((group, version)) => format!("/apis/{}/{}", escaped(group), escaped(version)),
            None => format!("/api/{}", escaped(&address.api_version)),
        };
        let listed = match self.fetch(&root) {
            // Whatever answers "not found" to this too is no API server.
            Err(error) if error.code() == 404 => return self.fetch("/api").map(|_| None),
            listed => listed?,
        };
        let resources = items(&listed, "resources");
        let name = |resource: &Value| text(resource, "name").unwrap_or_default().to_owned();
        let is_it =
            |it: &&Value| text(it, "kind") == Some(&address.kind) && !name(it).contains('/');
        let Some(resource) = resources.iter().find(is_it) else {
            return Ok(None);
        };
        let namespace = address.namespace.as_deref();
        let namespace = (*at(resource, "namespaced") == Value::Bool(true))
            .then(|| namespace.unwrap_or(self.default_namespace()).to_owned());
        let plural = name(resource);
        let status = format!("{plural}/status");
        Ok(Some(Place {
            has_status_subresource: resources.iter().any(|it| name(it) == status),
            collection: match &namespace {
                Some(namespace) => format!("{root}/namespaces/{}/{plural}", escaped(namespace)),
                None => format!("{root}/{plural}"),
            },
            plural,
            address: Address {
                namespace,
                ..address.clone()
            },
        }))
    }

    /// `None` only if the kind is gone, and so its objects are: a version may be retired.
    pub fn place_in_any_version(&self, address: &Address) -> Result<Option<Place>, Failure> {
        if let Some(place) = self.place(address)? {
            return Ok(Some(place));
        }
        let listed = self.fetch("/apis")?;
        let groups = items(&listed, "groups").iter();
        let own = groups.filter(|group| text(group, "name") == Some(address.group()));
        let versions = own.flat_map(|group| items(group, "versions"));
        for version in versions.filter_map(|version| text(version, "groupVersion")) {
            let mut address = address.clone();
            version.clone_into(&mut address.api_version);
            if let Some(place) = self.place(&address)? {
                return Ok(Some(place));
            }
        }
        let definitions = self.fetch(DEFINITIONS)?;
        let defines_it = |definition: &Value| {
            text(definition, "spec.group") == Some(address.group())
                && text(definition, "spec.names.kind") == Some(&address.kind)
        };
        match items(&definitions, "items").iter().any(defines_it) {
            true => Err(Failure::new(format!(
                "the cluster defines {}, but serves no version of it",
                address.kind
            ))),
            false => Ok(None),
        }
    }

    /// The custom resource definition of the place's kind, if it has one.
    pub fn definition(&self, place: &Place) -> Result<Option<Value>, Error> {
        let name = format!("{}.{}", place.plural, place.address.group());
        found(self.fetch(&format!("{DEFINITIONS}/{}", escaped(&name))))
    }

    /// `None` only if the server says that this object does not exist.
    pub fn get(&self, place: &Place) -> Result<Option<Value>, Error> {
        found(self.fetch(&place.path()))
    }

    pub fn apply(&self, place: &Place, body: &Value, how: Apply) -> Result<Value, Error> {
        let dry_run = if how.dry_run { "&dryRun=All" } else { "" };
        let path = format!(
            "{}?fieldManager={FIELD_MANAGER}&force={}{dry_run}",
            place.path(),
            how.force
        );
        self.send(Method::PATCH, &path, Some(body.to_json()))
    }

    /// Has the server judge the body as a new object, even if its name is taken.
    pub fn try_as_new(&self, place: &Place, body: &Value) -> Result<(), Error> {
        let path = format!("{}?dryRun=All&fieldValidation=Strict", place.collection);
        match self.send(Method::POST, &path, Some(body.to_json())) {
            Err(Error::Refused(status)) if status.is_already_exists() => Ok(()),
            answer => answer.map(drop),
        }
    }

    pub fn delete(&self, place: &Place, uid: &str) -> Result<(), Error> {
        // Some kinds would otherwise leave what they own behind.
        let options = json!({"propagationPolicy": "Background", "preconditions": {"uid": uid}});
        found(self.send(Method::DELETE, &place.path(), Some(options))).map(drop)
    }

    fn fetch(&self, path: &str) -> Result<Value, Error> {
        self.send(Method::GET, path, None)
    }

    fn send(
        &self,
        method: Method,
        path: &str,
        body: Option<serde_json::Value>,
    ) -> Result<Value, Error> {
        let unanswered =
            |cause: String| Error::Unanswered(format!("no answer from {}: {cause}", self.endpoint));
        let content_type = match method {
            Method::PATCH => "application/apply-patch+yaml",
            _ => "application/json",
        };
        let request = http::Request::builder().method(method).uri(path);
        let request = request.header(http::header::CONTENT_TYPE, content_type);
        let request = request.body(body.as_ref().map(encoded).unwrap_or_default());
        let request = request.map_err(|error| unanswered(error.to_string()))?;
        let mut pauses = PAUSES.into_iter();
        loop {
            let answer = self.client.request::<serde_json::Value>(request.clone());
            let answer =
                (self.runtime).block_on(async { tokio::time::timeout(self.timeout, answer).await });
            match answer {
                Ok(Ok(document)) => return Ok(document.into()),
                Ok(Err(kube::Error::Api(status))) => match pauses.next() {
                    Some(seconds) if [429, 503].contains(&status.code) => {
                        std::thread::sleep(Duration::from_secs_f64(seconds));
                    }
                    _ => return Err(Error::Refused(status)),
                },
                Ok(Err(error)) => return Err(unanswered(root_cause(&error))),
                Err(_) => {
                    let limit = self.timeout.as_secs_f64();
                    return Err(unanswered(format!(
                        "`requestTimeout` ({limit} s) has passed"
                    )));
                }
            }
        }
    }
}

impl Place {
    fn path(&self) -> String {
        format!("{}/{}", self.collection, escaped(&self.address.name))
    }
}

pub fn has_our_fields(live: &Value) -> bool {
    let mut entries = items(live, "metadata.managedFields").iter();
    entries.any(|entry| text(entry, "manager") == Some(FIELD_MANAGER))
}

/// A proxy or an unserved path says 404 too, but names no object.
fn found(answer: Result<Value, Error>) -> Result<Option<Value>, Error> {
    let names_object = |status: &Status| status.details.iter().any(|it| !it.name.is_empty());
    match answer {
        Err(Error::Refused(status)) if status.is_not_found() && names_object(&status) => Ok(None),
        answer => answer.map(Some),
    }
}

/// JSON that also reads right as YAML, which is how the server reads an apply.
fn encoded(body: &serde_json::Value) -> Vec<u8> {
    let mut text = String::new();
    for character in body.to_string().chars() {
        match character {
            '\u{7f}'..='\u{9f}'
            | '\u{2028}'
            | '\u{2029}'
            | '\u{feff}'
            | '\u{fffe}'
            | '\u{ffff}' => {
                text += &format!("\\u{:04x}", u32::from(character));
            }
            other => text.push(other),
        }
    }
    text.into_bytes()
}

fn escaped(segment: &str) -> String {
    utf8_percent_encode(segment, ESCAPED).to_string()
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
