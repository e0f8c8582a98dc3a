//! Which block a heading or a sentence speaks of.
//!
//! Pages write `rule_filter` as "Rule Filters", "`rule.filter` Block" or "rule filter", so names
//! are compared as lists of singular words.

use crate::import::words::singular;

pub(super) type Words = Vec<String>;

/// What may follow a block's name in a heading. A heading of only these words names no block.
#[rustfmt::skip]
const FILLER: &[&str] = &[
    "additional", "and", "argument", "attribute", "block", "computed", "configuration", "detail",
    "exported", "field", "nested", "object", "only", "optional", "read", "reference", "required",
    "schema", "supported",
];

/// The words of each name that `markdown` might mean: those in code spans, or else its own.
pub(super) fn readings(markdown: &str) -> Vec<Words> {
    let mut spans: Vec<Words> = markdown.split('`').skip(1).step_by(2).map(words).collect();
    if spans.len() > 1 {
        spans.push(spans.concat());
    }
    if spans.is_empty() {
        let mut rest = words(markdown);
        spans.push(rest.clone());
        while rest.pop().is_some_and(|word| is_filler(&word)) {
            spans.push(rest.clone());
        }
    }
    spans.retain(|words| !words.is_empty());
    spans
}

/// Such as "Argument Reference" and "Read-Only".
pub(super) fn is_generic(heading: &str) -> bool {
    words(heading).iter().all(|word| is_filler(word))
}

/// How well `reading` names the block at `path`: the number of its last words that spell the end
/// of the path, and whether that is all of them.
pub(super) fn agreement(reading: &Words, path: &[Words]) -> Option<(usize, bool)> {
    let mut rest = reading.as_slice();
    for name in path.iter().rev() {
        match rest.strip_suffix(name.as_slice()) {
            Some(before) => rest = before,
            None => break,
        }
    }
    let matched = reading.len() - rest.len();
    (matched > 0).then_some((matched, rest.is_empty()))
}

pub(super) fn words(text: &str) -> Words {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    let words = words.filter(|word| !word.is_empty());
    words.map(|word| singular(&word.to_lowercase())).collect()
}

fn is_filler(word: &str) -> bool {
    FILLER.contains(&word)
}
