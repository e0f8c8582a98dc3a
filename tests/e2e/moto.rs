//! moto, a stand-in for AWS, on loopback.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::Value;

use crate::project::repository;

pub struct Moto {
    server: Child,
    pub url: String,
}

impl Moto {
    pub fn start(log: &Path) -> Moto {
        let output = File::create(log).unwrap();
        let mut command = Command::new("python");
        command
            .arg(repository().join("tests/e2e/moto_echo.py"))
            .args(["-H", "127.0.0.1", "-p", "0"])
            .stdout(output.try_clone().unwrap())
            .stderr(output);
        crate::server::end_with_test(&mut command);
        let mut moto = Moto {
            server: command.spawn().unwrap(),
            url: String::new(),
        };
        // The system picks the port, and the server says which.
        while moto.url.is_empty() {
            let said = fs::read_to_string(log).unwrap();
            assert!(
                moto.server.try_wait().unwrap().is_none(),
                "moto ended: {said}"
            );
            let whole_lines = said
                .split_inclusive('\n')
                .filter(|line| line.ends_with('\n'));
            let mut urls = whole_lines.filter_map(|line| line.split_once("Running on "));
            moto.url = urls
                .next()
                .map(|(_, url)| url.trim().to_owned())
                .unwrap_or_default();
            std::thread::sleep(Duration::from_millis(100));
        }
        moto
    }

    /// Sends every request of an AWS client here, and lets it find no other credentials.
    pub fn env(&self) -> Vec<(&'static str, String)> {
        let variables = [
            ("AWS_ACCESS_KEY_ID", "test"),
            ("AWS_CONFIG_FILE", "/dev/null"),
            ("AWS_DEFAULT_REGION", "us-west-2"),
            ("AWS_EC2_METADATA_DISABLED", "true"),
            ("AWS_ENDPOINT_URL", &self.url),
            ("AWS_SECRET_ACCESS_KEY", "test"),
            ("AWS_SHARED_CREDENTIALS_FILE", "/dev/null"),
        ];
        variables
            .map(|(name, value)| (name, value.to_owned()))
            .into()
    }

    /// The provider's table for a stack's settings. Some services put an account's id in front of
    /// the endpoint's host, and only the proxy brings those calls here. It is not in the
    /// environment, where compilers would take it too.
    pub fn provider_settings(&self) -> String {
        let url = &self.url;
        format!(
            "[aws]\nregion = 'us-west-2'\nmaxRetries = 2\nhttpProxy = '{url}'\nhttpsProxy = '{url}'\n"
        )
    }

    /// Asks through boto3, which shares nothing with Pentaform or the provider.
    pub fn ask(&self, service: &str, operation: &str) -> Value {
        let script = "import boto3, json, sys\n\
                      print(json.dumps(getattr(boto3.client(sys.argv[1]), sys.argv[2])(), default=str))";
        let mut client = Command::new("python");
        let output = client
            .args(["-c", script, service, operation])
            .envs(self.env())
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        serde_json::from_slice(&output.stdout).unwrap()
    }
}

impl Drop for Moto {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}
