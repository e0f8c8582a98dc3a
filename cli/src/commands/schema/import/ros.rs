//! `pentaform schema import ros`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use pentaform_schema::Source;
use pentaform_schema::import::ros::{self, Options};

use super::Target;

#[derive(clap::Args)]
pub struct Args {
    /// Specification files with `ResourceTypes`, or answers of GetResourceType
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    pub target: Target,
}

pub fn import(Args { sources, target }: &Args) -> Result<String> {
    let out = target.out.canonicalize().ok();
    ensure!(
        out.is_none() || sources.iter().all(|it| it.canonicalize().ok() != out),
        "{} is among the files to import; give --out another file",
        target.out.display()
    );
    let sources: Result<Vec<_>, _> = sources.iter().map(|it| Source::read(it)).collect();
    let options = Options {
        name: &target.name,
        only: &target.only,
    };
    let imported = ros::import(&sources?, options)?;
    crate::report::notes(&imported.notes);
    Ok(imported.schema)
}
