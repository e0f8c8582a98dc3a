//! The pinned peers, installed into `.tools` on first use.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{Bench, tree, workload};
use crate::shell::run;

const PYPI: &[&str] = &["pulumi==3.272.0", "pulumi-aws==7.51.1"];
const NPM: &[&str] = &[
    "@pulumi/aws@7.48.0",
    "@pulumi/pulumi@3.248.0",
    "cdktn@0.24.0",
    "cdktn-cli@0.24.0",
    "constructs@10",
];

/// Pulumi's modules need a later Go than the tests pin, so both sides use the one on `PATH`.
pub fn go(dir: &Path, arguments: &str) -> Command {
    let mut command = Command::new("go");
    command.current_dir(dir).args(arguments.split_whitespace());
    command
        .env("CGO_ENABLED", "0")
        .env("GOFLAGS", "-buildvcs=false");
    command
}

impl Bench {
    /// A virtual environment.
    pub(super) fn python_peers(&self) -> Result<PathBuf> {
        self.tools.python_packages("bench-python", PYPI)
    }

    /// The folder that has their `node_modules`.
    pub(super) fn node_peers(&self) -> Result<PathBuf> {
        self.tools.node_packages("bench-node", NPM)
    }

    /// A copy of a workload that is a Go module, with what it needs downloaded.
    pub(super) fn go_peer(&self, name: &str, module: &str) -> Result<PathBuf> {
        let manifest = fs::read_to_string(workload(module).join("go.mod"))?;
        let pinned = Vec::from_iter(manifest.lines().filter(|line| line.contains(" v")));
        self.tools.once(name, &pinned, |folder| {
            tree::copy(&workload(module), folder)?;
            run(&mut go(folder, "mod tidy")).context("the peers need Go 1.26.6 or later on PATH")
        })?;
        let program = self.tools.dir.join(name).join("main.go");
        fs::copy(workload(module).join("main.go"), program)?;
        Ok(self.tools.dir.join(name))
    }

    /// A folder in which OpenTofu finds `provider`, such as `hashicorp/aws`, in the tests' mirror.
    pub(super) fn tofu_folder(&self, name: &str, provider: &str) -> Result<PathBuf> {
        let dir = self.emptied(name)?;
        let mirror = self.tools.dir.join("providers/plugins");
        let rules = format!(
            "provider_installation {{\n filesystem_mirror {{\n path = {mirror:?}\n }}\n}}\n"
        );
        fs::write(dir.join("tofu.rc"), rules)?;
        let kind = provider.rsplit('/').next().unwrap_or_default();
        let source = serde_json::json!({kind: {"source": self.mirrored(provider)?}});
        let required = serde_json::json!({"terraform": {"required_providers": source}});
        fs::write(dir.join("providers.tf.json"), required.to_string())?;
        Ok(dir)
    }

    /// A provider's address, with the host under which the mirror has it.
    pub(super) fn mirrored(&self, provider: &str) -> Result<String> {
        let mut hosts = fs::read_dir(self.tools.dir.join("providers/plugins"))?.flatten();
        let host = hosts.find(|host| host.path().join(provider).is_dir());
        let host = host.with_context(|| format!("the mirror has no {provider}"))?;
        Ok(format!("{}/{provider}", host.file_name().display()))
    }

    pub(super) fn tofu(&self, dir: &Path, arguments: &str) -> Command {
        let mut command = self.tool("tofu", dir, arguments);
        command.env("TF_CLI_CONFIG_FILE", dir.join("tofu.rc"));
        command
    }
}
