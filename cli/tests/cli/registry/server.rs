//! A provider registry on loopback, with the one provider `acme/random`.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use pentaform_provider_terraform::target;
use pgp::composed::{
    DetachedSignature, KeyType, SecretKeyParamsBuilder, SignedPublicKey, SignedSecretKey,
};
use pgp::crypto::hash::HashAlgorithm;
use pgp::ser::Serialize;
use pgp::types::Password;
use rand::SeedableRng;
use rand::rngs::StdRng;
use serde_json::{Value as Json, json};
use tiny_http::{Header, Response, Server};

use super::{ELSEWHERE, archive, archive_name, sha256};

pub const VERSIONS: &str = "/v1/providers/acme/random/versions";

pub struct Registry {
    pub url: String,
    server: Arc<Server>,
    site: Arc<Mutex<Site>>,
}

#[derive(Default)]
pub struct Site {
    pub files: BTreeMap<String, Vec<u8>>,
    pub redirects: BTreeMap<String, String>,
    /// What `/v1/` demands, if anything.
    pub token: Option<&'static str>,
    /// The path of each request, and whether it had credentials.
    pub requests: Vec<(String, bool)>,
}

impl Registry {
    pub fn start() -> Registry {
        let server = Arc::new(Server::http("127.0.0.1:0").unwrap());
        let registry = Registry {
            url: format!("http://{}", server.server_addr()),
            server: Arc::clone(&server),
            site: Arc::default(),
        };
        let site = Arc::clone(&registry.site);
        thread::spawn(move || {
            for request in server.incoming_requests() {
                let response = site.lock().unwrap().answer(&request);
                _ = request.respond(response);
            }
        });
        let services = json!({"modules.v1": "/v1/modules/", "providers.v1": "/v1/providers/"});
        registry.put("/.well-known/terraform.json", services.to_string());
        registry.put(VERSIONS, r#"{"versions": [], "warnings": null}"#);
        registry
    }

    /// With the version 3.9.0.
    pub fn with_a_release() -> Registry {
        let registry = Registry::start();
        registry.publish("3.9.0", archive("first"));
        registry
    }

    pub fn site(&self) -> MutexGuard<'_, Site> {
        self.site.lock().unwrap()
    }

    pub fn put(&self, path: &str, content: impl Into<Vec<u8>>) {
        self.site().files.insert(path.to_owned(), content.into());
    }

    pub fn edit(&self, path: &str, change: impl FnOnce(&mut Json)) {
        let mut json = serde_json::from_slice(&self.site().files[path]).unwrap();
        change(&mut json);
        self.put(path, json.to_string());
    }

    /// Signs and lists a release for this platform and one other.
    pub fn publish(&self, version: &str, zip: Vec<u8>) {
        let (name, hash) = (archive_name(version, &target()), sha256(&zip));
        let sums = format!(
            "{hash}  {name}\n{}  {}\n{}  terraform-provider-random_{version}_manifest.json\n",
            sha256(archive(ELSEWHERE)),
            archive_name(version, ELSEWHERE),
            sha256("{}")
        );
        let (key, password, digest) = (key(1), Password::empty(), HashAlgorithm::Sha256);
        let (random, signer) = (StdRng::seed_from_u64(0), &key.primary_key);
        let signature =
            DetachedSignature::sign_binary_data(random, signer, &password, digest, sums.as_bytes());
        let signature = signature.unwrap().to_bytes().unwrap();
        self.put(&file(version, "SHA256SUMS.sig"), signature);
        self.put(&file(version, "SHA256SUMS"), sums);
        self.put(&file(version, "provider.zip"), zip);
        // As on GitHub, the archive's URL leads to another.
        let redirect = (file(version, &name), file(version, "provider.zip"));
        self.site().redirects.extend([redirect]);
        let answer = json!({
            "protocols": ["5.0"],
            "filename": name,
            "download_url": format!("{}{}", self.url, file(version, &name)),
            "shasum": hash,
            "shasums_url": file(version, "SHA256SUMS"),
            "shasums_signature_url": file(version, "SHA256SUMS.sig"),
            "signing_keys": {"gpg_public_keys": [{"ascii_armor": public_key(1)}]},
        });
        self.put(&offer(version), answer.to_string());
        self.list(version, "5.0");
    }

    pub fn list(&self, version: &str, protocol: &str) {
        let listed = json!({"version": version, "protocols": [protocol]});
        self.edit(VERSIONS, |it| {
            it["versions"].as_array_mut().unwrap().push(listed);
        });
    }

    /// The paths that were asked for since the last call.
    pub fn asked(&self) -> Vec<String> {
        let requests = std::mem::take(&mut self.site().requests);
        requests.into_iter().map(|(path, _)| path).collect()
    }
}

impl Drop for Registry {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl Site {
    fn answer(&mut self, request: &tiny_http::Request) -> Response<std::io::Cursor<Vec<u8>>> {
        let path = request.url();
        let mut headers = request.headers().iter();
        let given = headers.find(|it| it.field.equiv("Authorization"));
        let given = given.map(|it| it.value.to_string());
        self.requests.push((path.to_owned(), given.is_some()));
        let demanded = self.token.map(|token| format!("Bearer {token}"));
        let empty = |status: u16| Response::from_data([]).with_status_code(status);
        match (self.redirects.get(path), self.files.get(path)) {
            _ if path.starts_with("/v1/") && demanded.is_some() && given != demanded => empty(401),
            (Some(to), _) => empty(302).with_header(Header::from_bytes("Location", &**to).unwrap()),
            (_, Some(file)) => Response::from_data(file.clone()).with_chunked_threshold(usize::MAX),
            _ => empty(404),
        }
    }
}

pub fn offer(version: &str) -> String {
    let platform = target().replace('_', "/");
    format!("/v1/providers/acme/random/{version}/download/{platform}")
}

pub fn file(version: &str, name: &str) -> String {
    format!("/releases/{version}/{name}")
}

pub fn public_key(seed: u64) -> String {
    let key = SignedPublicKey::from(key(seed));
    key.to_armored_string(Default::default()).unwrap()
}

fn key(seed: u64) -> SignedSecretKey {
    let mut parameters = SecretKeyParamsBuilder::default();
    parameters
        .key_type(KeyType::Ed25519Legacy)
        .can_certify(true)
        .can_sign(true)
        .created_at(pgp::types::Timestamp::from_secs(1_600_000_000))
        .primary_user_id("Pentaform test registry".into());
    let parameters = parameters.build().unwrap();
    parameters.generate(StdRng::seed_from_u64(seed)).unwrap()
}
