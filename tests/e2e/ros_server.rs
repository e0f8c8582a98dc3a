//! The stand-in for Alibaba Cloud ROS (`ros_stand_in/server.py`), on loopback.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::project::repository;

/// The resource types that it serves: the Queue, and some that are made up for tests.
pub fn type_files() -> [PathBuf; 2] {
    [
        "examples/ehpc-queue/resource-types.json",
        "tests/fixtures/ros-types.json",
    ]
    .map(|path| repository().join(path))
}

pub struct Ros {
    server: Child,
    pub url: String,
}

impl Ros {
    pub fn start(log: &Path) -> Ros {
        let mut command = Command::new("python");
        command
            .arg("-B")
            .arg(repository().join("tests/e2e/ros_stand_in/server.py"))
            .arg("0")
            .args(type_files())
            .stdout(Stdio::piped())
            .stderr(File::create(log).unwrap());
        crate::server::end_with_test(&mut command);
        let mut server = command.spawn().unwrap();
        let first = BufReader::new(server.stdout.take().unwrap()).lines().next();
        let url = first.unwrap_or_else(|| panic!("the stand-in ended; see {}", log.display()));
        Ros {
            server,
            url: url.unwrap(),
        }
    }

    /// Sends every request here, with a key that it takes.
    pub fn env(&self) -> Vec<(&'static str, String)> {
        let variables = [
            ("ALIBABA_CLOUD_ACCESS_KEY_ID", "test"),
            ("ALIBABA_CLOUD_ACCESS_KEY_SECRET", "test"),
            ("ALIBABA_CLOUD_ECS_METADATA_DISABLED", "true"),
            ("ALIBABA_CLOUD_REGION_ID", "cn-hangzhou"),
            ("ALIBABA_CLOUD_ROS_ENDPOINT", &self.url),
            ("ALIBABA_CLOUD_SECURITY_TOKEN", ""),
        ];
        variables
            .map(|(name, value)| (name, value.to_owned()))
            .into()
    }

    /// Adds a list of things that go wrong, as `server.py` describes them.
    pub fn script(&self, steps: Value) {
        self.ask("POST /script", &steps.to_string());
    }

    /// Those that are not deleted: `id`, `name`, `region`, `status`, `body` and `resources`.
    pub fn stacks(&self) -> Vec<Value> {
        serde_json::from_value(self.ask("GET /state", "")["stacks"].take()).unwrap()
    }

    /// An object with the properties of every resource, by its physical id, such as `queue-1`.
    pub fn resources(&self) -> Value {
        let stacks = self.stacks();
        let all =
            (stacks.iter()).flat_map(|stack| stack["resources"].as_object().unwrap().values());
        all.map(|it| (it["PhysicalId"].as_str().unwrap(), it["Properties"].clone()))
            .collect()
    }

    /// The parameters of each well-signed call of this action so far.
    pub fn calls(&self, action: &str) -> Vec<Value> {
        let state = self.ask("GET /state", "");
        let calls = state["calls"].as_array().unwrap().iter();
        (calls.filter(|it| it["action"] == action))
            .map(|it| it["parameters"].clone())
            .collect()
    }

    fn ask(&self, request: &str, body: &str) -> Value {
        let mut stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        let length = body.len();
        write!(
            stream,
            "{request} HTTP/1.0\r\ncontent-length: {length}\r\n\r\n{body}"
        )
        .unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
    }
}

impl Drop for Ros {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
