//! `pentaform import`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error, Result};
use pentaform_runtime::Import;
use pentaform_runtime::foreign::Foreign;
use pentaform_runtime::state::Access;
use pentaform_schema::Model;

use super::{Selection, Session};
use crate::args::Global;
use crate::commands::state::find;
use crate::project::files;

#[derive(clap::Args)]
#[command(
    override_usage = "pentaform import [OPTIONS] <TYPE> <NAME> <ID>\n       \
    pentaform import [OPTIONS] --terraform-state <FILE>\n       \
    pentaform import [OPTIONS] --pulumi-state <FILE>"
)]
#[command(group = clap::ArgGroup::new("file").conflicts_with("One"))]
pub struct Args {
    #[command(flatten)]
    one: One,
    /// Import the resources of a Terraform or OpenTofu state file instead
    #[arg(long, value_name = "FILE", group = "file")]
    terraform_state: Option<PathBuf>,
    /// Import the resources of a `pulumi stack export` instead
    #[arg(long, value_name = "FILE", group = "file")]
    pulumi_state: Option<PathBuf>,
    /// Leave this resource of the file out, with its children: its address there or its logical
    /// name, with `*` for any text
    #[arg(long = "exclude", value_name = "RESOURCE", conflicts_with = "One")]
    excludes: Vec<String>,
    /// Do not protect what is imported against an `up` that does not declare it
    #[arg(long)]
    no_protect: bool,
}

#[derive(clap::Args)]
struct One {
    /// The resource type: its token, or its name as a preview shows it
    #[arg(value_name = "TYPE", required_unless_present = "file")]
    kind: Option<String>,
    /// The logical name that the program will give it
    #[arg(required_unless_present = "file")]
    name: Option<String>,
    /// The provider's id of the object
    #[arg(required_unless_present = "file")]
    id: Option<String>,
    /// Its parent in state: a URN or a logical name
    #[arg(long, value_name = "RESOURCE")]
    parent: Option<String>,
    /// The explicit provider in state that reads it
    #[arg(long, value_name = "RESOURCE")]
    provider: Option<String>,
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let mut session = Session::open(global, Access::Write)?;
    let model = &session.project.model;
    let foreign = match (&args.terraform_state, &args.pulumi_state) {
        (Some(path), _) => Some(read(
            path,
            model,
            pentaform_provider_terraform::read_state_file,
        )?),
        (_, Some(path)) => Some(read(path, model, pentaform_provider_pulumi::read_export)?),
        _ => None,
    };
    let engine = session.engine(Selection::excluding(args.excludes))?;
    let protect = !args.no_protect;
    let result = match foreign {
        Some(foreign) => engine.adopt(&mut session.state, foreign, protect),
        None => {
            let import = args.one.into_import(&session, protect)?;
            engine.import(&mut session.state, import)
        }
    };
    session.close_import(result, global)
}

impl One {
    fn into_import(self, session: &Session, protect: bool) -> Result<Import> {
        let urn = |selector: String| {
            find(&session.state, &selector).map(|(_, record)| record.urn.clone())
        };
        Ok(Import {
            kind: self.kind.unwrap_or_default(),
            name: self.name.unwrap_or_default(),
            id: self.id.unwrap_or_default(),
            parent: self.parent.map(urn).transpose()?,
            provider: self.provider.map(urn).transpose()?,
            protect,
        })
    }
}

fn read(
    path: &Path,
    model: &Model,
    reader: fn(&str, &Model) -> Result<Foreign, String>,
) -> Result<Foreign> {
    let foreign = reader(&files::read_existing(path)?, model).map_err(Error::msg);
    foreign.with_context(|| format!("cannot import {}", path.display()))
}
