//! The table `[pentaform]` of a stack's file, which is for Pentaform and not for the program.

use anyhow::{Context, Result, bail, ensure};
use pentaform_runtime::state::WrappedKeys;
use serde::Deserialize;

use super::Stack;
use crate::project::files;

/// The reserved table's name.
pub const TABLE: &str = "pentaform";
const FORMAT: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    /// `s3://bucket/prefix`. Without it, state is in the project's private folder.
    pub store: Option<String>,
    pub endpoint: Option<String>,
    pub region: Option<String>,
    /// The age recipients that can open the stack's secrets.
    #[serde(default)]
    pub recipients: Vec<String>,
    /// The key of the secret settings, wrapped for each recipient.
    #[serde(default)]
    pub keys: WrappedKeys,
}

impl Stack {
    pub fn options(&self) -> Result<Options> {
        self.parse_file(parse)
    }
}

fn parse(text: &str) -> Result<Options> {
    let mut table = match files::toml::<toml::Table>(text)?.remove(TABLE) {
        None => return Ok(Options::default()),
        Some(toml::Value::Table(table)) => table,
        Some(_) => bail!("`{TABLE}` is reserved for the table [{TABLE}]; rename the setting"),
    };
    // The format first, since a newer file may hold anything.
    match table.remove("format") {
        None | Some(toml::Value::Integer(FORMAT)) => {}
        Some(toml::Value::Integer(found)) if found > FORMAT => bail!(
            "it has format {found}, and this pentaform reads format {FORMAT}; upgrade pentaform"
        ),
        Some(other) => bail!("in [{TABLE}], `format` is {other} and must be {FORMAT}"),
    }
    let options: Options = table.try_into().with_context(|| format!("in [{TABLE}]"))?;
    ensure!(
        options.store.is_some() || (options.endpoint.is_none() && options.region.is_none()),
        "in [{TABLE}], `endpoint` and `region` need a `store`, such as \"s3://bucket/prefix\""
    );
    Ok(options)
}
