//! Composite literals and strings, as `gofmt` leaves them.

use crate::go::types::quoted;
use crate::program::code::{Code, code};
use crate::program::strings::suits_raw;

/// The longest composite literal that stays on one line.
pub const LONGEST_LINE: usize = 64;

/// `gofmt` always aligns the values after keys up to this long.
const SMALL_KEY: usize = 40;
/// It stops aligning at a longer key that is this many times longer or shorter than those above.
const KEY_RATIO: f64 = 2.5;

pub fn text(text: &str) -> Code {
    match suits_raw(text) && !text.contains('`') {
        true => format!("`{text}`").into(),
        false => quoted(text).into(),
    }
}

fn composite(ty: &str, line: Vec<Code>, lines: impl FnOnce() -> Vec<Code>) -> Code {
    let is_empty = line.is_empty();
    let flat = code![ty, "{", Code::join(line, ", "), "}"];
    if is_empty || flat.is_within(LONGEST_LINE) {
        return flat;
    }
    let lines = Code::lines(lines().into_iter().map(|it| code![it, ","]));
    Code::block(code![ty, "{"], lines, "}")
}

pub fn listed(ty: &str, items: Vec<Code>) -> Code {
    composite(ty, items.clone(), || items)
}

pub fn keyed(ty: &str, entries: Vec<(String, Code)>) -> Code {
    let line = entries.iter().map(|(key, it)| code![key, ": ", it.clone()]);
    composite(ty, line.collect(), || {
        let width = |key: &str| key.chars().count();
        let sections = sections(&entries).into_iter();
        let lines = sections.flat_map(|section| {
            let column = section.iter().map(|(key, _)| width(key)).max().unwrap_or(0);
            let line = move |(key, it): &(String, Code)| {
                code![key, ": ", " ".repeat(column - width(key)), it.clone()]
            };
            section.iter().map(line)
        });
        lines.collect()
    })
}

/// The runs of entries whose values are aligned. One that takes several lines is alone in its run.
fn sections(entries: &[(String, Code)]) -> Vec<&[(String, Code)]> {
    let size = |(key, value): &(String, Code)| value.width().map(|_| key.len());
    let (mut sections, mut start) = (Vec::new(), 0);
    for at in 1..entries.len() {
        let continues = match (size(&entries[at - 1]), size(&entries[at])) {
            (Some(before), Some(size)) if before.max(size) <= SMALL_KEY => true,
            (Some(_), Some(size)) => {
                let logs = entries[start..at]
                    .iter()
                    .map(|(key, _)| (key.len() as f64).ln());
                let ratio = size as f64 / (logs.sum::<f64>() / (at - start) as f64).exp();
                KEY_RATIO * ratio > 1.0 && ratio < KEY_RATIO
            }
            _ => false,
        };
        if !continues {
            sections.push(&entries[start..at]);
            start = at;
        }
    }
    sections.push(&entries[start..]);
    sections
}
