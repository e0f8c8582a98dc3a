//! `pentaform schema import crd` and `ros`, which both read files.

use std::path::{Path, PathBuf};

use anyhow::Result;
use pentaform_schema::Source;
use pentaform_schema::import::{crd, ros};

use super::Target;
use crate::report;

#[derive(clap::Args)]
pub struct Args {
    /// YAML or JSON files; for CRDs also folders of them
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    pub target: Target,
}

pub fn crd(Args { sources, target }: &Args) -> Result<String> {
    let sources = crd::read(sources)?;
    target.spare(sources.iter().map(|it| Path::new(&it.label)))?;
    let options = crd::Options {
        name: Some(&target.name),
        only: &target.only.names,
    };
    let imported = crd::import(&sources, options)?;
    report::notes(&imported.notes);
    Ok(imported.schema)
}

pub fn ros(Args { sources, target }: &Args) -> Result<String> {
    let sources = sources.iter().map(|path| Source::read(path));
    let sources = sources.collect::<Result<Vec<_>, _>>()?;
    target.spare(sources.iter().map(|it| Path::new(&it.label)))?;
    let options = ros::Options {
        name: &target.name,
        only: &target.only.names,
    };
    let imported = ros::import(&sources, options)?;
    report::notes(&imported.notes);
    Ok(imported.schema)
}
