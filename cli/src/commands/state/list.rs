//! `pentaform state list`.

use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::state::{Access, Record, Status};
use serde_json::json;

use crate::args::Global;
use crate::display::printable;
use crate::report::{self, print};
use crate::stack::Stack;

pub fn run(global: &Global) -> Result<ExitCode> {
    let state = Stack::here(&global.stack)?.state(Access::Outline)?;
    let mut records: Vec<_> = state
        .records()
        .map(|(_, r)| r)
        .filter(|r| !r.is_vacant())
        .collect();
    records.sort_by_key(|record| &record.urn);
    if global.json {
        let rows = records.iter().map(|record| {
            let mut row = row(record);
            row["withheld"] = state.withholds(record).into();
            row
        });
        report::json(&Vec::from_iter(rows))?;
        return Ok(ExitCode::SUCCESS);
    }
    let width = records
        .iter()
        .map(|record| record.urn.as_str().chars().count())
        .max();
    for record in records {
        let marks = [
            (record.status() == Status::Tainted, "  (tainted)"),
            (record.status() == Status::Interrupted, "  (interrupted)"),
            (record.superseded, "  (replaced, to be deleted)"),
            (record.protect, "  (protected)"),
            (state.withholds(record), "  (sealed, and no key opens it)"),
        ];
        let marks: String = marks
            .iter()
            .filter(|(applies, _)| *applies)
            .map(|(_, mark)| *mark)
            .collect();
        let (urn, width) = (record.urn.as_str(), width.unwrap_or_default());
        let line = format!(
            "{urn:width$}  {}{marks}",
            record.marked_id().to_json().as_str().unwrap_or_default()
        );
        print(printable(line.trim_end()))?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn row(record: &Record) -> serde_json::Value {
    json!({
        "urn": record.urn,
        "type": record.token,
        "name": record.name,
        "id": record.marked_id().to_json(),
        "status": record.status(),
        "parent": record.parent,
        "provider": record.provider,
        "dependencies": record.dependencies,
        "protect": record.protect,
        "superseded": record.superseded,
    })
}
