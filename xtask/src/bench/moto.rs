//! moto on loopback, for the AWS provider.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::Bench;

pub struct Moto {
    server: Child,
    url: String,
}

impl Moto {
    pub fn start(bench: &Bench) -> Result<Moto> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let arguments = format!("-H 127.0.0.1 -p {}", address.port());
        let mut command = bench.tool("moto_server", &bench.work, &arguments);
        let mut moto = Moto {
            server: command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()?,
            url: format!("http://{address}"),
        };
        while TcpStream::connect(address).is_err() {
            ensure!(moto.server.try_wait()?.is_none(), "moto did not start");
            sleep(Duration::from_millis(100));
        }
        Ok(moto)
    }

    /// Sends every AWS request here, and lets the provider find no other credentials.
    pub fn routed(&self, mut command: Command) -> Command {
        command.envs([
            ("AWS_ACCESS_KEY_ID", "test"),
            ("AWS_CONFIG_FILE", "/dev/null"),
            ("AWS_ENDPOINT_URL", &self.url),
            ("AWS_REGION", "us-west-2"),
            ("AWS_SECRET_ACCESS_KEY", "test"),
            ("AWS_SHARED_CREDENTIALS_FILE", "/dev/null"),
        ]);
        command
    }
}

impl Drop for Moto {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}
