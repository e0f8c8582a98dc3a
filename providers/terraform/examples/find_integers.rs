//! Prints the importer's table of integers for a provider on `PENTAFORM_PLUGIN_PATH`:
//!
//! ```text
//! cargo run --package pentaform-provider-terraform --example find_integers hashicorp/aws
//! ```
//!
//! Further arguments name the only types to look at.

use pentaform_provider_terraform::{Cache, Requirement, find_integers, plugin_path};
use serde_json::json;

/// Validating its 1,204 numbers takes many minutes, so they stay numbers.
const TOO_SLOW: &str = "aws_wafv2_web_acl_rule";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let source = arguments.next().ok_or("name a provider")?;
    let types: Vec<String> = arguments.collect();
    let is_wanted = |name: &str| match types.is_empty() {
        true => name != TOO_SLOW,
        false => types.iter().any(|it| it == name),
    };
    let binary = Requirement::parse(&source)?.locate(&plugin_path())?;
    let folder = tempfile::tempdir()?;
    let table = find_integers(&Cache::new(folder.path()), &binary, is_wanted)?;
    let rows: Vec<String> = table
        .iter()
        .map(|(name, keys)| format!("  {}: {}", json!(name), json!(keys)))
        .collect();
    println!("{{\n{}\n}}", rows.join(",\n"));
    Ok(())
}
