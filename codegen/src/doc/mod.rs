//! A schema's descriptions as clean Markdown. Escaping for a comment's syntax is a backend's job.

#[cfg(test)]
mod tests;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::Language;
use crate::text::is_invisible;

/// The marks around examples, which are programs for another tool.
const EXAMPLES: [(&str, &str); 3] = [
    ("{{% examples %}}", "{{% /examples %}}"),
    ("{{% example %}}", "{{% /example %}}"),
    (CHOOSER, "<!--End PulumiCodeChooser -->"),
];
const CHOOSER: &str = "<!--Start PulumiCodeChooser -->";
const SPELLINGS: &str = "<span pulumi-lang-";

/// A description in the language's spelling, without examples and other markup. It has only `\n`
/// between lines, no tab or invisible character, and no space at the end of a line. It may be empty.
pub fn markdown(description: &str, language: Language) -> String {
    let mut text = visible(description);
    // All markup has one of these, and most descriptions have none.
    if !text.contains('<') && !text.contains('{') && !text.contains("pulumi import") {
        return tidy(&text);
    }
    text = replace_between(&text, SPELLINGS, "</span>", |span| spelling(span, language));
    text = replace_between(&text, "{{% ref ", "%}}", |target| {
        let name = target.trim().rsplit([':', '/']).next().unwrap_or_default();
        format!("`{name}`")
    });
    text = without_example_sections(&text);
    for (start, end) in EXAMPLES {
        text = replace_between(&text, start, end, |_| String::new());
        text = text.replace(start, "").replace(end, "");
    }
    tidy(&text.replace("<break>", "\n"))
}

/// Whether [`markdown`] may give each language another text.
pub fn differs_by_language(description: &str) -> bool {
    description.contains(SPELLINGS)
}

/// [`markdown`] on one line, for a deprecation's message.
pub fn line(description: &str, language: Language) -> String {
    let text = markdown(description, language);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Marks every code block of clean Markdown as `text`, so that rustdoc compiles none of them.
pub fn code_as_text(markdown: &str) -> String {
    let fence = "`".repeat(longest_backtick_run(markdown).max(2) + 1);
    let mut text = markdown.to_owned();
    for (kind, range) in code_blocks(markdown).into_iter().rev() {
        let block = &markdown[range.clone()];
        match kind {
            CodeBlockKind::Fenced(_) => {
                let opening = block.lines().next().unwrap_or_default();
                let info = opening.trim_start().trim_start_matches(['`', '~']);
                let end = range.start + opening.len();
                text.replace_range(end - info.len()..end, "text");
            }
            CodeBlockKind::Indented => {
                let line_start = markdown[..range.start].rfind('\n').map_or(0, |at| at + 1);
                let before = &markdown[line_start..range.start];
                let before = before.strip_suffix("    ").unwrap_or(before);
                let margin = before.replace(|c| c != '>', " ");
                let code = block.trim_end();
                let fenced = format!("{before}{fence}text\n{margin}    {code}\n{margin}{fence}");
                text.replace_range(line_start..range.start + code.len(), &fenced);
            }
        }
    }
    let is_text =
        |kind: &CodeBlockKind| matches!(kind, CodeBlockKind::Fenced(info) if &**info == "text");
    if code_blocks(&text).iter().all(|(kind, _)| is_text(kind)) {
        text
    } else {
        format!("{fence}text\n{markdown}\n{fence}")
    }
}

pub(crate) fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// As rustdoc finds them.
fn code_blocks(markdown: &str) -> Vec<(CodeBlockKind<'_>, Range<usize>)> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_TASKLISTS;
    let events = Parser::new_ext(markdown, options).into_offset_iter();
    let blocks = events.filter_map(|(event, range)| match event {
        Event::Start(Tag::CodeBlock(kind)) => Some((kind, range)),
        _ => None,
    });
    blocks.collect()
}

fn visible(text: &str) -> String {
    if text.bytes().all(|c| matches!(c, b' '..=b'~' | b'\n')) {
        return text.to_owned();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.replace("\r\n", "\n").chars() {
        match character {
            '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}' => {
                shown.push('\n')
            }
            '\t' => shown.push_str("    "),
            _ if is_invisible(character) => {}
            _ => shown.push(character),
        }
    }
    shown
}

/// Replaces each `start`, the `end` after it and what is between them.
fn replace_between(text: &str, start: &str, end: &str, with: impl Fn(&str) -> String) -> String {
    let mut replaced = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, opened)) = rest.split_once(start)
        && let Some((inside, after)) = opened.split_once(end)
    {
        replaced.push_str(before);
        replaced.push_str(&with(inside));
        rest = after;
    }
    replaced + rest
}

/// `span` is such as `go="A" pulumi-lang-python="a">a`.
fn spelling(span: &str, language: Language) -> String {
    let key = match language {
        Language::TypeScript => "nodejs",
        Language::CSharp => "dotnet",
        Language::Go => "go",
        Language::Python | Language::Rust => "python",
    };
    let (attributes, content) = span.split_once("\">").unwrap_or(("", span));
    let own = attributes
        .split("\" pulumi-lang-")
        .find_map(|attribute| attribute.strip_prefix(key)?.strip_prefix("=\""));
    own.unwrap_or(content).to_owned()
}

/// Drops the sections that are only there for their examples, or for another tool's import command.
fn without_example_sections(text: &str) -> String {
    if !text.contains(CHOOSER) && !text.contains("pulumi import") {
        return text.to_owned();
    }
    let headings = Parser::new(text)
        .into_offset_iter()
        .filter_map(|(event, range)| match event {
            Event::Start(Tag::Heading { level, .. }) => Some((level, range)),
            _ => None,
        });
    let headings: Vec<_> = headings.collect();
    let mut kept = String::new();
    let mut from = 0;
    for (position, (level, heading)) in headings.iter().enumerate() {
        if heading.start < from {
            continue;
        }
        let following = &headings[position + 1..];
        let start_of =
            |found: Option<&(_, Range<usize>)>| found.map_or(text.len(), |it| it.1.start);
        let section_end = start_of(following.iter().find(|(next, _)| next <= level));
        let own_end = start_of(following.first());
        let title = text[heading.clone()].trim_matches(['#', ' ', '\n']);
        let body = &text[heading.end..section_end];
        let is_examples = title.starts_with("Example") && body.contains(CHOOSER);
        let end = if is_examples || (title == "Import" && body.contains("pulumi import")) {
            section_end
        } else if is_only_examples(&text[heading.end..own_end]) {
            own_end
        } else {
            continue;
        };
        kept.push_str(&text[from..heading.start]);
        from = end;
    }
    kept + &text[from..]
}

fn is_only_examples(body: &str) -> bool {
    let (start, end) = EXAMPLES[2];
    body.contains(start)
        && replace_between(body, start, end, |_| String::new())
            .trim()
            .is_empty()
}

/// No space at a line's end or the text's start, and at most one empty line in a row.
fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len());
    for line in text.trim().lines().map(str::trim_end) {
        if !(line.is_empty() && tidied.ends_with("\n\n")) {
            tidied.extend([line, "\n"]);
        }
    }
    tidied.pop();
    tidied
}
