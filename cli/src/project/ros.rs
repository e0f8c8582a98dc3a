//! Packages whose source is a file of ROS resource types.

use std::path::Path;

use anyhow::Result;
use pentaform_schema::Source;
use pentaform_schema::import::ros::{self, Imported, Options};

/// All of it, whatever the package's `only`, so that a type in state stays known.
pub fn import(path: &Path, name: &str) -> Result<Imported> {
    let options = Options { name, only: &[] };
    Ok(ros::import(&[Source::read(path)?], options)?)
}
