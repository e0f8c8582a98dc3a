//! The provider's configuration.

use pentaform_runtime::provider::Failure;
use pentaform_runtime::{Path, Properties, Value};
use reqwest::Url;

use crate::sign::Credentials;

const DEFAULT_ENDPOINT: &str = "ros.aliyuncs.com";

/// Each setting with its variable.
const CREDENTIALS: [(&str, &str); 3] = [
    ("accessKeyId", "ALIBABA_CLOUD_ACCESS_KEY_ID"),
    ("accessKeySecret", "ALIBABA_CLOUD_ACCESS_KEY_SECRET"),
    ("securityToken", "ALIBABA_CLOUD_SECURITY_TOKEN"),
];

pub struct Settings {
    pub region: String,
    pub endpoint: Url,
    pub credentials: Credentials,
    pub max_retries: i64,
}

impl Settings {
    pub fn read(config: &Properties) -> Result<Settings, Failure> {
        let region = text(config, "region");
        Ok(Settings {
            region: region.ok_or_else(|| Failure::at(Path::property("region"), "it is empty"))?,
            endpoint: endpoint(
                text(config, "endpoint")
                    .as_deref()
                    .unwrap_or(DEFAULT_ENDPOINT),
            )?,
            credentials: credentials(config)?,
            max_retries: match config.get("maxRetries").map(Value::peeled) {
                Some(Value::Int(count)) => *count,
                _ => 0,
            },
        })
    }
}

fn text(config: &Properties, name: &str) -> Option<String> {
    trimmed(config.get(name)?.as_str()?)
}

/// A pasted key often brings a line end with it.
fn trimmed(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|it| !it.is_empty())
}

fn endpoint(text: &str) -> Result<Url, Failure> {
    let url = match text.contains("://") {
        true => Url::parse(text),
        false => Url::parse(&format!("https://{text}")),
    };
    let is_origin = |url: &Url| {
        matches!(url.scheme(), "http" | "https")
            && url.as_str() == format!("{}/", url.origin().ascii_serialization())
    };
    url.ok().filter(is_origin).ok_or_else(|| {
        let message = format!(
            "write a host, or an http or https URL with no path, such as `{DEFAULT_ENDPOINT}`"
        );
        Failure::at(Path::property("endpoint"), message)
    })
}

/// All from the settings or all from the environment, since parts of two keys make none.
fn credentials(config: &Properties) -> Result<Credentials, Failure> {
    let set = CREDENTIALS.map(|(setting, _)| text(config, setting));
    let is_set = set.iter().any(Option::is_some);
    let found = match is_set {
        true => set,
        false => CREDENTIALS.map(|(_, variable)| trimmed(&std::env::var(variable).ok()?)),
    };
    match found {
        [Some(id), Some(secret), token] => Ok(Credentials { id, secret, token }),
        [id, ..] if is_set => {
            let (missing, _) = CREDENTIALS[usize::from(id.is_some())];
            let message = "it is required when any part of the credentials is a setting";
            Err(Failure::at(Path::property(missing), message))
        }
        _ => {
            let [(_, id), (_, secret), _] = CREDENTIALS;
            Err(Failure::new(format!(
                "it has no credentials; set {id} and {secret}"
            )))
        }
    }
}
