use serde::{Deserialize, Deserializer};
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DuplicateKeyPolicy, Error, Options, Spanned, Tagged, UserMessageFormatter};

use super::{Children, MAX_DEPTH, SyntaxError};
use crate::node::{Node, NodeVisitor, Step};

const MAX_ALIASES: usize = 50_000;
/// How many keys, values and brackets aliases may stand for in all.
const MAX_ALIAS_EXPANSION: usize = 1_000_000;

fn options() -> Options {
    serde_saphyr::options! {
        // `on` and `no` are fine names and enum values.
        strict_booleans: true,
        // Readers differ on what number `010` and `1_000` are, if any.
        leading_zero_numbers_as_strings: true,
        allow_numeric_underscores: false,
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
    serde_saphyr::from_str_with_options(text, options()).map_err(locate)
}

pub fn parse_stream(text: &str) -> Result<Node, SyntaxError> {
    parse_stream_with(text, options())
}

/// By YAML 1.1, in which `0644` is octal and `yes` is a boolean.
pub fn parse_as_kubectl(text: &str) -> Result<Node, SyntaxError> {
    let mut options = options();
    options.strict_booleans = false;
    options.leading_zero_numbers_as_strings = false;
    options.legacy_octal_numbers = true;
    options.allow_numeric_underscores = true;
    parse_stream_with(text, options)
}

fn parse_stream_with(text: &str, options: Options) -> Result<Node, SyntaxError> {
    let documents: Vec<Tagged<TaggedChildren>> =
        serde_saphyr::from_multiple_with_options(text, options).map_err(locate)?;
    Ok(Node::List(documents.into_iter().map(Node::from).collect()))
}

struct TaggedChildren(Node);

impl<'de> Deserialize<'de> for TaggedChildren {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let visitor = NodeVisitor::<Tagged<TaggedChildren>>::new();
        deserializer.deserialize_any(visitor).map(TaggedChildren)
    }
}

impl From<Tagged<TaggedChildren>> for Node {
    fn from(Tagged(TaggedChildren(node), tag): Tagged<TaggedChildren>) -> Node {
        match tag.filter(|tag| is_local_tag(tag)) {
            Some(tag) => Node::Map([(tag.into(), node)].into()),
            None => node,
        }
    }
}

/// YAML's own, such as `!!str`, have already had their effect.
fn is_local_tag(tag: &str) -> bool {
    tag.strip_prefix('!')
        .is_some_and(|name| name.starts_with(char::is_alphabetic))
}

fn locate(error: Error) -> SyntaxError {
    let line = error.location().map_or(1, |at| at.line().max(1) as usize);
    explain(&error, line)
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
            "repeat less; a schema can declare what repeats under `types`",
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
struct Outline(Children<Spanned<String>, Spanned<Tagged<Outline>>>);

pub fn lines(text: &str, paths: &[Vec<Step>]) -> Vec<usize> {
    let outline = serde_saphyr::from_str_with_options(text, options());
    lines_in(&outline.unwrap_or(Outline(Children(Vec::new()))), paths)
}

pub fn stream_lines(text: &str, paths: &[Vec<Step>]) -> Vec<usize> {
    let documents = serde_saphyr::from_multiple_with_options(text, options());
    let documents = documents.into_iter().flatten().map(|it| (None, it));
    lines_in(&Outline(Children(documents.collect())), paths)
}

fn lines_in(outline: &Outline, paths: &[Vec<Step>]) -> Vec<usize> {
    let mut lines = Vec::with_capacity(paths.len());
    find_lines(outline, 1, 0, paths, &mut lines);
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
                find_lines(
                    &child.value.0,
                    start.line() as usize,
                    depth + 1,
                    group,
                    lines,
                );
            }
            // The step into a tag, which the outline does not have.
            None => find_lines(outline, line, depth + 1, group, lines),
        }
    }
}
