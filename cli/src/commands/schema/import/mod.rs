//! `pentaform schema import`.

mod crd;
mod ros;
mod terraform;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use pentaform_schema::Source;
use serde_json::json;

use crate::args::Global;
use crate::project::files;
use crate::report::{count, print};

#[derive(clap::Subcommand)]
pub enum Format {
    /// From a Terraform provider
    Terraform(terraform::Args),
    /// From Kubernetes CustomResourceDefinitions
    Crd(crd::Args),
    /// From Alibaba Cloud ROS resource types
    Ros(ros::Args),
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
    /// Keep only these modules, resources and functions
    #[arg(long, value_name = "ec2,s3.Bucket", value_delimiter = ',')]
    only: Vec<String>,
}

impl Format {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        let (text, Target { out, .. }) = match self {
            Format::Terraform(args) => (terraform::import(&args)?, args.target),
            Format::Ros(args) => (ros::import(&args)?, args.target),
            Format::Crd(args) => (crd::import(&args)?, args.target),
        };
        let source = Source::new(out.display().to_string(), text.as_str());
        let model = pentaform_schema::load(&[source], &[]).into_model()?;
        if let Some(folder) = out.parent() {
            fs::create_dir_all(folder)
                .with_context(|| format!("cannot write {}", out.display()))?;
        }
        files::replace(&out, &text)?;

        // The provider is bound as a resource too.
        let (resources, functions) = (model.resources.len() - 1, model.functions.len());
        if global.json {
            print(json!({"resources": resources, "functions": functions}))?;
        } else {
            let (resources, functions) =
                (count(resources, "resource"), count(functions, "function"));
            print(format_args!(
                "Wrote {}: {resources}, {functions}.",
                out.display()
            ))?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
