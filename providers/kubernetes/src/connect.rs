//! From the provider's configuration to a client. Nothing ambient is read unless it names no cluster.

use std::path::{Path, PathBuf};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use kube::config::{Config, Kubeconfig, KubeconfigError};
use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Properties, Value};
use serde_json::json;

use crate::api::Api;

const SOURCES: [&str; 3] = ["endpoint", "kubeconfig", "kubeconfigPath"];
const FOR_ENDPOINT: [&str; 4] = [
    "certificateAuthority",
    "clientCertificate",
    "clientKey",
    "token",
];

pub fn connect(config: &Properties, project_dir: &Path) -> Result<Api, Failure> {
    check(config)?;
    let text = |name: &str| config.get(name).and_then(Value::as_str);
    let (origin, kubeconfig) = match SOURCES.map(text) {
        [Some(endpoint), ..] => ("`endpoint`".to_owned(), Ok(of_endpoint(endpoint, config)?)),
        [_, Some(yaml), _] => ("`kubeconfig`".to_owned(), Kubeconfig::from_yaml(yaml)),
        [.., Some(path)] => read(&[match path.strip_prefix("~/") {
            Some(inside) => home().join(inside),
            None => project_dir.join(path),
        }]),
        _ => read(&ambient_files()),
    };
    let unusable = |error| Failure::new(format!("cannot use {origin}: {}", describe(error)));
    let mut kubeconfig = kubeconfig.map_err(unusable)?;
    if kubeconfig.clusters.is_empty() {
        return Err(Failure::new(format!(
            "there is no cluster in {origin}; set `kubeconfigPath`, `kubeconfig` or `endpoint`"
        )));
    }
    let context = text("context").map(str::to_owned);
    kubeconfig.current_context = context.or(kubeconfig.current_context);
    let context = chosen_context(&kubeconfig, &origin)?;
    let cluster = kubeconfig
        .clusters
        .iter()
        .find(|it| it.name == context.cluster);
    if cluster.is_some_and(|it| it.cluster.as_ref().is_some_and(|it| it.proxy_url.is_some())) {
        return Err(Failure::new(format!(
            "the cluster in {origin} has a `proxy-url`, which is not supported"
        )));
    }
    let mut client = Config::try_from(kubeconfig).map_err(unusable)?;
    if let Some(namespace) = text("namespace") {
        client.default_namespace = namespace.to_owned();
    } else if client.default_namespace.is_empty() {
        client.default_namespace = "default".to_owned();
    }
    client.proxy_url = None;
    Api::new(client, request_timeout(config)?)
}

fn check(config: &Properties) -> Result<(), Failure> {
    let fault = |name, message: &str| {
        Err(Failure::at(
            pentaform_runtime::Path::property(name),
            message,
        ))
    };
    let is_blank = |value: &Value| value.as_str().is_some_and(|text| text.trim().is_empty());
    if let Some((name, _)) = config.iter().find(|(_, value)| is_blank(value)) {
        return fault(name, "it is empty");
    }
    let has = |name: &&str| config.contains_key(*name);
    if let [first, second, ..] = SOURCES.into_iter().filter(has).collect::<Vec<_>>()[..] {
        return fault(second, &format!("it cannot be set along with `{first}`"));
    }
    match (has(&"endpoint"), FOR_ENDPOINT.into_iter().find(has)) {
        (true, _) if has(&"context") => fault("context", "it cannot be set along with `endpoint`"),
        (false, Some(name)) => fault(name, "it needs `endpoint`, which is not set"),
        _ => Ok(()),
    }
}

fn request_timeout(config: &Properties) -> Result<Duration, Failure> {
    let seconds = (config.get("requestTimeout")).and_then(|it| it.revealed().to_json().as_f64());
    let timeout = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    timeout.filter(|timeout| !timeout.is_zero()).ok_or_else(|| {
        let path = pentaform_runtime::Path::property("requestTimeout");
        Failure::at(path, "expected a number of seconds above 0")
    })
}

fn of_endpoint(endpoint: &str, config: &Properties) -> Result<Kubeconfig, Failure> {
    let text = |name: &str| config.get(name).and_then(Value::as_str).map(str::trim);
    // Clouds give these in either form.
    let pem = |name| match text(name)? {
        pem if pem.contains("-----BEGIN") => Some(BASE64_STANDARD.encode(pem)),
        encoded => Some(encoded.split_whitespace().collect()),
    };
    let server = match endpoint.trim() {
        address if address.contains("://") => address.to_owned(),
        host => format!("https://{host}"),
    };
    let kubeconfig = json!({
        "current-context": "only",
        "contexts": [{"name": "only", "context": {"cluster": "only", "user": "only"}}],
        "clusters": [{"name": "only", "cluster": {
            "server": server,
            "certificate-authority-data": pem("certificateAuthority"),
        }}],
        "users": [{"name": "only", "user": {
            "token": text("token"),
            "client-certificate-data": pem("clientCertificate"),
            "client-key-data": pem("clientKey"),
        }}],
    });
    serde_json::from_value(kubeconfig).map_err(Failure::new)
}

fn home() -> PathBuf {
    std::env::home_dir().unwrap_or_default()
}

/// As for kubectl, a listed file that is missing is passed over if another is there.
fn ambient_files() -> Vec<PathBuf> {
    let Some(listed) = std::env::var_os("KUBECONFIG").filter(|listed| !listed.is_empty()) else {
        return vec![home().join(".kube/config")];
    };
    let (present, missing): (Vec<_>, _) =
        std::env::split_paths(&listed).partition(|it| it.exists());
    if present.is_empty() { missing } else { present }
}

/// The files' names, and what they hold. The first to define a name wins.
fn read(files: &[PathBuf]) -> (String, Result<Kubeconfig, KubeconfigError>) {
    let names: Vec<String> = files.iter().map(|it| it.display().to_string()).collect();
    let merge = |merged: Kubeconfig, file| merged.merge(Kubeconfig::read_from(file)?);
    let merged = files.iter().try_fold(Kubeconfig::default(), merge);
    (format!("the kubeconfig {}", names.join(", ")), merged)
}

fn chosen_context(kubeconfig: &Kubeconfig, origin: &str) -> Result<kube::config::Context, Failure> {
    let chosen = kubeconfig.current_context.as_deref().unwrap_or_default();
    let found = kubeconfig.contexts.iter().find(|it| it.name == chosen);
    found.and_then(|it| it.context.clone()).ok_or_else(|| {
        let names: Vec<&str> = kubeconfig.contexts.iter().map(|it| &*it.name).collect();
        let lack = match chosen {
            "" => "no current context".to_owned(),
            name => format!("no context {name:?}"),
        };
        Failure::new(format!(
            "{origin} has {lack}; set `context` to one of {names:?}"
        ))
    })
}

fn describe(error: KubeconfigError) -> String {
    match error {
        // The parser's own words quote the text, which holds credentials.
        KubeconfigError::Parse(error) => match error.location() {
            Some(place) => format!("line {} is not what a kubeconfig holds", place.line()),
            None => "it is not a kubeconfig".to_owned(),
        },
        KubeconfigError::ReadConfig(error, _) => error.to_string(),
        other => other.to_string(),
    }
}
