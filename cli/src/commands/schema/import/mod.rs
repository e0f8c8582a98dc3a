//! `pentaform schema import`.

mod files;
mod terraform;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use pentaform_schema::Source;
use serde_json::json;

use crate::display::live;
use crate::project;
use crate::report::{self, count};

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
    /// Only these modules, resources and functions, and what they need: ec2,s3.Bucket
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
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
        if let Some(folder) = out.parent() {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot write {}", out.display()))?;
        }
        project::files::replace(&out, &text)?;

        // The provider is bound as a resource too.
        let (resources, functions) = (model.resources.len() - 1, model.functions.len());
        let json = json!({"resources": resources, "functions": functions});
        let totals = [count(resources, "resource"), count(functions, "function")].join(", ");
        report::result(&json, format_args!("Wrote {}: {totals}.", out.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}
