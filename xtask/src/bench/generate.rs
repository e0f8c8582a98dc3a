//! Generating the SDKs of all AWS.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use anyhow::Result;
use serde_json::json;

use super::measure::{self, Cost};
use super::{AWS, Bench, peers, report, tree};

pub fn run(bench: &Bench) -> Result<()> {
    bench.aws_schema()?;
    three_languages(bench)?;
    from_the_provider(bench)?;
    all_five(bench)
}

/// Into an empty folder.
fn generated(bench: &Bench, out: &str, flags: &str) -> Result<Cost> {
    bench.median(|| {
        bench.discard(out)?;
        let arguments = format!("generate aws.json --out {out} {flags}");
        measure::once(&mut bench.pentaform(&bench.work, &arguments))
    })
}

/// Writing the same bytes to the same files, from one archive in the page cache.
fn written(bench: &Bench, out: &str) -> Result<Option<Cost>> {
    measure::once(&mut bench.tool("tar", &bench.work, &format!("-cf files.tar {out}")))?;
    let cost = bench.median(|| {
        bench.discard(out)?;
        let unpack = "-xf files.tar --touch --no-same-owner --no-same-permissions";
        measure::once(&mut bench.tool("tar", &bench.work, unpack))
    });
    cost.map(Some)
}

fn three_languages(bench: &Bench) -> Result<()> {
    report::work("TypeScript, Python and Go for all of AWS, from one schema file");
    let ours = generated(bench, "three", "--lang typescript,python,go")?;
    report::ours("Pentaform", ours);
    let pulumi = bench.peer(|| {
        let dir = bench.go_peer("bench-generator", "pulumi-generator")?;
        measure::once(&mut peers::go(&dir, "build -o generator ."))?;
        bench.median(|| {
            bench.discard("pulumi")?;
            measure::once(&mut bench.tool(dir.join("generator"), &bench.work, "aws.json pulumi"))
        })
    })?;
    report::beside("Pulumi's generators", pulumi, &[ours]);
    report::beside("writing the files", written(bench, "three")?, &[ours]);
    if pulumi.is_some() {
        for language in ["typescript", "python", "go"] {
            let [ours, theirs] = ["three", "pulumi"].map(|it| bench.work.join(it).join(language));
            let (ours, theirs) = (tree::size(&ours)?.0, tree::size(&theirs)?.0);
            report::fact(format!("{language}: {ours:.1} MB, against {theirs:.1} MB"));
        }
    }
    Ok(())
}

fn from_the_provider(bench: &Bench) -> Result<()> {
    report::work("The AWS provider to a TypeScript SDK, with nothing cached");
    let ours = bench.median(|| {
        let dir = bench.emptied("uncached")?;
        measure::once(&mut bench.pentaform(&dir, "new typescript ."))?;
        let mut add = bench.pentaform(&dir, &format!("add terraform:{AWS}"));
        measure::once(add.env("PENTAFORM_HOME", dir.join("home")))
    })?;
    report::ours("Pentaform", ours);
    let cdktn = bench.peer(|| {
        let (peers, dir) = (
            bench.node_peers()?,
            bench.tofu_folder("cdktn", "hashicorp/aws")?,
        );
        let provider =
            json!({"name": "aws", "source": bench.mirrored("hashicorp/aws")?, "version": "6.46.0"});
        let settings = json!({
            "language": "typescript",
            "app": "true",
            "sendCrashReports": false,
            "terraformProviders": [provider],
        });
        fs::write(dir.join("cdktf.json"), settings.to_string())?;
        fs::write(dir.join("package.json"), "{}")?;
        std::os::unix::fs::symlink(peers.join("node_modules"), dir.join("node_modules"))?;
        let mut get = bench.tool(peers.join("node_modules/.bin/cdktn"), &dir, "get --force");
        get.env("TERRAFORM_BINARY_NAME", "tofu")
            .env("DISABLE_VERSION_CHECK", "true");
        get.env("TF_CLI_CONFIG_FILE", dir.join("tofu.rc"));
        bench.repeated(get)
    })?;
    report::beside("cdktn get", cdktn, &[ours]);
    Ok(())
}

fn all_five(bench: &Bench) -> Result<()> {
    report::work("All five SDKs of AWS");
    let ours = generated(bench, "five", "")?;
    report::ours("Pentaform", ours);
    let out = bench.work.join("five");
    let before = times(&out)?;
    let again = bench.repeated(bench.pentaform(&bench.work, "generate aws.json --out five"))?;
    report::ours("Pentaform, with no change", again);
    let rewritten = times(&out)?
        .iter()
        .zip(&before)
        .filter(|(a, b)| a != b)
        .count();
    report::beside("writing the files", written(bench, "five")?, &[ours]);
    let (size, count) = tree::size(&out)?;
    report::fact(format!(
        "{size:.0} MB in {count} files; a rerun rewrote {rewritten}"
    ));
    Ok(())
}

fn times(folder: &Path) -> Result<Vec<SystemTime>> {
    let files = tree::files(folder)?.into_iter();
    files
        .map(|(_, metadata)| Ok(metadata.modified()?))
        .collect()
}
