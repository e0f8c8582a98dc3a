//! `pentaform schema import`.

mod files;
mod terraform;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use pentaform_schema::Source;
use serde_json::json;

use crate::display::live;
use crate::report::{self, count};
use crate::{args, project};

#[derive(clap::Subcommand)]
pub enum Format {
    /// Make a schema from a Terraform provider
    Terraform(terraform::Args),
    /// Make a schema from Kubernetes CustomResourceDefinitions
    Crd(files::Args),
    /// Make a schema from Alibaba Cloud ROS specifications, or answers of GetResourceType
    Ros(files::Args),
}

/// What every format is told about the schema to make.
#[derive(clap::Args)]
pub struct Target {
    /// The package's name
    #[arg(long)]
    name: String,
    /// Where to write the schema
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    only: args::Only,
}

impl Target {
    /// Refuses to write the schema over what it is made from.
    fn spare<'a>(&self, sources: impl IntoIterator<Item = &'a Path>) -> Result<()> {
        let Ok(out) = self.out.canonicalize() else {
            return Ok(());
        };
        let is_out = |source: &Path| source.canonicalize().is_ok_and(|it| it == out);
        ensure!(
            !sources.into_iter().any(is_out),
            "{} is among the files to import; give --out a file outside them",
            self.out.display()
        );
        Ok(())
    }
}

impl Format {
    pub fn run(self) -> Result<ExitCode> {
        let _busy = live::busy("Making the schema");
        let (text, Target { out, .. }) = match self {
            Format::Terraform(args) => (terraform::import(&args)?, args.target),
            Format::Ros(args) => (files::ros(&args)?, args.target),
            Format::Crd(args) => (files::crd(&args)?, args.target),
        };
        let source = Source::new(out.display().to_string(), text.as_str());
        let model = pentaform_schema::load(&[source], &[]).into_model()?;
        project::files::update(&out, &text)?;

        // The provider is bound as a resource too.
        let (resources, functions) = (model.resources.len() - 1, model.functions.len());
        let json = json!({"resources": resources, "functions": functions});
        let totals = [count(resources, "resource"), count(functions, "function")].join(", ");
        report::result(&json, format_args!("Wrote {}: {totals}.", out.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}
