//! `pentaform schema import crd`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pentaform_schema::Source;
use pentaform_schema::import::crd::{self, Options};

use super::Target;

#[derive(clap::Args)]
pub struct Args {
    /// YAML or JSON files that hold CustomResourceDefinitions, or folders of them
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    pub target: Target,
}

pub fn import(Args { sources, target }: &Args) -> Result<String> {
    let sources = crd::read(sources)?;
    if let Ok(out) = target.out.canonicalize() {
        let is_out = |it: &Source| {
            Path::new(&it.label)
                .canonicalize()
                .is_ok_and(|it| it == out)
        };
        ensure!(
            !sources.iter().any(is_out),
            "{} is among the files to import; give --out a file outside them",
            target.out.display()
        );
    }
    let options = Options {
        name: Some(&target.name),
        only: &target.only,
    };
    let imported = crd::import(&sources, options)?;
    crate::report::notes(&imported.notes);
    Ok(imported.schema)
}
