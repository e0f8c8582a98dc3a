//! How a Terraform plugin is started, and what it says first.

use std::path::{Path, PathBuf};
use std::process::Command;

use pentaform_runtime::plugin::Process;
use pentaform_runtime::socket_folder;

use crate::{Binary, Error};

const MAGIC_COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

pub struct Handshake {
    pub protocol: u32,
    pub socket: PathBuf,
}

pub fn start(binary: &Binary, directory: &Path) -> Result<(Process, Handshake), Error> {
    let path = binary.path.display();
    let cannot_start = |cause| Error::Plugin(format!("cannot start {path}: {cause}"));
    let folder = socket_folder().map_err(cannot_start)?;
    let kind = binary.address.rsplit('/').next().unwrap_or_default();
    let own_log = format!("TF_LOG_PROVIDER_{}", kind.to_uppercase().replace('-', "_"));
    let mut command = Command::new(&binary.path);
    command
        .current_dir(directory)
        .env("TF_PLUGIN_MAGIC_COOKIE", MAGIC_COOKIE)
        .env("PLUGIN_PROTOCOL_VERSIONS", "6,5")
        .env("PLUGIN_UNIX_SOCKET_DIR", folder.path())
        // Older plugins put their socket here.
        .env("TMPDIR", folder.path())
        .env_remove("PLUGIN_CLIENT_CERT")
        // Tracing is on by default, and costs more than the work itself.
        .env("TF_LOG_SDK", "off")
        .env(own_log, "off");
    Process::start(
        &binary.address,
        &mut command,
        Some(folder),
        Handshake::parse,
    )
    .map_err(Error::Plugin)
}

impl Handshake {
    fn parse(line: &str) -> Result<Handshake, String> {
        match line.split('|').collect::<Vec<_>>()[..] {
            ["1", protocol @ ("5" | "6"), "unix", socket, "grpc", ..] => Ok(Handshake {
                protocol: if protocol == "5" { 5 } else { 6 },
                socket: socket.into(),
            }),
            _ => Err(format!(
                "it should offer plugin protocol 5 or 6 on a Unix socket, but said {line:?}"
            )),
        }
    }
}
