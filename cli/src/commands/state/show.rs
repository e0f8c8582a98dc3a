//! `pentaform state show`.

use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::Value;
use pentaform_runtime::state::Access;
use serde_json::json;

use crate::args::Global;
use crate::display::{printable, shown};
use crate::report::{self, print};
use crate::stack::Stack;

#[derive(clap::Args)]
pub struct Args {
    /// A URN or a logical name
    resource: String,
    /// Print secrets too
    #[arg(long)]
    show_secrets: bool,
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let state = Stack::here(&global.stack)?.state(Access::Read)?;
    let (_, record) = super::find(&state, &args.resource)?;
    let mut row = super::list::row(record);
    row["id"] = shown(&record.marked_id(), args.show_secrets);
    let outputs = record.values.object.as_ref().map(|it| it.outputs.clone());
    let values = [
        ("inputs", record.values.inputs.clone()),
        ("outputs", outputs.unwrap_or_default()),
    ];
    if global.json {
        for (name, fields) in values {
            row[name] = shown(&Value::Object(fields), args.show_secrets);
        }
        report::json(&row)?;
        return Ok(ExitCode::SUCCESS);
    }
    let mut lines = vec![record.urn.to_string()];
    for name in [
        "id",
        "status",
        "protect",
        "parent",
        "provider",
        "dependencies",
    ] {
        if ![json!(null), json!(false), json!([])].contains(&row[name]) {
            lines.push(format!("  {name}: {}", row[name]));
        }
    }
    for (heading, fields) in values.iter().filter(|(_, fields)| !fields.is_empty()) {
        lines.push(format!("  {heading}:"));
        let line = |(name, value)| format!("    {name}: {}", shown(value, args.show_secrets));
        lines.extend(fields.iter().map(line));
    }
    print(printable(&lines.join("\n")))?;
    Ok(ExitCode::SUCCESS)
}
