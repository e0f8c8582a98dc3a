use serde_json::value::RawValue;

use super::{Children, SyntaxError};
use crate::node::{Node, Step};

pub fn parse(text: &str) -> Result<Node, SyntaxError> {
    serde_json::from_str(text).map_err(|error| explain(text, &error))
}

fn explain(text: &str, error: &serde_json::Error) -> SyntaxError {
    let line = error.line().max(1);
    let problem = error.to_string();
    let problem = problem.split(" at line ").next().unwrap_or_default();
    let culprit = (text.split('\n').nth(line - 1))
        .and_then(|text| text.as_bytes().get(error.column().checked_sub(1)?));
    let (message, suggestion) = match (problem, culprit) {
        ("recursion limit exceeded", _) => return SyntaxError::too_deep(line),
        ("trailing comma", _) => (
            "JSON allows no trailing comma".to_owned(),
            "remove the comma before this closing bracket",
        ),
        _ if text.trim().is_empty() => (
            "the file is empty".to_owned(),
            "check that it was saved, and that this is the file you meant",
        ),
        (_, Some(b'/' | b'#')) if !error.is_eof() => (
            "JSON allows no comments".to_owned(),
            "remove the comment, or write it as YAML in a file that ends in .yaml",
        ),
        (_, Some(0)) => (
            "the file holds a NUL character, as UTF-16 does".to_owned(),
            "save it as UTF-8",
        ),
        _ => (
            format!("not valid JSON: {problem}, at column {}", error.column()),
            "correct the syntax; a YAML file needs a name that ends in .yaml",
        ),
    };
    SyntaxError {
        line,
        message,
        suggestion,
    }
}

pub fn lines(text: &str, paths: &[Vec<Step>]) -> Vec<usize> {
    let mut starts = Vec::with_capacity(paths.len());
    find_starts(text.trim_start(), 0, paths, &mut starts);
    let breaks: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line = |start: &&str| {
        let offset = start.as_ptr().addr() - text.as_ptr().addr();
        1 + breaks.partition_point(|&at| at < offset)
    };
    starts.iter().map(line).collect()
}

/// Pushes the text of each path's value. The paths lead through `value` and are in the order of a
/// walk, so each level is read once however many there are.
fn find_starts<'t>(value: &'t str, depth: usize, paths: &[Vec<Step>], starts: &mut Vec<&'t str>) {
    let (here, below) = paths.split_at(paths.partition_point(|path| path.len() == depth));
    starts.extend(here.iter().map(|_| value));
    if below.is_empty() {
        return;
    }
    let children: Children<String, &RawValue> =
        serde_json::from_str(value).unwrap_or(Children(Vec::new()));
    let children = children.by_step(String::as_str);
    for group in below.chunk_by(|a, b| a[depth] == b[depth]) {
        match children.get(&group[0][depth]) {
            Some((_, child)) => find_starts(child.get(), depth + 1, group, starts),
            None => starts.extend(group.iter().map(|_| value)),
        }
    }
}
