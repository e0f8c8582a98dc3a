//! `pentaform schema import terraform`.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pentaform_provider_terraform::{Binary, Hashes, Requirement};
use pentaform_schema::Source;
use pentaform_schema::import::terraform::{self, Docs, Options};

use super::Target;
use crate::project::terraform::{UNKNOWN_VERSION, cache, install};

#[derive(clap::Args)]
pub struct Args {
    /// A provider's binary, a file with the output of `tofu providers schema -json`, or
    /// [HOST/]NAMESPACE/TYPE[@VERSION] to find in a mirror or download
    source: PathBuf,
    /// Which provider and version a file holds, where the file or its folders do not say
    #[arg(long, value_name = "NAMESPACE/TYPE@VERSION")]
    provider: Option<String>,
    /// Take descriptions from the provider's folder of Markdown docs
    #[arg(long, value_name = "DIR")]
    docs: Option<PathBuf>,
    #[command(flatten)]
    pub target: Target,
}

pub fn import(args: &Args) -> Result<String> {
    let (path, target) = (&args.source, &args.target);
    target.spare([path.as_path()])?;
    let named = args.provider.as_deref().map(exactly).transpose()?;
    let docs = args.docs.as_deref().map(Docs::read).transpose()?;
    let docs = docs.unwrap_or_default();
    let is_json = path.extension().is_some_and(|it| it == "json");
    let binary = match path.metadata() {
        Err(_) if !is_json && named.is_none() => {
            let no_file = || format!("there is no file {}", path.display());
            let wanted = Requirement::parse(&path.to_string_lossy()).with_context(no_file)?;
            let neither = || format!("{wanted} is no file, and cannot be had as a provider");
            install(&wanted, &Hashes::new())
                .with_context(neither)?
                .binary
        }
        Ok(file) if !is_json && file.is_file() && file.permissions().mode() & 0o111 != 0 => {
            match named {
                Some((address, version)) => Binary {
                    address,
                    version,
                    path: std::path::absolute(path)?,
                },
                None => Binary::in_mirror(path).with_context(|| {
                    format!(
                        "say which provider {} is, with --provider NAMESPACE/TYPE@VERSION",
                        path.display()
                    )
                })?,
            }
        }
        _ => return from_dump(path, named, target, &docs),
    };
    Ok(cache()?.documented_package(&binary, &target.name, &target.only.names, &docs)?)
}

/// The address and version in `text`.
fn exactly(text: &str) -> Result<(String, String)> {
    let requirement = Requirement::parse(text)?;
    let Some(version) = requirement.exact_version() else {
        bail!("--provider needs one version, as in `hashicorp/aws@6.46.0`");
    };
    Ok((requirement.address, version))
}

/// A dump has no versions. Without one, the schema gives SDKs but cannot be provisioned.
fn from_dump(
    path: &Path,
    named: Option<(String, String)>,
    target: &Target,
    docs: &Docs,
) -> Result<String> {
    let providers = terraform::read_dump(&Source::read(path)?.bytes)
        .with_context(|| format!("cannot import {}", path.display()))?;
    let is_wanted = |address: &&String| match &named {
        Some((wanted, _)) => *address == terraform::without_host(wanted),
        None => providers.len() == 1 || address.ends_with(&format!("/{}", target.name)),
    };
    let [address] = providers.keys().filter(is_wanted).collect::<Vec<_>>()[..] else {
        let all: Vec<_> = providers.keys().collect();
        bail!(
            "{} describes the providers {all:?}; pick one with --provider NAMESPACE/TYPE@VERSION",
            path.display()
        );
    };
    let options = Options {
        name: &target.name,
        address: named.as_ref().map_or(address, |(address, _)| address),
        version: named
            .as_ref()
            .map_or(UNKNOWN_VERSION, |(_, version)| version),
        only: &target.only.names,
    };
    Ok(terraform::import_with_docs(
        &providers[address],
        options,
        docs,
    )?)
}
