//! What the AWS SDKs cost their users: size, loading, type checks and builds.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::measure::{self, Cost};
use super::moto::Moto;
use super::{AWS, Bench, peers, report, tree, workload};

const PROGRAM: &str = "fleet/ours";
const PEER_PROGRAM: &str = "fleet/pulumi";

pub fn run(bench: &Bench) -> Result<()> {
    sizes(bench)?;
    python(bench)?;
    typescript(bench)?;
    go(bench)?;
    rust_and_csharp(bench)
}

fn sizes(bench: &Bench) -> Result<()> {
    report::work("The size of the whole AWS SDK");
    // In another process, since a child's peak memory starts at its parent's.
    let mut strip = bench.tool("python3", &bench.work, "");
    strip.args([workload("strip_descriptions.py"), bench.aws_schema()?]);
    measure::once(strip.arg("bare.json"))?;
    for name in ["aws", "bare"] {
        let arguments = format!("generate {name}.json --out {name} --lang python,typescript");
        measure::once(&mut bench.pentaform(&bench.work, &arguments))?;
    }
    let site = "lib/python3.11/site-packages/pulumi_aws";
    let published = bench.peer(|| {
        let node = bench.node_peers()?.join("node_modules/@pulumi/aws");
        Ok([bench.python_peers()?.join(site), node])
    })?;
    for (position, language) in ["python", "typescript"].into_iter().enumerate() {
        let size = |out: &str| tree::size(&bench.work.join(out).join(language).join("aws"));
        let ((whole, files), (bare, _)) = (size("aws")?, size("bare")?);
        let docs = whole - bare;
        report::fact(format!(
            "{language}: {whole:.1} MB in {files} files, of which descriptions are {docs:.1} MB"
        ));
        if let Some(published) = &published {
            let (theirs, files) = tree::size(&published[position])?;
            let ratio = theirs / whole;
            report::fact(format!(
                "  pulumi-aws: {theirs:.1} MB in {files} files, {ratio:.1}x"
            ));
        }
    }
    Ok(())
}

/// After one run, which leaves whatever the language caches.
fn warm(bench: &Bench, mut command: std::process::Command) -> Result<Cost> {
    measure::once(&mut command)?;
    bench.repeated(command)
}

fn python(bench: &Bench) -> Result<()> {
    let dir = bench.project(PROGRAM, "python", &format!("terraform:{AWS}"))?;
    let python = bench.tools.dir.join("languages/bin/python3");
    let load = |python: &Path, package: &str| {
        let mut command = bench.tool(python, &dir, "-c");
        command.arg(format!("import {package} as aws; aws.ec2.SpotFleetRequest"));
        command.env("PYTHONPATH", "sdks/python/pentaform:sdks/python/aws");
        warm(bench, command)
    };
    report::work("Python: load ec2.SpotFleetRequest from the whole SDK");
    let ours = load(&python, "pentaform_aws")?;
    report::ours("Pentaform", ours);
    let peer = bench.peer(|| Ok(bench.python_peers()?.join("bin/python")))?;
    let theirs = peer.as_ref().map(|python| load(python, "pulumi_aws"));
    report::beside("pulumi-aws", theirs.transpose()?, &[ours]);
    let empty = warm(bench, bench.tool(&python, &dir, "-c pass"))?;
    report::beside("an empty program", Some(empty), &[ours]);

    report::work("Python: mypy on a ten-line program, cold");
    let check = |dir: &Path, python: &Path| {
        let mut command = bench.tool("mypy", dir, "--strict __main__.py --python-executable");
        command.arg(python);
        bench.median(|| {
            bench.discard(dir.join(".mypy_cache"))?;
            measure::once(&mut command)
        })
    };
    let ours = check(&dir, &python)?;
    report::ours("Pentaform", ours);
    let theirs = peer.map(|python| {
        let dir = bench.work.join("pulumi-python");
        tree::copy(&workload(PEER_PROGRAM), &dir)?;
        check(&dir, &python)
    });
    report::beside("pulumi-aws", theirs.transpose()?, &[ours]);
    let dir = bench.emptied("empty-python")?;
    fs::write(dir.join("__main__.py"), "")?;
    report::beside("an empty program", Some(check(&dir, &python)?), &[ours]);
    Ok(())
}

fn typescript(bench: &Bench) -> Result<()> {
    let dir = bench.project(PROGRAM, "typescript", &format!("terraform:{AWS}"))?;
    let peer = bench.peer(|| {
        let peer = bench.work.join("pulumi-typescript");
        tree::copy(&workload(PEER_PROGRAM), &peer)?;
        fs::copy(dir.join("tsconfig.json"), peer.join("tsconfig.json"))?;
        fs::write(peer.join("package.json"), r#"{"type": "module"}"#)?;
        let modules = bench.node_peers()?.join("node_modules");
        std::os::unix::fs::symlink(modules, peer.join("node_modules"))?;
        Ok(peer)
    })?;
    let run = |dir: &Path, script: &str| {
        let mut command = bench.tool("node", dir, "--eval");
        command.arg(script);
        warm(bench, command)
    };
    let load = |dir, package| {
        run(
            dir,
            &format!("require('{package}').ec2.SpotFleetRequest.name"),
        )
    };
    report::work("Node: load ec2.SpotFleetRequest from the whole SDK");
    let ours = load(&dir, "@pentaform/aws")?;
    report::ours("Pentaform", ours);
    let theirs = peer.as_ref().map(|dir| load(dir, "@pulumi/aws"));
    report::beside("@pulumi/aws", theirs.transpose()?, &[ours]);
    report::beside("an empty program", Some(run(&dir, "0")?), &[ours]);

    type_check(bench, &dir, peer.as_deref())
}

fn type_check(bench: &Bench, dir: &Path, peer: Option<&Path>) -> Result<()> {
    let check = |dir: &Path| bench.repeated(bench.tool("tsc", dir, ""));
    let compare = |imported: &str| {
        report::work(&format!(
            "TypeScript: tsc on a ten-line program that imports {imported}"
        ));
        let ours = check(dir)?;
        report::ours("Pentaform", ours);
        report::beside("@pulumi/aws", peer.map(check).transpose()?, &[ours]);
        anyhow::Ok(ours)
    };
    compare("the whole SDK")?;
    for (dir, module) in [(Some(dir), "ec2"), (peer, "ec2/index.js")] {
        let Some(file) = dir.map(|it| it.join("index.ts")) else {
            continue;
        };
        let program = fs::read_to_string(&file)?.replace("aws.ec2.", "aws.");
        fs::write(file, program.replace("/aws\"", &format!("/aws/{module}\"")))?;
    }
    let ours = compare("ec2 alone")?;
    fs::write(dir.join("index.ts"), "export {};\n")?;
    report::beside("an empty program", Some(check(dir)?), &[ours]);
    Ok(())
}

fn go(bench: &Bench) -> Result<()> {
    report::work("Go: build a program that uses ec2, with an empty build cache");
    let build = |dir: &Path| {
        bench.median(|| {
            let cache = bench.emptied("go-cache")?;
            measure::once(peers::go(dir, "build -o /dev/null .").env("GOCACHE", cache))
        })
    };
    let dir = bench.project(PROGRAM, "go", &format!("terraform:{AWS}"))?;
    let ours = build(&dir)?;
    report::ours("Pentaform", ours);
    let theirs = bench.peer(|| build(&bench.go_peer("bench-go", PEER_PROGRAM)?))?;
    report::beside("pulumi-aws", theirs, &[ours]);
    fs::write(dir.join("main.go"), "package main\n\nfunc main() {}\n")?;
    report::beside("an empty program", Some(build(&dir)?), &[ours]);
    Ok(())
}

fn rust_and_csharp(bench: &Bench) -> Result<()> {
    report::work("Rust and C#: build that program from nothing, with all of ec2");
    let package = format!("terraform:{AWS} --only ec2");
    for (language, tool) in [("rust", "cargo"), ("csharp", "dotnet")] {
        let cost = bench.median(|| {
            let dir = bench.project(PROGRAM, language, &package)?;
            measure::once(&mut bench.tool(tool, &dir, "build"))
        });
        report::ours(language, cost.with_context(|| format!("in {language}"))?);
    }
    // Pentaform runs the same build with settings of its own.
    let moto = Moto::start(bench)?;
    let preview = bench.median(|| {
        let dir = bench.project(PROGRAM, "csharp", &package)?;
        measure::once(&mut moto.routed(bench.pentaform(&dir, "preview")))
    })?;
    report::ours("csharp, all of the first preview", preview);
    Ok(())
}
