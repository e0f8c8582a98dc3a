//! A value, or a change from one to another, as text. Lines after the first are indented under it.

use std::time::Duration;

use pentaform_runtime::Value;
use similar::{ChangeTag, TextDiff};

use super::{DIM, GREEN, RED, printable};
use crate::report::count;

/// A longer list or object is spread over lines.
const WIDTH: usize = 72;
const LONGEST_TEXT: usize = 400;
const MOST_LINES: usize = 40;
/// How much that is unchanged is kept on each side of a change.
const LINES_AROUND: usize = 3;
const CHARACTERS_AROUND: usize = 40;
/// After this long a diff settles for one that is not the shortest.
const DIFF_EFFORT: Duration = Duration::from_millis(200);

pub fn of(value: &Value) -> String {
    let (open, close, parts): (_, _, Vec<String>) = match value {
        Value::Unknown => return "[unknown]".to_owned(),
        Value::Secret(_) => return "[secret]".to_owned(),
        Value::String(text) => {
            return match as_json(text) {
                Some(json) => format!("{DIM}(JSON){DIM:#}{}", block(&json)),
                None if has_lines(text) => format!("|{}", block(text)),
                None => cut(text, |start| format!("{start:?}")),
            };
        }
        Value::List(items) => ('[', ']', items.iter().map(of).collect()),
        Value::Object(fields) | Value::Special(_, fields) => {
            let field = |(key, field): (&String, _)| format!("{}: {}", printable(key), of(field));
            ('{', '}', fields.iter().map(field).collect())
        }
        scalar => return scalar.to_json().to_string(),
    };
    let line = parts.join(", ");
    if line.len() <= WIDTH && !line.contains('\n') {
        return format!("{open}{line}{close}");
    }
    let lines = parts.iter().flat_map(|part| part.lines());
    format!("{open}{}\n{close}", indented(lines))
}

/// A few words for the property's own line, and the lines that go under it.
pub fn change(old: &Value, new: &Value) -> (String, String) {
    if let (Value::String(old), Value::String(new)) = (old, new) {
        return change_of_text(old, new);
    }
    let (old, new) = (of(old), of(new));
    if !old.contains('\n') && !new.contains('\n') {
        return (format!("{old} -> {new}"), String::new());
    }
    let removed = old.lines().map(|line| marked(ChangeTag::Delete, line));
    let added = new.lines().map(|line| marked(ChangeTag::Insert, line));
    (String::new(), indented(removed.chain(added)))
}

fn change_of_text(old: &str, new: &str) -> (String, String) {
    let remark = match as_json(old).zip(as_json(new)) {
        Some((old, new)) if old != new => {
            return (format!("{DIM}(JSON){DIM:#}"), line_diff(&old, &new));
        }
        Some(_) => format!("{DIM}(the same JSON, written differently){DIM:#}"),
        None if has_lines(old) || has_lines(new) => String::new(),
        None => {
            let [old, new] = near_difference(old, new);
            return (format!("{old} -> {new}"), String::new());
        }
    };
    (remark, line_diff(old, new))
}

/// Two texts in quotes. Long ones lose what they share, so that the difference is what shows.
fn near_difference(old: &str, new: &str) -> [String; 2] {
    let sides = [old, new].map(|text| Vec::from_iter(text.chars()));
    let [old, new] = &sides;
    let (mut start, mut end) = (0, 0);
    if old.len().max(new.len()) > LONGEST_TEXT {
        start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        let backwards = old[start..].iter().rev().zip(new[start..].iter().rev());
        end = backwards.take_while(|(a, b)| a == b).count();
    }
    let [start, end] = [start, end].map(|shared| shared.saturating_sub(CHARACTERS_AROUND));
    let [before, after] = [start, end].map(|dropped| if dropped > 0 { "..." } else { "" });
    sides.map(|side| {
        let kept = String::from_iter(&side[start..side.len() - end]);
        format!("{before}{}{after}", cut(&kept, |it| format!("{it:?}")))
    })
}

fn line_diff(old: &str, new: &str) -> String {
    let diff = (TextDiff::configure().timeout(DIFF_EFFORT)).diff_lines(old, new);
    let ends_differ = old.ends_with('\n') != new.ends_with('\n');
    let gap = |lines| format!("{DIM}  ... {}{DIM:#}", count(lines, "unchanged line"));
    let (mut lines, mut passed) = (Vec::new(), 0);
    for operation in diff.grouped_ops(LINES_AROUND).iter().flatten() {
        let range = operation.old_range();
        lines.extend((range.start > passed).then(|| gap(range.start - passed)));
        passed = passed.max(range.end);
        for change in diff.iter_changes(operation) {
            let line = change.value();
            let mut text = printable(line.strip_suffix('\n').unwrap_or(line)).into_owned();
            if ends_differ && change.missing_newline() {
                text += "  (no line break)";
            }
            lines.push(marked(change.tag(), &text));
        }
    }
    let all = diff.old_slices().len();
    lines.extend((all > passed).then(|| gap(all - passed)));
    indented(lines)
}

fn marked(tag: ChangeTag, line: &str) -> String {
    match tag {
        ChangeTag::Equal => format!("  {line}"),
        ChangeTag::Delete => format!("{RED}- {line}{RED:#}"),
        ChangeTag::Insert => format!("{GREEN}+ {line}{GREEN:#}"),
    }
}

fn has_lines(text: &str) -> bool {
    text.trim_end().contains('\n')
}

/// A text that holds a JSON object or array with something in it, laid out with sorted keys.
fn as_json(text: &str) -> Option<String> {
    let mut json: serde_json::Value =
        (text.trim_start().starts_with(['{', '['])).then(|| serde_json::from_str(text).ok())??;
    json.sort_all_objects();
    Some(format!("{json:#}")).filter(|laid_out| has_lines(laid_out))
}

fn block(text: &str) -> String {
    let shown = text.split_terminator('\n').take(MOST_LINES);
    let shown = shown.map(|line| cut(line, |start| printable(start).into_owned()));
    let rest = text.lines().count().saturating_sub(MOST_LINES);
    let rest = (rest > 0).then(|| format!("{DIM}... {}{DIM:#}", count(rest, "more line")));
    indented(shown.chain(rest))
}

fn cut(text: &str, show: impl Fn(&str) -> String) -> String {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}... ({} bytes)", show(&text[..end]), text.len()),
        None => show(text),
    }
}

fn indented(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let lines = lines.into_iter();
    lines.fold(String::new(), |all, line| all + "\n  " + line.as_ref())
}

#[cfg(test)]
mod tests {
    use anstream::adapter::strip_str;
    use insta::assert_snapshot;

    use super::*;

    fn changed(old: &str, new: &str) -> String {
        let (words, lines) = change(&old.into(), &new.into());
        strip_str(&format!("text:{words}{lines}")).to_string()
    }

    #[test]
    fn a_change_deep_in_a_long_text_is_what_shows() {
        let text = |middle| format!("{}{middle}{}", "é".repeat(900), "z".repeat(900));
        let side = |middle| format!("...\"{}{middle}{}\"...", "é".repeat(40), "z".repeat(40));
        let expected = format!("text:{} -> {}", side("1"), side("22"));
        assert_eq!(changed(&text("1"), &text("22")), expected);
    }

    #[test]
    fn changes_that_the_eye_would_miss_are_spelled_out() {
        assert_snapshot!(changed("a\r\nb\n", "a\nb"), @r"
        text:
          - a\r
          - b
          + a
          + b  (no line break)
        ");
        assert_snapshot!(changed(r#"{"a":1,"b":2}"#, r#"{"b": 2, "a": 1}"#), @r#"
        text:(the same JSON, written differently)
          - {"a":1,"b":2}
          + {"b": 2, "a": 1}
        "#);
    }
}
