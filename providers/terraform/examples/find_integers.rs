//! Prints the importer's table of integers for a provider on `PENTAFORM_PLUGIN_PATH`:
//!
//! ```text
//! cargo run --package pentaform-provider-terraform --example find_integers hashicorp/aws
//! ```

use pentaform_provider_terraform::{Cache, Requirement, find_integers, plugin_path};
use serde_json::json;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = std::env::args().nth(1).ok_or("name a provider")?;
    let binary = Requirement::parse(&source)?.locate(&plugin_path())?;
    let folder = tempfile::tempdir()?;
    let table = find_integers(&Cache::new(folder.path()), &binary, |_| true)?;
    let rows: Vec<String> = table
        .iter()
        .map(|(name, keys)| format!("  {}: {}", json!(name), json!(keys)))
        .collect();
    println!("{{\n{}\n}}", rows.join(",\n"));
    Ok(())
}
