//! Getting Terraform providers, from a registry that the test serves and from mirrors.

mod checks;
mod downloads;
mod mirrors;
mod server;

use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::Command;

use pentaform_provider_terraform::{Requirement, plugin_path, target};
use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::support::{Run, Sandbox};

const ADD: &str = "add terraform:acme/random@~>3.0 --only Pet";
const BINARY: &str = "terraform-provider-random_v3";
/// A platform that these tests never run on.
const ELSEWHERE: &str = "solaris_amd64";

/// Someone with a home of their own, a Python project, and the mirror `mirror`.
struct User {
    sandbox: Sandbox,
    registry: String,
}

impl User {
    fn of(registry: &str) -> User {
        let sandbox = Sandbox::new();
        let manifest = "format = 1\nname = \"shop\"\nlanguage = \"python\"\n";
        sandbox.write("pentaform.toml", manifest);
        let program = "import pentaform_random as random\nrandom.Pet('pet')\n";
        sandbox.write("__main__.py", program);
        let registry = registry.to_owned();
        User { sandbox, registry }
    }

    /// Another, with a fresh clone of the project.
    fn colleague(&self, registry: &str) -> User {
        let colleague = User::of(registry);
        for file in ["pentaform.toml", "pentaform.lock"] {
            colleague.sandbox.write(file, self.sandbox.read(file));
        }
        colleague
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.sandbox.command();
        command
            .args(arguments.split(' '))
            .env("PENTAFORM_REGISTRY", &self.registry)
            .env("PENTAFORM_PLUGIN_PATH", self.sandbox.path("mirror"))
            .env("REAL_PROVIDER", real_provider());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.sandbox.finish(&mut self.command(arguments))
    }

    #[track_caller]
    fn fails(&self, arguments: &str, cause: &str) {
        let error = self.run(arguments).failure();
        assert!(error.contains(cause), "no {cause:?} in {error}");
    }

    fn pin(&self) -> toml::Value {
        let lock: toml::Table = self.sandbox.read("pentaform.lock").parse().unwrap();
        lock["packages"]["random"].clone()
    }

    /// Makes the lock file one from a platform with no binary in common.
    fn forget_hash(&self, key: &str) {
        let lock = self.sandbox.read("pentaform.lock");
        let is_kept = |line: &&str| line.split(' ').next().unwrap().trim_matches('"') != key;
        let kept: String = lock.split_inclusive('\n').filter(is_kept).collect();
        assert_ne!(kept, lock);
        self.sandbox.write("pentaform.lock", kept);
    }

    fn cached_binaries(&self) -> Vec<PathBuf> {
        let (mut found, mut pending) = (Vec::new(), vec![self.sandbox.path(".home")]);
        while let Some(path) = pending.pop() {
            let inside = fs::read_dir(&path).into_iter().flatten();
            pending.extend(inside.map(|entry| entry.unwrap().path()));
            found.extend(path.ends_with(BINARY).then_some(path));
        }
        found
    }
}

fn real_provider() -> PathBuf {
    let wanted = Requirement::parse("hashicorp/random").unwrap();
    wanted.locate(&plugin_path()).unwrap().path
}

/// Stands for a build of the real provider, which it runs, at a millionth of the size.
fn launcher(build: &str) -> String {
    format!("#!/bin/sh\n# {build}\nexec \"$REAL_PROVIDER\"\n")
}

fn archive(build: &str) -> Vec<u8> {
    zipped(&[(BINARY, launcher(build).as_bytes())])
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name, stored()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn stored() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(CompressionMethod::Stored)
}

fn archive_name(version: &str, platform: &str) -> String {
    format!("terraform-provider-random_{version}_{platform}.zip")
}

fn own_archive_key() -> String {
    format!("{}.zip", target())
}

fn sha256(bytes: impl AsRef<[u8]>) -> String {
    pentaform_runtime::plugin::hex(&Sha256::digest(bytes))
}

fn pinned(bytes: impl AsRef<[u8]>) -> toml::Value {
    format!("sha256:{}", sha256(bytes)).into()
}
