//! `cargo xtask lint`: formatters, linters and type checkers on hand-written code. Programs need
//! their SDKs to be checked, so the end-to-end tests do that for them.

use std::fs;
use std::process::Stdio;

use anyhow::{Result, ensure};

use crate::product;
use crate::shell::{run, stage};
use crate::tools::Tools;

pub fn all(tools: &Tools) -> Result<()> {
    let line = |line: &str| {
        let mut words = line.split(' ');
        let mut command = tools.command(words.next().unwrap_or_default());
        command.args(words);
        command
    };
    stage("lint Rust", || {
        run(line("rustfmt --check --edition 2024").args(hand_written(tools, "*.rs")?))?;
        product::built_by_clippy(tools)?;
        let core = "--manifest-path sdks/rust/pentaform/Cargo.toml --target-dir target/core";
        run(&mut line(&format!(
            "cargo clippy {core} --all-targets -- -D warnings"
        )))?;
        run(&mut line(&format!("cargo test {core}")))
    })?;
    stage("lint Python", || {
        run(&mut line("ruff format --check ."))?;
        run(&mut line("ruff check ."))?;
        run(&mut line("mypy --strict sdks/python/pentaform"))?;
        let stand_in = "mypy --strict tests/e2e/ros_stand_in/server.py";
        run(&mut line(stand_in))?;
        let plugin = "mypy --strict tests/e2e/pulumi/depot.py --python-executable";
        run(line(plugin).arg(tools.dir.join("pulumi/bin/python")))?;
        let installer = "mypy --strict xtask/src/conda_install.py --python-executable";
        run(line(installer).arg(tools.dir.join("rattler/bin/python")))
    })?;
    stage("lint TypeScript", || {
        run(&mut line("biome ci --error-on-warnings ."))?;
        run(&mut line("tsc -p templates/docs"))?;
        let types = tools.dir.join("node/node_modules/@types");
        run(line("tsc -p sdks/typescript/pentaform/tests --typeRoots").arg(types))
    })?;
    stage("lint Go", || {
        let mut gofmt = line("gofmt -d");
        let output = gofmt
            .args(hand_written(tools, "*.go")?)
            .stderr(Stdio::inherit())
            .output()?;
        let changes = String::from_utf8_lossy(&output.stdout);
        ensure!(
            output.status.success() && changes.is_empty(),
            "gofmt would change:\n{changes}"
        );
        run(&mut line("go -C sdks/go/pentaform vet ./..."))?;
        run(&mut line("go -C sdks/go/pentaform test ./..."))
    })?;
    stage("lint C#", || {
        let whitespace = "dotnet format whitespace --folder . --verify-no-changes --include";
        run(line(whitespace).args(hand_written(tools, "*.cs")?))?;
        run(&mut line(
            "dotnet format sdks/csharp/pentaform --verify-no-changes",
        ))
    })
}

/// The repository's files that match a pattern and that Pentaform did not generate.
fn hand_written(tools: &Tools, pattern: &str) -> Result<Vec<String>> {
    let list = [
        "ls-files",
        "-z",
        "--cached",
        "--others",
        "--exclude-standard",
        pattern,
    ];
    let listed = tools
        .command("git")
        .args(list)
        .stderr(Stdio::inherit())
        .output()?;
    let is_ours = |path: &&str| {
        let text = fs::read_to_string(crate::root().join(path));
        text.is_ok_and(|text| {
            !text
                .lines()
                .take(3)
                .any(|line| line.contains("DO NOT EDIT"))
        })
    };
    let names = String::from_utf8(listed.stdout)?;
    let files: Vec<String> = names
        .split('\0')
        .filter(is_ours)
        .map(str::to_owned)
        .collect();
    ensure!(!files.is_empty(), "git lists no {pattern} file");
    Ok(files)
}
