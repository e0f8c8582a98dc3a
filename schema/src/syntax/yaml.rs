use serde::Deserialize;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DuplicateKeyPolicy, Error, Options, Spanned, UserMessageFormatter};

use super::{Children, MAX_DEPTH, SyntaxError};
use crate::node::{Node, Step};

const MAX_ALIASES: usize = 50_000;
/// How many keys, values and brackets aliases may stand for in all.
const MAX_ALIAS_EXPANSION: usize = 1_000_000;

fn options() -> Options {
    serde_saphyr::options! {
        // `on` and `no` are fine names and enum values.
        strict_booleans: true,
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        with_snippet: false,
        alias_limits: serde_saphyr::alias_limits! {
            max_total_replayed_events: MAX_ALIAS_EXPANSION,
        },
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_aliases: MAX_ALIASES,
            max_anchors: MAX_ALIASES,
            max_merge_keys: MAX_ALIASES,
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_total_scalar_bytes: crate::MAX_SIZE as usize,
            enforce_alias_anchor_ratio: false,
        },
    }
}

pub fn parse(text: &str) -> Result<Node, SyntaxError> {
    serde_saphyr::from_str_with_options(text, options()).map_err(|error| {
        let line = error.location().map_or(1, |at| at.line().max(1) as usize);
        explain(&error, line)
    })
}

fn explain(error: &Error, line: usize) -> SyntaxError {
    let (message, suggestion) = match error {
        Error::AliasError { error, .. } => return explain(error, line),
        Error::Budget {
            breach: BudgetBreach::Depth { .. },
            ..
        } => return SyntaxError::too_deep(line),
        Error::Budget { .. } | Error::AliasReplayLimitExceeded { .. } => (
            "the YAML is over the limits on anchors, aliases and what they expand to".to_owned(),
            "declare what repeats under `types` and refer to it with `$ref`",
        ),
        Error::MultipleDocuments { .. } => (
            "the file holds more than one YAML document".to_owned(),
            "keep one schema in each file",
        ),
        _ => (
            format!(
                "not valid YAML: {}",
                error.render_with_formatter(&UserMessageFormatter)
            ),
            "correct the syntax; indent with spaces, and quote text that holds `:` or `#`",
        ),
    };
    SyntaxError {
        line,
        message,
        suggestion,
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Outline(Children<Spanned<String>, Spanned<Outline>>);

pub fn lines(text: &str, paths: &[Vec<Step>]) -> Vec<usize> {
    let outline = serde_saphyr::from_str_with_options(text, options());
    let outline = outline.unwrap_or(Outline(Children(Vec::new())));
    let mut lines = Vec::with_capacity(paths.len());
    find_lines(&outline, 1, 0, paths, &mut lines);
    lines
}

/// Pushes the line of each path. The paths lead through `outline` and are in the order of a walk.
fn find_lines(
    outline: &Outline,
    line: usize,
    depth: usize,
    paths: &[Vec<Step>],
    lines: &mut Vec<usize>,
) {
    let (here, below) = paths.split_at(paths.partition_point(|path| path.len() == depth));
    lines.extend(here.iter().map(|_| line));
    let children = outline.0.by_step(|key| &key.value);
    for group in below.chunk_by(|a, b| a[depth] == b[depth]) {
        match children.get(&group[0][depth]) {
            Some((key, child)) => {
                let start = key.as_ref().map_or(child.referenced, |key| key.referenced);
                find_lines(&child.value, start.line() as usize, depth + 1, group, lines);
            }
            None => lines.extend(group.iter().map(|_| line)),
        }
    }
}
