//! `pentaform graph`: the resources in state, with an arrow to each one that they depend on.

use std::collections::BTreeMap;
use std::process::ExitCode;

use anyhow::Result;
use pentaform_runtime::state::Access;
use serde_json::json;

use crate::args::Global;
use crate::report;
use crate::stack::Stack;

#[derive(clap::Args)]
pub struct Args {
    /// The language to describe the graph in
    #[arg(long, value_enum, default_value = "dot", conflicts_with = "json")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For Graphviz
    Dot,
    Mermaid,
}

pub fn run(args: Args, global: &Global) -> Result<ExitCode> {
    let state = Stack::here(&global.stack)?.state(Access::Outline)?;
    let records = state.records().map(|(_, record)| (&record.urn, record));
    let records: BTreeMap<_, _> = records
        .filter(|(_, record)| !record.is_vacant() && !record.superseded)
        .collect();
    let numbers: BTreeMap<_, usize> = records.keys().copied().zip(0..).collect();
    let (mut nodes, mut edges, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    for (from, record) in records.values().enumerate() {
        nodes.push(args.format.node(from, &record.name, &record.token));
        for urn in &record.dependencies {
            let is_parent = record.parent.as_ref() == Some(urn);
            edges.extend(
                numbers
                    .get(urn)
                    .map(|to| args.format.edge(from, *to, is_parent)),
            );
        }
        rows.push(json!({
            "urn": record.urn,
            "parent": record.parent,
            "dependencies": record.dependencies,
        }));
    }
    let body: String = nodes
        .iter()
        .chain(&edges)
        .flat_map(|it| ["\n  ", it])
        .collect();
    let text = match args.format {
        Format::Dot => format!("digraph {{\n  rankdir=BT\n  node [shape=box]{body}\n}}"),
        Format::Mermaid => format!("flowchart BT{body}"),
    };
    report::result(&rows, text)?;
    Ok(ExitCode::SUCCESS)
}

impl Format {
    fn node(self, number: usize, name: &str, token: &str) -> String {
        let [name, token] = [name, token].map(|text| self.escaped(text));
        match self {
            Format::Dot => format!("r{number} [label=\"{name}\\n{token}\"]"),
            Format::Mermaid => format!("r{number}[\"{name}<br>{token}\"]"),
        }
    }

    fn edge(self, from: usize, to: usize, is_parent: bool) -> String {
        match (self, is_parent) {
            (Format::Dot, false) => format!("r{from} -> r{to}"),
            (Format::Dot, true) => format!("r{from} -> r{to} [style=dashed]"),
            (Format::Mermaid, false) => format!("r{from} --> r{to}"),
            (Format::Mermaid, true) => format!("r{from} -.-> r{to}"),
        }
    }

    /// Mermaid gives a meaning to much punctuation, even in quotes, so it gets next to none.
    fn escaped(self, text: &str) -> String {
        let escape = |c: char| match (self, c) {
            _ if c.is_control() => " ".to_owned(),
            (Format::Dot, '"' | '\\') => format!("\\{c}"),
            (Format::Dot, '&') => "&amp;".to_owned(),
            (Format::Mermaid, _) if c.is_ascii_punctuation() && !"-/".contains(c) => {
                format!("#{};", c as u32)
            }
            _ => c.to_string(),
        };
        text.chars().map(escape).collect()
    }
}
