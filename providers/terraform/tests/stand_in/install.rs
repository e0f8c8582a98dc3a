//! Puts the stand-in provider into a filesystem mirror. The end-to-end tests use this file too.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value as Json;

pub const ADDRESS: &str = "test/standin";

/// The plugin's path. `sources` is the folder of this file.
pub fn install(sources: &Path, mirror: &Path, arguments: &str) -> PathBuf {
    let tools = std::env::var("PENTAFORM_TOOLS");
    let tools = tools.expect("run `cargo xtask tools`, then `. .tools/env.sh`");
    let target = pentaform_provider_terraform::target();
    let folder = mirror.join(format!("mirror.test/{ADDRESS}/1.0.0/{target}"));
    fs::create_dir_all(&folder).unwrap();
    // Schemas are cached by the plugin's hash, which so has to change with them.
    let mut schemas = DefaultHasher::new();
    include_str!("schemas.py").hash(&mut schemas);
    let script = format!(
        "#!/bin/sh\n# {}\nexec '{tools}/grpc/bin/python' '{}' {arguments}\n",
        schemas.finish(),
        sources.display()
    );
    let path = folder.join("terraform-provider-standin");
    write_program(&path, &script);
    path
}

/// A file that this process writes cannot be run while another test's fork has it open.
pub fn write_program(path: &Path, script: &str) {
    let write = r#"printf %s "$1" > "$0" && chmod 755 "$0""#;
    let mut shell = Command::new("sh");
    let shell = shell.args(["-c", write]).arg(path).arg(script);
    assert!(shell.status().unwrap().success());
}

/// The calls that the stand-in has had in this folder since this was last asked.
pub fn take_calls(folder: &Path) -> Vec<Json> {
    let file = folder.join("calls.jsonl");
    let text = fs::read_to_string(&file).unwrap_or_default();
    fs::write(file, "").unwrap();
    text.lines().map(|line| line.parse().unwrap()).collect()
}
