//! A bucket for each test, on one moto server, and a way to its objects that bypasses the store.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::mpsc::channel;

use pentaform_store_s3::{Address, S3Store};
use serde_json::Value;

use crate::moto::Moto;
use crate::project::empty_folder;

const FOLDER: &str = "team/shop/dev";

struct Server {
    url: String,
    variables: Vec<(&'static str, String)>,
    log: PathBuf,
}

static SERVER: LazyLock<Server> = LazyLock::new(|| {
    let (started, server) = channel();
    // moto ends with the thread that starts it, so that thread lasts as long as the process.
    std::thread::spawn(move || {
        let log = empty_folder("stores/moto").join("log");
        let moto = Moto::start(&log);
        let (url, mut variables) = (moto.url.clone(), moto.env());
        variables.push(("AWS_ENDPOINT_URL_S3", url.clone()));
        variables.push(("AWS_METADATA_ENDPOINT", url.clone()));
        let server = Server {
            url,
            variables,
            log,
        };
        started.send(server).unwrap();
        loop {
            std::thread::park();
        }
    });
    server.recv().unwrap()
});

pub fn variables() -> Vec<(&'static str, String)> {
    SERVER.variables.clone()
}

pub fn store_at(url: &str, endpoint: Option<String>, holder: &str) -> Result<S3Store, String> {
    let address = Address {
        url: url.to_owned(),
        endpoint,
        region: None,
        project: "shop".to_owned(),
        stack: "dev".to_owned(),
    };
    let variables = (variables().into_iter()).map(|(name, value)| (name.to_owned(), value));
    S3Store::new(&address, variables, holder.to_owned()).map_err(|error| error.to_string())
}

/// moto wants a signature, and does not check it.
fn request(method: &str, path: &str, body: &str) -> String {
    let host = SERVER.url.strip_prefix("http://").unwrap();
    let mut socket = TcpStream::connect(host).unwrap();
    let request = format!(
        "{method} /{path} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {}\r\n\
         Authorization: AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/s3/aws4_request, \
         SignedHeaders=host, Signature=0\r\n\r\n{body}",
        body.len()
    );
    socket.write_all(request.as_bytes()).unwrap();
    let mut response = String::new();
    socket.read_to_string(&mut response).unwrap();
    let (headers, body) = response.split_once("\r\n\r\n").unwrap();
    let status = headers.split(' ').nth(1).unwrap();
    assert!(status.starts_with('2'), "{method} {path}: {response}");
    body.to_owned()
}

pub struct Bucket(String);

impl Bucket {
    pub fn create(test: &str) -> Bucket {
        let name = test.replace('_', "-");
        request("PUT", &name, "");
        Bucket(name)
    }

    pub fn url(&self) -> String {
        format!("s3://{}/team", self.0)
    }

    pub fn store(&self, holder: &str) -> S3Store {
        store_at(&self.url(), None, holder).unwrap()
    }

    pub fn get(&self, name: &str) -> String {
        request("GET", &format!("{}/{FOLDER}/{name}", self.0), "")
    }

    pub fn put(&self, name: &str, body: &str) {
        request("PUT", &format!("{}/{FOLDER}/{name}", self.0), body);
    }

    pub fn delete(&self, name: &str) {
        request("DELETE", &format!("{}/{FOLDER}/{name}", self.0), "");
    }

    /// The snapshots and journal entries that exist, oldest first.
    pub fn data(&self) -> Vec<String> {
        let listing = request("GET", &format!("{}?list-type=2", self.0), "");
        let start = format!("<Key>{FOLDER}/");
        let keys = listing.split(&start).skip(1);
        let names = keys.map(|rest| rest.split_once('<').unwrap().0.to_owned());
        names.filter(|name| name.starts_with("data/")).collect()
    }

    pub fn head(&self) -> Value {
        serde_json::from_str(&self.get("head.json")).unwrap()
    }

    /// Stands in for the passing of time.
    pub fn set_lease(&self, seconds: u64) {
        let mut head = self.head();
        assert!(head["lease"].is_object(), "nobody holds the lease");
        head["lease"]["seconds"] = seconds.into();
        self.put("head.json", &head.to_string());
    }

    /// How many requests so far were more than reads.
    pub fn writes(&self) -> usize {
        let log = std::fs::read_to_string(&SERVER.log).unwrap();
        let count = |method| log.matches(&format!("{method} /{}", self.0)).count();
        ["PUT", "POST", "DELETE"].map(count).iter().sum()
    }
}
