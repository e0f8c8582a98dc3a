//! One call of the ROS API: signed, and repeated while that can help.

use std::error::Error as _;
use std::time::{Duration, SystemTime};

use pentaform_runtime::provider::{Failure, Outcome, Ticket};
use reqwest::StatusCode;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::patience::Patience;
use crate::settings::Settings;
use crate::sign::{self, Pairs};

const VERSION: &str = "2019-09-10";
const REQUEST_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Client {
    pub settings: Settings,
    http: reqwest::blocking::Client,
}

/// Why a call has no result.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "PascalCase")]
pub struct Fault {
    /// Empty unless ROS itself answered.
    pub code: String,
    pub message: String,
    request_id: String,
    /// Some attempt may have been carried out.
    #[serde(skip)]
    pub is_uncertain: bool,
}

impl Fault {
    pub fn uncertain(self) -> Fault {
        Fault {
            is_uncertain: true,
            ..self
        }
    }
}

impl From<String> for Fault {
    fn from(message: String) -> Fault {
        Fault {
            message,
            ..Fault::default()
        }
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if !self.code.is_empty() {
            write!(f, "ROS answered {}: ", self.code)?;
        }
        f.write_str(&self.message)?;
        match self.request_id.as_str() {
            "" => Ok(()),
            id => write!(f, " (request {id})"),
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        let outcome = match fault.is_uncertain {
            true => Outcome::Unknown,
            false => Outcome::Unchanged,
        };
        Failure::new(fault).with_outcome(outcome)
    }
}

impl Client {
    pub fn new(settings: Settings) -> Result<Client, Failure> {
        // It fails only if there is one already.
        #[expect(
            deprecated,
            reason = "ring has no post-quantum key exchange; aws-lc has, and is far slower to build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let http = reqwest::blocking::Client::builder()
            .user_agent(concat!("pentaform/", env!("CARGO_PKG_VERSION")))
            .redirect(reqwest::redirect::Policy::none())
            .timeout(REQUEST_TIMEOUT);
        let http = http.build().map_err(|error| Failure::new(causes(error)))?;
        Ok(Client { settings, http })
    }

    /// Every attempt has the same parameters, and so the same client token.
    pub fn call<T: DeserializeOwned>(
        &self,
        action: &str,
        parameters: Pairs,
        patience: Patience,
    ) -> Result<T, Fault> {
        // A URL is short, and is logged on its way.
        let (form, query): (Pairs, Pairs) = (parameters.into_iter())
            .partition(|(name, _)| name == "TemplateBody" || name.starts_with("Parameters."));
        let form = sign::encode(&form);
        let (mut retries, mut round, mut is_uncertain) = (0, 0, false);
        loop {
            let mut fault = match self.attempt(action, &query, &form) {
                Ok(answer) => return Ok(answer),
                Err(fault) => fault,
            };
            let is_transient = fault.is_uncertain
                || matches!(fault.code.as_str(), "" | "SignatureNonceUsed")
                || fault.code.starts_with("Throttling");
            is_uncertain |= fault.is_uncertain || fault.code == "LastTokenProcessing";
            fault.is_uncertain = is_uncertain;
            match fault.code.as_str() {
                // These end when an operation does, so only the timeout bounds them.
                "ActionInProgress" | "LastTokenProcessing" => {}
                _ if is_transient && retries < self.settings.max_retries => retries += 1,
                _ => return Err(fault),
            }
            if let Err(reason) = patience.pause(round) {
                fault.message += &format!("; {reason}");
                return Err(fault);
            }
            round += 1;
        }
    }

    fn attempt<T: DeserializeOwned>(
        &self,
        action: &str,
        query: &Pairs,
        form: &str,
    ) -> Result<T, Fault> {
        let endpoint = &self.settings.endpoint;
        let date = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let headers = [
            ("content-type", "application/x-www-form-urlencoded"),
            ("host", endpoint.authority()),
            ("x-acs-action", action),
            ("x-acs-date", &date),
            ("x-acs-signature-nonce", &unique()),
            ("x-acs-version", VERSION),
        ];
        let mut headers = Pairs::from(headers.map(|(name, it)| (name.to_owned(), it.to_owned())));
        self.settings.credentials.sign(&mut headers, query, form);

        let mut request = self
            .http
            .post(format!("{endpoint}?{}", sign::encode(query)));
        for (name, value) in headers {
            request = request.header(name, value);
        }
        let request = request.header("accept", "application/json");
        let answer = (request.body(form.to_owned()).send())
            .and_then(|response| Ok((response.status(), response.bytes()?)));
        let (status, body) = answer.map_err(|error| Fault {
            is_uncertain: !error.is_connect() && !error.is_builder(),
            ..format!("no answer from {endpoint}: {}", causes(error)).into()
        })?;

        let unreadable =
            || format!("{endpoint} answered {action} with {status}, but not as ROS does");
        let mut fault = match status.is_success() {
            true => match serde_json::from_slice(&body) {
                Ok(answer) => return Ok(answer),
                Err(_) => unreadable().into(),
            },
            false => (serde_json::from_slice(&body).ok())
                .filter(|fault: &Fault| !fault.code.is_empty())
                .unwrap_or_else(|| unreadable().into()),
        };
        fault.is_uncertain = status.is_server_error() || status == StatusCode::OK;
        // Its own message quotes the request, with the token and the secret parameters.
        if fault.code == "SignatureDoesNotMatch" {
            fault.message = "the access key's secret is not the right one".to_owned();
        }
        Err(fault)
    }
}

/// For a nonce or a client token.
pub fn unique() -> String {
    Ticket::fresh().text + &Ticket::fresh().text
}

/// The innermost cause.
fn causes(error: reqwest::Error) -> String {
    let error = error.without_url();
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    causes.last().map_or(error.to_string(), ToString::to_string)
}
