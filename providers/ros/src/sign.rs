//! Alibaba Cloud's request signature, version 3.

use std::collections::BTreeMap;

use hmac::{Hmac, KeyInit, Mac};
use pentaform_runtime::plugin::hex;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use sha2::{Digest, Sha256};

const ALGORITHM: &str = "ACS3-HMAC-SHA256";
const ESCAPED: &AsciiSet = &(NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_')).remove(b'~');

/// Sorted by name, as the signature needs them.
pub type Pairs = BTreeMap<String, String>;

#[derive(Clone)]
pub struct Credentials {
    pub id: String,
    pub secret: String,
    /// Of a temporary key.
    pub token: Option<String>,
}

/// As a query or a form. It is also the query's canonical form.
pub fn encode(pairs: &Pairs) -> String {
    let escape = |text| utf8_percent_encode(text, ESCAPED);
    let pairs = pairs.iter();
    let pairs = pairs.map(|(name, value)| format!("{}={}", escape(name), escape(value)));
    pairs.collect::<Vec<_>>().join("&")
}

impl Credentials {
    /// Completes the headers of a `POST /`. Those given have lower-case names, and are all signed.
    pub fn sign(&self, headers: &mut Pairs, query: &Pairs, body: &str) {
        let digest = |text: &str| hex(&Sha256::digest(text));
        let body = digest(body);
        headers.insert("x-acs-content-sha256".to_owned(), body.clone());
        if let Some(token) = &self.token {
            headers.insert("x-acs-security-token".to_owned(), token.clone());
        }
        let lines = headers.iter();
        let lines: String =
            (lines.map(|(name, value)| format!("{name}:{}\n", value.trim()))).collect();
        let names = Vec::from_iter(headers.keys().map(String::as_str)).join(";");
        let request = format!("POST\n/\n{}\n{lines}\n{names}\n{body}", encode(query));

        let mut mac = Hmac::<Sha256>::new_from_slice(self.secret.as_bytes())
            .expect("HMAC takes a key of any length");
        mac.update(format!("{ALGORITHM}\n{}", digest(&request)).as_bytes());
        let (id, signature) = (&self.id, hex(&mac.finalize().into_bytes()));
        headers.insert(
            "authorization".to_owned(),
            format!("{ALGORITHM} Credential={id},SignedHeaders={names},Signature={signature}"),
        );
    }
}
